#include "modes/paint/range_panel.hpp"

#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/plain_label.hpp"
#include "modes/paint/range_overlay.hpp"
#include "route/route_panel.hpp"

#include <QToolButton>

namespace waysmith::editor {

RangePanel::RangePanel(RangeSession& session, Camera& camera)
    : session_(session),
      camera_(camera),
      shown_(new QCheckBox(tr("Movement range"))),
      words_(wrappedLabel(tr("Range summary"))),
      show_(makeAction(this,
                       {tr("Show the Movement Range"), {}, {}, tr("It stays while you paint")},
                       [&session](bool isOn) { session.setShown(isOn); })),
      zoom_(makeAction(
          this, {tr("Zoom to the Range"), "focus", {}, tr("Close enough to read the points left")},
          [this] { zoomToRange(); })) {
    show_->setCheckable(true);
    const auto changePoints = [&session](double by) {
        return [&session, by] {
            session.setPoints(std::clamp(session.points() + by, 1.0, RangeSession::mostPoints));
        };
    };
    commands_ = {
        show_, zoom_,
        makeAction(this, {tr("More Movement Points"), {}, {Qt::Key_Equal}}, changePoints(1)),
        makeAction(this, {tr("Fewer Movement Points"), {}, {Qt::Key_Minus}}, changePoints(-1))};

    QFont bold = font();
    bold.setBold(true);
    shown_->setFont(bold);
    shown_->setAccessibleName(shown_->text());
    shown_->setToolTip(tr("Where the unit at S can go in one turn"));
    connect(shown_, &QCheckBox::clicked, &session, &RangeSession::setShown);
    auto* form = new ControlForm([this] { session_.setPoints(points_->value()); });
    points_ = form->addNumber(tr("Points a turn"), 0.1, RangeSession::mostPoints, 6, 1);
    points_->setToolTip(tr("What the chosen profile may spend. A step on plain ground costs 1."));
    words_->setAlignment(Qt::AlignTop);
    words_->setFixedHeight(4 * fontMetrics().lineSpacing());
    QToolButton* zoom = buttonFor(zoom_);
    zoom->setToolButtonStyle(Qt::ToolButtonIconOnly);
    QBoxLayout* column = columnOf(this, {rowOf(nullptr, {{shown_, 1}, zoom}), form, words_});
    column->setContentsMargins({});
    column->setSpacing(2);

    connect(&session, &RangeSession::changed, this, &RangePanel::refresh);
    connect(&camera, &Camera::moved, this, &RangePanel::refresh);
    refresh();
}

void RangePanel::refresh() {
    shown_->setChecked(session_.isShown());
    show_->setChecked(session_.isShown());
    if (const QSignalBlocker quiet(points_); points_->value() != session_.points())
        points_->setValue(session_.points());
    const RangeSession::Answer* answer = session_.answer();
    const bool hasRange = answer != nullptr && !answer->range.cells.empty();
    zoom_->setEnabled(hasRange);
    QString words =
        tr("Tick it to see where the unit at S can go in a turn, as the Path panel's profile.");
    if (session_.isShown())
        words = answer != nullptr ? rangeWords(answer->range) : tr("Finding the range…");
    if (hasRange) words += ' ' + turnWords(*answer);
    if (hasRange && camera_.viewport().scale < RangeOverlay::smallestNumbered)
        words += ' ' + tr("Zoom in for the points left.");
    words_->setForegroundRole(answer != nullptr ? QPalette::WindowText : QPalette::PlaceholderText);
    words_->setText(words);
    words_->setToolTip(plainToolTip(words));
}

QString RangePanel::rangeWords(const MovementRange& range) const {
    if (range.outcome == Outcome::LimitReached)
        return tr("Over %1 cells are in reach, which is too many to show. Give it fewer points.")
            .arg(countText(MovementRange::mostCells));
    if (range.outcome != Outcome::Flooded)
        return tr("%1 Move S to open ground.").arg(explain({.outcome = range.outcome}));
    const Grid& grid = session_.workspace().level().grid;
    const auto elsewhere = static_cast<std::size_t>(
        std::ranges::count_if(range.cells, [&](const ReachedCell& reached) {
            return grid.floorOf(reached.cell) != grid.floorOf(range.start);
        }));
    const QString cells = EditName::cells(range.cells.size());
    return elsewhere == 0 ? tr("%1 in reach.").arg(cells)
                          : tr("%1 in reach, %2 on other floors.").arg(cells, countText(elsewhere));
}

QString RangePanel::turnWords(const RangeSession::Answer& answer) const {
    if (answer.path.empty()) return tr("There is no path to G.");
    if (!answer.turns) return tr("This search's path leaves the grid, so it has no turns.");
    if (const auto& step = answer.turns->tooDear)
        return tr("The step to %1 costs %2, which is more than a turn.")
            .arg(cellText(step->cell, session_.workspace().level().grid), costText(step->cost));
    if (answer.turns->ends.empty()) return tr("It stands on G.");
    return tr("It gets to G in turn %1, with %2 left.")
        .arg(countText(answer.turns->ends.size()), pointsText(answer.turns->pointsLeft));
}

void RangePanel::zoomToRange() {
    const RangeSession::Answer* answer = session_.answer();
    if (answer == nullptr || answer->range.cells.empty()) return;
    const Grid& grid = session_.workspace().level().grid;
    const CellRect floor = grid.floorBounds(grid.floorOf(answer->range.start));
    const CellRect box = boundsOf(overlapOf(answer->range.shape, blockShape(floor)));
    const Point low = grid.centre({box.left, box.top});
    const Point high = grid.centre({box.right - 1, box.bottom - 1});
    const QSizeF room = camera_.viewport().size;
    const double fitting =
        std::min(room.width() / (high.x - low.x + 5), room.height() / (high.y - low.y + 5));
    camera_.zoomTo(std::clamp(fitting, RangeOverlay::smallestNumbered, 1.5 * Camera::naturalScale));
    camera_.centreOn((low + high) * 0.5);
}

} // namespace waysmith::editor
