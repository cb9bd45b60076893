#include "modes/search/scenario_table.hpp"

#include "inspect/plain_label.hpp"
#include "route/route_panel.hpp"

#include <waysmith/tools/inspection/cost_maps.hpp>
#include <waysmith/tools/inspection/unpacked_bake.hpp>

#include <QHeaderView>
#include <QVBoxLayout>

#include <cmath>

namespace waysmith::editor {

/// Only the job touches it.
struct ScenarioTable::Run {
    Level level;
    Profile profile;
    Query query;
    std::unique_ptr<PathSearch> search;
    Scenario rows;
    std::optional<CostMap> map{};
    std::size_t done = 0;
};

ScenarioTable::ScenarioTable(Workspace& workspace)
    : workspace_(workspace),
      summary_(wrappedLabel(tr("Scenario summary"))),
      table_(new RowTable(tr("Scenario"),
                          {tr("Line"), tr("Cost"), tr("Excess"), tr("Steps"), tr("µs")})) {
    table_->setAdvice(
        tr("Run a .scen file to check and time its queries. Double-click a row to debug it."));
    QHeaderView* header = table_->horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(Line, Qt::AscendingOrder);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(summary_);
    column->addWidget(table_, 1);
    summary_->hide();

    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] {
        table_->markRow(std::nullopt);
        showAnswers();
    });
    connect(table_, &RowTable::rowActivated, this,
            [this](int row) { openRow(answers_.at(row).row); });
    connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
        if (change.affectsPaths() && !std::exchange(isOutdated_, true))
            summary_->setText(summary());
    });
    connect(&workspace, &Workspace::opened, this, [this] {
        answers_.clear();
        stop();
        summary_->hide();
    });
}

void ScenarioTable::run(const QString& name, Scenario rows) {
    const Route& route = workspace_.route();
    name_ = tr("%1 with %2").arg(name, route.algorithm().info.name);
    algorithm_ = route.algorithm();
    profile_ = route.profile().name;
    options_ = route.query();
    isOutdated_ = false;
    rowCount_ = rows.size();
    answers_.clear();
    run_ = std::make_shared<Run>(Run{workspace_.level(), route.profile(), route.query(),
                                     route.algorithm().makeSearch(), std::move(rows)});
    if (const auto& bake = workspace_.document().origin().bake) {
        const CostMap map = bakedMapOf(*bake, route.profile());
        run_->map = route.algorithm().usesSpeedUp() ? map : withoutSpeedUp(map);
    }
    summary_->show();
    emit runningChanged(true);
    showAnswers();
    continueRun();
}

void ScenarioTable::openRow(const ScenarioRow& row) {
    Route& route = workspace_.route();
    route.setEnds({row.start, row.goal});
    route.setAlgorithm(algorithm_);
    route.setProfileNamed(profile_);
    route.setOptions(options_);
    emit rowOpened();
}

void ScenarioTable::stop() {
    job_.cancel();
    run_.reset();
    emit runningChanged(false);
    showAnswers();
}

ScenarioTable::Batch ScenarioTable::nextBatch(Run& run, const KeepGoing& keepGoing) {
    using Clock = std::chrono::steady_clock;
    if (!run.map && AlgorithmChoice::of(run.query.algorithm).usesSpeedUp()) {
        const auto baked = EditedWorld().bakedCostMap(run.level, run.profile.name, keepGoing);
        if (baked) run.map = *baked;
    }
    if (!run.map) run.map = EditedWorld().costMap(run.level, run.profile.name);
    Batch batch;
    const auto deadline = Clock::now() + std::chrono::milliseconds(200);
    for (; run.done < run.rows.size() && Clock::now() < deadline && keepGoing(); ++run.done) {
        const ScenarioRow& row = run.rows[run.done];
        run.query.start = row.start;
        run.query.goal = row.goal;
        if (run.done == 0) run.search->begin(*run.map, run.query, nullptr); // Makes any bit maps.
        const auto began = Clock::now();
        run.search->begin(*run.map, run.query, nullptr);
        const Path& path = runWhile(*run.search, keepGoing);
        const std::chrono::duration<double, std::micro> time = Clock::now() - began;
        if (path.outcome == Outcome::Refused) return {{}, path.refusal};
        batch.answers.push_back({row, path.found() ? std::optional(path.cost) : std::nullopt,
                                 path.expanded, time.count(), matchesScenario(row, path),
                                 !run.map->stepCost(row.start) || !run.map->stepCost(row.goal)});
    }
    return batch;
}

void ScenarioTable::continueRun() {
    job_.start([run = run_](const KeepGoing& keepGoing) { return nextBatch(*run, keepGoing); },
               [this](const Batch& batch) {
                   answers_.insert(answers_.end(), batch.answers.begin(), batch.answers.end());
                   if (answers_.size() < rowCount_ && batch.refusal.empty()) {
                       showAnswers();
                       continueRun();
                       return;
                   }
                   stop();
                   if (!batch.refusal.empty())
                       summary_->setText(
                           explain({.outcome = Outcome::Refused, .refusal = batch.refusal}));
               });
}

double ScenarioTable::valueOf(const Answer& answer, int column) {
    switch (column) {
    case Cost: return answer.cost.value_or(HUGE_VAL);
    case Excess:
        if (answer.matches) return 0;
        return answer.cost && answer.row.cost ? *answer.cost - *answer.row.cost : HUGE_VAL;
    case Expanded: return static_cast<double>(answer.expanded);
    case Time: return answer.microseconds;
    default: return answer.row.line;
    }
}

void ScenarioTable::showAnswers() {
    const int column = table_->horizontalHeader()->sortIndicatorSection();
    const double sign =
        table_->horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder ? 1 : -1;
    std::ranges::stable_sort(answers_, {},
                             [&](const Answer& answer) { return sign * valueOf(answer, column); });
    table_->setRows(static_cast<int>(answers_.size()), [this](int row) {
        RowTable::Row shown;
        if (row >= std::ssize(answers_)) return shown;
        for (const Column each : {Line, Cost, Excess, Expanded, Time}) {
            const double value = valueOf(answers_[row], each);
            shown.texts << (std::isinf(value) ? QStringLiteral("–")
                                              : costText(value, each == Time ? 0 : 2));
        }
        shown.tone = answers_[row].matches ? RowTable::Tone::Usual : RowTable::Tone::Alarm;
        return shown;
    });
    summary_->setText(summary());
}

QString ScenarioTable::summary() const {
    const auto mismatches =
        static_cast<std::size_t>(std::ranges::count(answers_, false, &Answer::matches));
    QStringList sentences{
        tr("%1: ran %2 of %3, mismatched %4.")
            .arg(name_, countText(answers_.size()), countText(rowCount_), countText(mismatches))};
    double excess = 0;
    for (const Answer& answer : answers_) {
        if (!answer.matches && answer.cost && answer.row.cost > 0.0)
            excess += *answer.cost / *answer.row.cost - 1;
    }
    if (excess > 0)
        sentences << tr("The paths are %1% dearer on average.")
                         .arg(costText(100 * excess / static_cast<double>(answers_.size())));
    if (std::ranges::any_of(answers_, [](const Answer& answer) {
            return answer.hasBlockedEnd && !answer.matches;
        })) {
        sentences << tr("Some ends are blocked: is the file for this map?");
    }
    if (isOutdated_) sentences << tr("The level has changed since.");
    return sentences.join(' ');
}

} // namespace waysmith::editor
