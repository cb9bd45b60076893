#include "modes/search/step_words.hpp"

#include "inspect/plain_label.hpp"
#include "route/route_panel.hpp"

namespace waysmith::editor {

QString StepWords::nameOf(const SearchRun& run) {
    switch (run.request.task) {
    case SearchTask::Flow: return tr("Flow field");
    case SearchTask::Range: return tr("Movement range");
    case SearchTask::Nearest: return tr("Nearest goal");
    case SearchTask::Approach: return tr("Coming into range");
    case SearchTask::Escape: return tr("Fleeing");
    default: return run.request.algorithm.behind(run.path).name;
    }
}

QString StepWords::titleOf(const SearchRun& run) {
    if (run.request.trace)
        return QFileInfo(QString::fromStdString(run.request.trace->file)).fileName();
    return tr("%1, %2").arg(nameOf(run), QString::fromStdString(run.request.profile.name));
}

QString StepWords::stateOf(const SearchSession& session) {
    const auto run = session.main().run();
    if (!run) return tr("Recording the search…");
    const Moment& moment = *session.main().moment();
    if (moment.position() < run->recording.eventCount()) {
        return moment.step() == 0 ? tr("%1 is ready: press Step or Play").arg(nameOf(*run))
                                  : tr("%1, step %2").arg(nameOf(*run), countText(moment.step()));
    }
    if (run->path.found() && run->path.algorithm == Algorithm::Hierarchical && moment.current()) {
        return tr("%1 found the path: cost %2, refined from %3")
            .arg(nameOf(*run), costText(run->path.cost), costText(moment.current()->visit.g));
    }
    if (run->path.found())
        return tr("%1 found the path: cost %2").arg(nameOf(*run), costText(run->path.cost));
    if (run->path.outcome == Outcome::Flooded)
        return tr("%1: %2 cells").arg(nameOf(*run), countText(run->path.expanded));
    return explain(run->path);
}

QString StepWords::lastMoveOf(const SearchSession& session) {
    const auto run = session.main().run();
    if (!run) return {};
    if (const auto& hit = session.hit()) return describeHit(*run, *hit);
    if (const auto event = session.focusedEvent()) return describeEvent(*run, *event);
    if (run->recording.eventCount() == 0)
        return run->path.outcome == Outcome::Refused
                   ? explain(run->path)
                   : tr("There are no steps: the answer is known without a search.");
    const std::size_t step = session.main().moment()->step();
    if (step < run->path.expanded && step == run->recording.stepCount() &&
        run->recording.isFull()) {
        return tr("The recording is full, and ends here. The search went on for %1 steps in all.")
            .arg(countText(run->path.expanded));
    }
    return step == 0 ? describeEvent(*run, 0) : describeStep(*run, step);
}

QString StepWords::placeOf(const SearchRun& run, Cell cell, Sweep sweep) {
    const bool isFromGoal = sweep == Sweep::Backward && run.request.task == SearchTask::Path;
    return isFromGoal ? tr("%1 back").arg(cellText(cell, run.map.grid()))
                      : cellText(cell, run.map.grid());
}

QString StepWords::verbOf(SearchEvent::Kind kind) {
    return QStringList{tr("expanded"), tr("opened"), tr("improved"), tr("rejected"), tr("reopened")}
        .value(static_cast<int>(kind));
}

QString StepWords::describeEvent(const SearchRun& run, EventIndex index) {
    using Kind = SearchEvent::Kind;
    const SearchEvent event = run.recording.event(index);
    const QString cell = placeOf(run, event.cell, event.sweep);
    const QString from = cellText(event.from, run.map.grid());
    const QString g = costText(event.g);
    const QString h = costText(event.h);
    const QString f = costText(event.g + event.h);
    const auto before = Moment(run.recording, index).at(event.cell, event.sweep);
    const QString old = costText(before ? before->visit.g : 0);
    switch (event.kind) {
    case Kind::Expanded:
        if (run.speedUpUsed() == SpeedUpKind::Hierarchy)
            return (event.cell == event.from
                        ? tr("%1: an end, with g %2, looks for subgoals")
                        : tr("%1: a subgoal near an end, with g %2, offers its hubs"))
                .arg(cell, g);
        if (run.speedUpUsed() != SpeedUpKind::None)
            return (!cutsOf(run.map, CellRect::of(event.cell), 0).empty()
                        ? tr("%1: on a cut, with g %2; its row of the table leads across the next "
                             "piece")
                        : tr("%1: expanded with g %2, on the way from an end to the cuts round it"))
                .arg(cell, g);
        return (run.openOrder() == OpenOrder::ByH
                    ? tr("%1: expanded, as its h %3 is the lowest (g %2, f %4)")
                    : tr("%1: expanded, as its f %4 = g %2 + h %3 is the lowest"))
            .arg(cell, g, h, f);
    case Kind::Opened:
        return event.cell == event.from
                   ? tr("%1: the search starts here, with h %2").arg(cell, h)
                   : tr("%1: opened through %2 with g %3, h %4, f %5").arg(cell, from, g, h, f);
    case Kind::Improved:
        return tr("%1: g %2 through %3 beats %4; parent changed").arg(cell, g, from, old);
    case Kind::Reopened:
        return tr("%1: g %2 through %3 beats %4; it was closed, and is reopened")
            .arg(cell, g, from, old);
    default:
        const bool isBetter = before && event.g < before->visit.g * (1 - 1e-6);
        return (isBetter ? tr("%1: g %2 through %3 beats %4, but this search never reopens a "
                              "closed cell")
                         : tr("%1: g %2 through %3 does not beat %4; left as it is"))
            .arg(cell, g, from, old);
    }
}

QString StepWords::describeStep(const SearchRun& run, std::size_t step) {
    const EventIndex expansion = run.recording.expansionOf(step);
    std::map<SearchEvent::Kind, std::size_t> counts;
    for (EventIndex index = expansion + 1; index < run.recording.endOf(step); ++index)
        ++counts[run.recording.event(index).kind];
    QStringList parts;
    for (const auto& [kind, count] : counts)
        parts << tr("%1 %2").arg(countText(count), verbOf(kind));
    const QString words = describeEvent(run, expansion);
    return parts.isEmpty() ? words : tr("%1; %2").arg(words, parts.join(", "));
}

QString StepWords::describeHit(const SearchRun& run, const Hit& hit) {
    const SearchEvent event = run.recording.event(hit.event);
    switch (hit.cause) {
    case Hit::Cause::FallingF:
        return tr("Stopped: f fell from %1 to %2 at %3, so h is not consistent")
            .arg(costText(hit.compared, 3), costText(event.g + event.h, 3),
                 cellText(event.cell, run.map.grid()));
    case Hit::Cause::Overestimate:
        return tr("Stopped: h overestimates at %1: it says %2, and the true cost is %3")
            .arg(cellText(event.cell, run.map.grid()), costText(event.h, 3),
                 costText(hit.compared, 3));
    case Hit::Cause::Condition:
        return tr("Stopped on the condition. %1").arg(describeEvent(run, hit.event));
    default: return tr("Stopped at a breakpoint. %1").arg(describeEvent(run, hit.event));
    }
}

} // namespace waysmith::editor
