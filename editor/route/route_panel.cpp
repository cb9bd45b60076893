#include "route/route_panel.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTimer>

namespace waysmith::editor {
namespace {

QString placeText(const Level& level, Cell cell) {
    const auto marker = std::ranges::find(level.markers, cell, &Marker::at);
    return QString::fromStdString(
        marker != level.markers.end() ? marker->name : waysmith::nameOf(cell, level.grid));
}

} // namespace

RoutePanel::RoutePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      start_(makeEndBox(End::Start)),
      goal_(makeEndBox(End::Goal)),
      profile_(narrowBox()),
      algorithm_(narrowBox()),
      smoothing_(narrowBox({tr("None"), tr("Corners only"), tr("Pulled string"), tr("Spline")})),
      verdict_(new PlainLabel),
      flag_(new PlainLabel),
      detail_(new PlainLabel),
      lines_(new PlainLabel),
      caution_(wrappedLabel(tr("Path caution"))) {
    for (const AlgorithmChoice& algorithm : workspace.algorithms().all())
        algorithm_->addItem(algorithm.info.name, QString::fromStdString(algorithm.info.id));
    caution_->setForegroundRole(QPalette::BrightText);
    detail_->setAccessibleName(tr("Path detail"));
    QFont large = font();
    large.setBold(true);
    large.setPointSizeF(large.pointSizeF() * 1.35);
    verdict_->setFont(large);
    verdict_->setAccessibleName(tr("Path cost"));
    detail_->setForegroundRole(QPalette::PlaceholderText);

    auto* table = new QGridLayout(this);
    table->setContentsMargins(10, 6, 10, 8);
    flag_->setText(tr("h can overestimate"));
    flag_->setToolTip(tr("On this level, the heuristic can be above the true cost, so the path may "
                         "not be the cheapest."));
    flag_->setAccessibleName(tr("Heuristic warning"));
    flag_->setForegroundRole(QPalette::BrightText);
    flag_->hide();
    QBoxLayout* headline = rowOf(nullptr, {{verdict_, 1}, flag_});
    table->addLayout(headline, 0, 0, 1, 4);
    table->addWidget(detail_, 1, 0, 1, 4);
    int place = 0;
    for (const auto& [name, box] : {std::pair{tr("Start"), start_},
                                    {tr("Goal"), goal_},
                                    {tr("Profile"), profile_},
                                    {tr("Smooth"), smoothing_},
                                    {tr("Search"), algorithm_}}) {
        box->setAccessibleName(name);
        table->addWidget(new QLabel(name), 2 + place / 4, place % 4);
        table->addWidget(box, 2 + place / 4, place % 4 + 1, 1, box == algorithm_ ? 3 : 1);
        table->setColumnStretch(place % 4 + 1, 1);
        place += 2;
    }
    lines_->setAccessibleName(tr("Smoothed cost"));
    lines_->setToolTip(
        tr("Off the grid, a line costs its length in each cell times that cell's cost"));
    lines_->hide();
    table->addWidget(lines_, table->rowCount(), 0, 1, 4);
    table->addWidget(caution_, table->rowCount(), 0, 1, 4);
    caution_->setFixedHeight(2 * fontMetrics().lineSpacing());
    caution_->hide();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(profile_, &QComboBox::activated, this,
            [this](int index) { workspace_.route().setProfile(index); });
    connect(algorithm_, &QComboBox::activated, this, [this](int index) {
        workspace_.route().setAlgorithm(workspace_.algorithms().all().at(index));
    });
    connect(smoothing_, &QComboBox::activated, this,
            [this](int index) { workspace_.route().setSmoothing(static_cast<Smoothing>(index)); });
    connect(&workspace, &Workspace::levelChanged, this, &RoutePanel::showLevel);
    connect(&workspace, &Workspace::routeChanged, this, [this] {
        showQuery();
        showAnswer();
    });
    connect(&workspace, &Workspace::whyShown, this, [this](bool isShown) {
        if (std::exchange(isWhyShown_, isShown) != isShown) showAnswer();
    });
    showLevel(LevelChange::everything());
}

QComboBox* RoutePanel::makeEndBox(End end) {
    QComboBox* box = narrowBox();
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->setModel(&markerNames_);
    box->setToolTip(tr("A marker, or a cell such as 3,4. A third number is its floor."));
    connect(box, &QComboBox::textActivated, this,
            [this, end](const QString& text) { setEndFromText(end, text); });
    connect(box->lineEdit(), &QLineEdit::editingFinished, this, [this, box, end] {
        if (box->lineEdit()->isModified()) setEndFromText(end, box->currentText());
    });
    box->view()->installEventFilter(this);
    return box;
}

bool RoutePanel::eventFilter(QObject* watched, QEvent* event) {
    // A box whose list has closed would take the map's keys as text. A press that closes it puts
    // the focus where it lands. Otherwise Escape makes the window give it to the map.
    if (event->type() == QEvent::Hide && QApplication::mouseButtons() == Qt::NoButton) {
        QTimer::singleShot(0, this, [this] {
            const QWidget* focus = window()->focusWidget();
            if (focus != start_ && focus != goal_) return;
            QKeyEvent escape(QEvent::KeyPress, Qt::Key_Escape, Qt::NoModifier);
            QApplication::sendEvent(this, &escape);
        });
    }
    return QWidget::eventFilter(watched, event);
}

void RoutePanel::setEndFromText(End end, const QString& text) {
    if (const auto cell = placeFrom(workspace_.level(), text)) {
        workspace_.route().setEnd(end, *cell);
    } else {
        emit refused(tr("%1 is neither a marker nor a cell of this map, such as 3,4")
                         .arg(QString::fromStdString(inQuotes(text.toStdString()))));
    }
    shownEnds_.reset();
    showQuery();
}

void RoutePanel::showLevel(const LevelChange& change) {
    if (change.touches(&Level::profiles)) {
        profile_->clear();
        for (const std::string& name : workspace_.level().profileNames())
            profile_->addItem(QString::fromStdString(name));
    }
    if (change.touches(&Level::markers)) {
        QStringList names;
        for (const Marker& marker : workspace_.level().markers)
            names << QString::fromStdString(marker.name);
        if (names != markerNames_.stringList()) markerNames_.setStringList(names);
        shownEnds_.reset();
    }
    showQuery();
}

void RoutePanel::showQuery() {
    const Route& route = workspace_.route();
    profile_->setCurrentIndex(static_cast<int>(route.profileIndex()));
    algorithm_->setCurrentIndex(
        algorithm_->findData(QString::fromStdString(route.algorithm().info.id)));
    smoothing_->setCurrentIndex(static_cast<int>(route.smoothing()));
    smoothing_->setEnabled(route.algorithm().builtIn != Algorithm::Theta);
    const auto ends = route.ends();
    if (ends && ends == shownEnds_) return;
    shownEnds_ = ends;
    for (const auto& [box, end] : {std::pair{start_, End::Start}, {goal_, End::Goal}}) {
        const QString text = ends ? placeText(workspace_.level(), ends->at(end)) : QString();
        box->setCurrentIndex(box->findText(text));
        box->setEditText(text);
        box->lineEdit()->setCursorPosition(0);
    }
}

void RoutePanel::showAnswer() {
    const Route& route = workspace_.route();
    const RouteAnswer& answer = route.answer();
    const Path& path = answer.path;
    QString caution;
    if (route.isLate() || path.outcome == Outcome::NotStarted) {
        verdict_->setText(tr("Searching…"));
        detail_->setText(tr("You can keep working meanwhile."));
    } else if (path.outcome == Outcome::Refused) {
        verdict_->setText(tr("Refused"));
        detail_->setText(tr("Choose another search."));
        caution = explain(path);
    } else if (path.cells.empty()) {
        verdict_->setText(tr("No path"));
        const bool pointsToWhy = path.outcome == Outcome::SeparateRegions && !isWhyShown_;
        detail_->setText(pointsToWhy ? tr("%1 Ctrl+2, then Y, shows why.").arg(explain(path))
                                     : explain(path));
    } else {
        verdict_->setText(
            (path.found() ? tr("Cost %1") : tr("Closest: cost %1")).arg(costText(path.cost)));
        detail_->setText((path.cells.size() == 2 ? tr("%1 move · %2 expanded · %3 ms")
                                                 : tr("%1 moves · %2 expanded · %3 ms"))
                             .arg(countText(path.cells.size() - 1), countText(path.expanded),
                                  costText(answer.searchTime.count())));
    }
    flag_->setVisible(canOverestimate(workspace_.level().grid, route.query()));
    lines_->setVisible(route.smoothing() != Smoothing::None && smoothing_->isEnabled());
    lines_->setText(answer.smoothed.points.empty() ? QString()
                                                   : tr("Along lines: %1, smoothed to %2")
                                                         .arg(costText(answer.unsmoothedCost),
                                                              costText(answer.smoothed.cost)));
    caution_->setText(caution);
    caution_->setToolTip(plainToolTip(caution));
    caution_->setVisible(!caution.isEmpty());
    // These two choose a search, and say which.
    for (const Algorithm chooser : {Algorithm::Auto, Algorithm::Baked}) {
        const QString name = AlgorithmChoice::of(chooser).info.name;
        const bool hasChosen =
            route.algorithm().builtIn == chooser && route.isCurrent() && path.algorithm != chooser;
        algorithm_->setItemText(
            algorithm_->findData(QString::fromStdString(AlgorithmChoice::of(chooser).info.id)),
            hasChosen ? tr("%1: %2").arg(name, route.algorithm().behind(path).name) : name);
    }
}

QString explain(const Path& path) {
    switch (path.outcome) {
    case Outcome::Refused: {
        const QString cause = QString::fromStdString(path.refusal);
        return cause.left(1).toUpper() + cause.mid(1) + '.';
    }
    case Outcome::StartTooNarrow:
        return RoutePanel::tr("The start is too narrow for this profile.");
    case Outcome::GoalTooNarrow: return RoutePanel::tr("The goal is too narrow for this profile.");
    case Outcome::LimitReached:
        return RoutePanel::tr("The search reached its limit of expansions.");
    case Outcome::Closest: return RoutePanel::tr("The path ends as close to the goal as it can.");
    case Outcome::StartOutside: return RoutePanel::tr("The start is outside the map.");
    case Outcome::GoalOutside: return RoutePanel::tr("The goal is outside the map.");
    case Outcome::StartBlocked: return RoutePanel::tr("The start is on a blocked cell.");
    case Outcome::GoalBlocked: return RoutePanel::tr("The goal is on a blocked cell.");
    case Outcome::SeparateRegions: return RoutePanel::tr("Nothing leads to the goal.");
    case Outcome::Exhausted: return RoutePanel::tr("Links or ledges lead only away from the goal.");
    case Outcome::CutOff: return RoutePanel::tr("Other units or zones of control cut every way.");
    default: return {};
    }
}

} // namespace waysmith::editor
