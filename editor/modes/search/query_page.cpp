#include "modes/search/query_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/level/choices.hpp>

#include <QBoxLayout>
#include <QInputDialog>
#include <QToolButton>

namespace waysmith::editor {

QueryPage::QueryPage(SearchSession& session, LevelFiles& files)
    : session_(session),
      files_(files),
      saved_(new RowTable(tr("Saved searches"), {tr("Saved search"), tr("Profile")})),
      scenario_(new ScenarioTable(session.workspace())) {
    saved_->stretchOnly(0, tr("long profile"));
    saved_->setAdvice(tr("Save a search to keep it with the level."));
    const auto addCommand = [&](QHBoxLayout* row, const ActionSpec& spec, const QString& label,
                                const auto& handler) {
        QAction* action = makeAction(this, spec, handler);
        action->setIconText(label);
        row->addWidget(buttonFor(action));
        commands_ << action;
        return action;
    };
    auto* savedButtons = new QHBoxLayout;
    addCommand(savedButtons, {tr("S&ave Search…"), "add"}, tr("Save…"), [this] { saveSearch(); });
    remove_ = addCommand(savedButtons, {tr("Remove Saved Search"), "remove"}, tr("Remove"),
                         [this] { removeSearch(); });
    auto* scenarioButtons = new QHBoxLayout;
    addCommand(scenarioButtons, {tr("Run Scenari&o…"), "open"}, tr("Run Scenario…"), [this] {
        if (auto chosen = files_.chooseScenario())
            scenario_->run(chosen->first, std::move(chosen->second));
    });
    QAction* stop = addCommand(scenarioButtons, {tr("Stop Scenario"), "pause"}, tr("Stop"),
                               [this] { scenario_->stop(); });
    stop->setEnabled(false);
    savedButtons->addStretch();
    scenarioButtons->addStretch();

    auto* column = new QVBoxLayout(this);
    column->setSpacing(3);
    column->setContentsMargins(8, 8, 8, 4);
    column->addWidget(saved_, 2);
    column->addLayout(savedButtons);
    column->addWidget(scenario_, 5);
    column->addLayout(scenarioButtons);

    connect(saved_, &RowTable::rowChosen, this, &QueryPage::loadSearch);
    connect(scenario_, &ScenarioTable::rowOpened, this, &QueryPage::debugFromStart);
    connect(scenario_, &ScenarioTable::runningChanged, stop, &QAction::setEnabled);
    session.workspace().onEditOf(
        this, [this] { showSearches(); }, &Level::searches);
    showSearches();
}

void QueryPage::saveSearch() {
    const Workspace& workspace = session_.workspace();
    const Route& route = workspace.route();
    const Query query = route.query();
    bool accepted = false;
    const QString name = QInputDialog::getText(
        this, tr("Save Search"), tr("Name (this replaces any saved search of the same name):"),
        QLineEdit::Normal,
        tr("%1 to %2")
            .arg(cellText(query.start, workspace.level().grid),
                 cellText(query.goal, workspace.level().grid)),
        &accepted);
    if (!accepted) return;
    SavedSearch search{name.trimmed().toStdString(), route.profile().name, query};
    if (route.algorithm().plugin != nullptr) {
        search.pluginAlgorithm = route.algorithm().info.id;
        search.query.algorithm = Algorithm::Auto;
    }
    workspace.document().edit(tr("Save Search"), [&](Level& level) {
        const auto old = std::ranges::find(level.searches, search.name, &SavedSearch::name);
        if (old == level.searches.end()) {
            level.searches.push_back(search);
        } else {
            search.unknown = old->unknown;
            *old = search;
        }
    });
}

void QueryPage::loadSearch(int row) {
    const Workspace& workspace = session_.workspace();
    const SavedSearch& search = workspace.level().searches.at(row);
    remove_->setEnabled(true);
    const auto algorithm = workspace.algorithms().find(search.pluginAlgorithm.empty()
                                                           ? spellingOf(search.query.algorithm)
                                                           : search.pluginAlgorithm);
    if (!algorithm)
        emit files_.warned(tr("This search needs a plugin, so A* stands in: %1.")
                               .arg(QString::fromStdString(algorithm.error().cause)));
    Route& route = workspace.route();
    route.setEnds({search.query.start, search.query.goal});
    route.setProfileNamed(search.profile);
    route.setAlgorithm(algorithm ? *algorithm : AlgorithmChoice::of(Algorithm::AStar));
    route.setOptions(search.query);
    debugFromStart();
}

void QueryPage::debugFromStart() {
    session_.changeSettings([](SessionSettings& settings) { settings.task = SearchTask::Path; });
    session_.goToStep(0);
    emit queryOpened();
}

void QueryPage::removeSearch() {
    const int row = saved_->currentIndex().row();
    if (row < 0) return;
    session_.workspace().document().edit(tr("Remove Saved Search"), [row](Level& level) {
        level.searches.erase(level.searches.begin() + row);
    });
}

void QueryPage::showSearches() {
    std::vector<RowTable::Row> rows;
    for (const SavedSearch& search : session_.workspace().level().searches) {
        rows.push_back(
            {{QString::fromStdString(search.name), QString::fromStdString(search.profile)}});
    }
    saved_->setRows(std::move(rows));
    saved_->markRow(std::nullopt);
    remove_->setEnabled(false);
}

} // namespace waysmith::editor
