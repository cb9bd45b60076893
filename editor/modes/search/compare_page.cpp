#include "modes/search/compare_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "modes/search/step_words.hpp"
#include "route/route_panel.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace waysmith::editor {

ComparePage::ComparePage(SearchSession& session, LevelFiles& files)
    : session_(session),
      toggle_(makeAction(this, {tr("&Compare Side by Side"), "compare", {Qt::Key_C}},
                         [this] { apply(); })),
      algorithm_(narrowBox()),
      profile_(narrowBox()),
      refusal_(wrappedLabel(tr("Second refusal"))),
      figures_(new RowTable(tr("Comparison"), {{}, tr("Left"), tr("Right")})),
      trace_(new TracePanel(session, files)) {
    toggle_->setCheckable(true);
    for (const AlgorithmChoice& algorithm : session.workspace().algorithms().all())
        algorithm_->addItem(algorithm.info.name);
    algorithm_->setCurrentIndex(static_cast<int>(Algorithm::Dijkstra));
    algorithm_->setAccessibleName(tr("Second search"));
    profile_->setAccessibleName(tr("Second profile"));
    figures_->setAdvice(tr("Tick the box, or choose a search or a profile. The two share one "
                           "camera and one timeline."));
    auto* shown = new QCheckBox(tr("Show a second search on the right"));

    auto* form = new QFormLayout;
    form->addRow(shown);
    form->addRow(tr("Search"), algorithm_);
    form->addRow(tr("Profile"), profile_);
    auto* ownSearch = new QWidget;
    columnOf(ownSearch, {form, refusal_, {figures_, 1}, buttonRow({trace_->openCommand()})})
        ->setContentsMargins({});
    columnOf(this, {ownSearch, trace_});
    trace_->hide();
    connect(&session, &SearchSession::settingsChanged, this, [this, ownSearch] {
        const bool hasTrace = session_.settings().trace != nullptr;
        if (hasTrace) toggle_->setChecked(false);
        ownSearch->setVisible(!hasTrace);
        trace_->setVisible(hasTrace);
    });
    refusal_->setForegroundRole(QPalette::BrightText);
    refusal_->hide();

    connect(shown, &QCheckBox::clicked, toggle_, &QAction::trigger);
    connect(toggle_, &QAction::toggled, shown, &QCheckBox::setChecked);
    for (const QComboBox* box : {algorithm_, profile_}) {
        connect(box, &QComboBox::activated, this, [this] {
            toggle_->setChecked(true);
            apply();
        });
    }
    session.workspace().onEditOf(
        this, [this] { listProfiles(); }, &Level::profiles);
    connect(&session.workspace(), &Workspace::opened, this, [this] {
        const std::optional<Comparison> second = session_.settings().compared;
        toggle_->setChecked(false);
        listProfiles();
        if (!second) return;
        algorithm_->setCurrentText(second->algorithm.info.name);
        profile_->setCurrentIndex(
            second->profile
                ? std::max(profile_->findText(QString::fromStdString(*second->profile)), 0)
                : 0);
        toggle_->setChecked(true);
    });
    connect(&session, &SearchSession::recorded, this, &ComparePage::showFigures);
    listProfiles();
}

void ComparePage::apply() {
    std::optional<Comparison> compared;
    if (toggle_->isChecked()) {
        compared.emplace().algorithm =
            session_.workspace().algorithms().all().at(algorithm_->currentIndex());
        if (profile_->currentIndex() > 0) compared->profile = profile_->currentText().toStdString();
    }
    session_.changeSettings([&](SessionSettings& settings) {
        settings.compared = compared;
        settings.trace.reset();
    });
}

void ComparePage::listProfiles() {
    const QString chosen = profile_->currentText();
    profile_->clear();
    profile_->addItem(tr("(the same)"));
    for (const std::string& name : session_.workspace().level().profileNames())
        profile_->addItem(QString::fromStdString(name));
    profile_->setCurrentText(chosen);
    if (toggle_->isChecked()) apply();
}

void ComparePage::showFigures() {
    const auto compared = session_.compared().run();
    algorithm_->setEnabled(session_.settings().task == SearchTask::Path);
    refusal_->setVisible(compared && compared->path.outcome == Outcome::Refused);
    refusal_->setText(compared ? explain(compared->path) : QString());
    if (!compared || compared->comparison) {
        figures_->setRows({});
        return;
    }
    std::vector<RowTable::Row> rows;
    for (const QString& name : {tr("Search"), tr("Profile"), tr("Cost"), tr("Moves"),
                                tr("Expanded"), tr("Time"), tr("Memory")})
        rows.push_back({{name}});
    for (const auto& run : {session_.main().run(), session_.compared().run()}) {
        const Path& path = run->path;
        const QString none = QStringLiteral("–");
        const QString missing = path.outcome == Outcome::Refused ? tr("refused") : tr("no path");
        const QString cost = path.cells.empty() ? missing : costText(path.cost);
        const QStringList texts{StepWords::nameOf(*run),
                                QString::fromStdString(run->request.profile.name),
                                path.outcome == Outcome::Flooded ? none : cost,
                                path.cells.empty() ? none : countText(path.cells.size() - 1),
                                countText(path.expanded),
                                tr("%1 ms").arg(costText(run->time.count(), 3)),
                                bytesText(run->scratchBytes)};
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].texts << (path.outcome == Outcome::Refused && row > 2
                                    ? none
                                    : texts.at(static_cast<qsizetype>(row)));
    }
    figures_->setRows(std::move(rows));
}

} // namespace waysmith::editor
