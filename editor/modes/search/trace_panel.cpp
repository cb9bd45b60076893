#include "modes/search/trace_panel.hpp"

#include "inspect/actions.hpp"
#include "inspect/long_task.hpp"
#include "inspect/plain_label.hpp"
#include "modes/search/step_words.hpp"

#include <waysmith/tools/inspection/unpacked_bake.hpp>

#include <QToolButton>

namespace waysmith::editor {
namespace {

FormatInfo traceFormat() {
    return {TracePanel::tr("Search trace"), {"yaml", "yml", "json", "csv"}};
}

struct FittedTrace {
    TraceEnds ends;
    Algorithm algorithm = Algorithm::AStar;
};

/// An expansion's cell, parent, g, h and f.
QStringList expansionTexts(const SearchRun& run, std::size_t step) {
    const QString none = QStringLiteral("–");
    if (step < 1 || step > run.recording.stepCount()) return {none, none, none, none, none};
    const SearchEvent event = run.recording.event(run.recording.expansionOf(step));
    const Grid& grid = run.map.grid();
    const Trace* trace = run.request.trace.get();
    const auto costIf = [&](bool isKnown, double cost) {
        return isKnown ? costText(cost, 4) : none;
    };
    return {cellText(event.cell, grid), cellText(event.from, grid),
            costIf(trace == nullptr || trace->hasG, event.g),
            costIf(trace == nullptr || (trace->hasG && trace->hasF), event.h),
            costIf(trace == nullptr || trace->hasF, event.g + event.h)};
}

} // namespace

TracePanel::TracePanel(SearchSession& session, LevelFiles& files)
    : session_(session),
      files_(files),
      open_(makeAction(this,
                       {tr("Open Trace…"),
                        "open",
                        {},
                        tr("Step through another pathfinder's search beside ours")},
                       [this] {
                           const QString path =
                               files_.prompts().askWhatToOpen(tr("Open Trace"), {traceFormat()});
                           if (!path.isEmpty()) open(path);
                       })),
      toDifference_(makeAction(
          this,
          {tr("Go to First Difference"), "focus", {}, tr("Where the trace really parts from us")},
          [this] { goTo(comparison()->difference); })),
      toTie_(makeAction(this,
                        {tr("Go to First Tie"),
                         "focus",
                         {},
                         tr("Where the trace first takes another of two equally good cells")},
                        [this] { goTo(comparison()->tie); })),
      askAgain_(makeAction(
          this,
          {tr("Use the Trace's Ends"), "search", {}, tr("Put S and G where the trace has them")},
          [this] {
              const SearchRun& run = *session_.compared().run();
              if (const auto ends = endsOnMap(*run.request.trace, run.map)) ask(*ends);
          })),
      close_(makeAction(this, {tr("Close Trace"), "close"},
                        [this] {
                            session_.changeSettings(
                                [](SessionSettings& settings) { settings.trace.reset(); });
                        })),
      name_(new PlainLabel),
      verdict_(wrappedLabel(tr("Trace verdict"))),
      difference_(wrappedLabel(tr("First difference"))),
      tie_(wrappedLabel(tr("First tie"))),
      askButton_(buttonFor(askAgain_)),
      figures_(new RowTable(tr("Trace step"), {{}, tr("Ours"), tr("Trace")})) {
    name_->setAccessibleName(tr("Trace file"));
    QFont bold = verdict_->font();
    bold.setBold(true);
    verdict_->setFont(bold);
    toDifference_->setIconText(tr("First Difference"));
    toTie_->setIconText(tr("First Tie"));
    close_->setIconText(tr("Close"));
    figures_->fixHeight(8);
    columnOf(this, {rowOf(nullptr, {{name_, 1}, buttonFor(close_)}), verdict_, difference_, tie_,
                    askButton_, buttonRow({toDifference_, toTie_}), figures_, LayoutItem()})
        ->setContentsMargins({});

    files.addKind({traceFormat(), [this](const QString& path) { return open(path); }, isTraceFile});
    connect(&session, &SearchSession::settingsChanged, this, &TracePanel::showVerdict);
    connect(&session, &SearchSession::recorded, this, &TracePanel::showVerdict);
    connect(&session, &SearchSession::changed, this, &TracePanel::showStep);
    connect(&session.workspace(), &Workspace::closing, this, [this] { isJustOpened_ = false; });
    showVerdict();
}

bool TracePanel::open(const QString& path) {
    const Workspace& workspace = session_.workspace();
    const QString label = tr("Opening %1…").arg(fileNameOf(path));
    auto read = runLongTask(window(), label, [path] { return readTrace(path); });
    if (!read) return false;
    if (!*read) return files_.prompts().fail(tr("The trace could not be opened."), read->error());
    if (workspace.isVacant()) {
        return files_.prompts().fail(
            tr("A trace holds a search, but no map. Open the level or the baked file that it was "
               "made on, and then open the trace again."),
            {tr("there is no map in front").toStdString(), path.toStdString()});
    }

    const auto trace = std::make_shared<const Trace>(*std::move(*read));
    Route& route = workspace.route();
    const auto fit = [trace, level = workspace.level(), bake = workspace.document().origin().bake,
                      profile = route.profile(), query = route.query()]() -> Result<FittedTrace> {
        const CostMap map =
            bake ? bakedMapOf(*bake, profile) : EditedWorld().costMap(level, profile.name);
        const auto ends = endsOnMap(*trace, map);
        if (!ends) return ends.error();
        if (query.algorithm != Algorithm::Auto) return FittedTrace{*ends};
        Query asked = query;
        asked.start = ends->start;
        asked.goal = ends->goal.value_or(query.goal);
        return FittedTrace{*ends, likeliestAlgorithm(*trace, map, asked, alwaysGoOn)};
    };
    const auto fitted = runLongTask(window(), label, fit);
    if (!fitted) return false;
    if (!*fitted) {
        return files_.prompts().fail(
            tr("The trace does not fit %1. Bring the map that it was made on to the front, choose "
               "its unit's profile, and then open the trace again.")
                .arg(workspace.document().origin().name),
            fitted->error());
    }
    if (route.query().algorithm == Algorithm::Auto)
        route.setAlgorithm(AlgorithmChoice::of((*fitted)->algorithm));
    ask((*fitted)->ends);
    if (!(*fitted)->ends.goal)
        emit files_.warned(
            tr("%1 does not say what its goal was. Drag G there.").arg(fileNameOf(path)));
    session_.changeSettings([&](SessionSettings& settings) {
        settings.task = SearchTask::Path;
        settings.compared.reset();
        settings.trace = trace;
    });
    isJustOpened_ = true;
    emit opened();
    return true;
}

void TracePanel::ask(const TraceEnds& ends) {
    Route& route = session_.workspace().route();
    route.setEnds({ends.start, ends.goal.value_or(route.query().goal)});
}

const TraceComparison* TracePanel::comparison() const {
    const auto run = session_.compared().run();
    return run && run->comparison ? &*run->comparison : nullptr;
}

void TracePanel::goTo(const std::optional<TraceDifference>& difference) {
    session_.goToStep(difference ? difference->step : 0);
    emit moved();
}

void TracePanel::showVerdict() {
    const auto& trace = session_.settings().trace;
    const TraceComparison* found = comparison();
    const bool differs = found != nullptr && found->difference;
    const bool ties = found != nullptr && found->tie;
    close_->setEnabled(trace != nullptr);
    toDifference_->setEnabled(differs);
    toTie_->setEnabled(ties);
    askAgain_->setEnabled(differs && found->difference->kind == TraceDifference::Kind::Question);
    askButton_->setVisible(askAgain_->isEnabled());
    name_->setText(trace ? fileNameOf(QString::fromStdString(trace->file)) : QString());
    const QString waiting = session_.settings().task == SearchTask::Path
                                ? tr("Comparing…")
                                : tr("A trace is compared with a path. Choose that in Setup.");
    verdict_->setText(found != nullptr ? found->summary : waiting);
    difference_->setText(differs ? found->difference->words : QString());
    difference_->setVisible(differs);
    tie_->setText(ties ? tr("A tie is first broken differently at expansion %1. %2")
                             .arg(countText(found->tie->step), found->tie->words)
                       : QString());
    tie_->setVisible(ties);
}

void TracePanel::showStep() {
    const TraceComparison* found = comparison();
    if (found == nullptr) {
        figures_->setRows({});
        return;
    }
    if (session_.isCurrent() && std::exchange(isJustOpened_, false))
        goTo(found->difference ? found->difference : found->tie);
    const std::size_t step = session_.step();
    const SearchRun& ours = *session_.main().run();
    const SearchRun& theirs = *session_.compared().run();
    const QStringList left = expansionTexts(ours, step);
    const QStringList right = expansionTexts(theirs, step);
    const QStringList names{tr("Cell"), tr("Parent"), tr("g"), tr("h"), tr("f")};
    std::vector<RowTable::Row> rows;
    rows.reserve(names.size());
    for (qsizetype row = 0; row < names.size(); ++row)
        rows.push_back({{names[row], left[row], right[row]}});
    const std::vector<int>& lines = found->replay.lines;
    const QString none = QStringLiteral("–");
    rows.push_back(
        {{tr("Line"), none, step - 1 < lines.size() ? QString::number(lines[step - 1]) : none}});
    const auto costOf = [&](const Path& path) {
        return path.found() ? costText(path.cost, 4) : none;
    };
    rows.push_back(
        {{tr("Expanded"), countText(ours.path.expanded), countText(theirs.path.expanded)},
         RowTable::Tone::Quiet});
    rows.push_back({{tr("Path cost"), costOf(ours.path),
                     theirs.request.trace->hasG ? costOf(theirs.path) : none},
                    RowTable::Tone::Quiet});
    figures_->setHeadings({tr("Step %1").arg(countText(step)), tr("Ours"), tr("Trace")});
    figures_->setRows(std::move(rows));
}

} // namespace waysmith::editor
