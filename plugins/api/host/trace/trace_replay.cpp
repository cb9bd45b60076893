#include "host/trace/trace_replay.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/tools/explain/moment.hpp>

#include <QCoreApplication>

#include <cmath>

namespace waysmith {
namespace {

std::optional<Cell> cellOfPlace(const Grid& grid, const std::optional<TracePlace>& place) {
    return place ? grid.cellOn(place->at, place->floor) : std::nullopt;
}

class Replayer {
public:
    Replayer(const Trace& trace, const Grid& grid, double unit, Recording& recording)
        : trace_(trace), grid_(grid), unit_(unit), recording_(recording) {}

    TraceReplay run(Cell goal) {
        recording_.reset(grid_);
        for (const TraceEvent& event : trace_.events) {
            if (const auto cell = cellOfPlace(grid_, event.place)) take(event, *cell);
        }
        result_.path.expanded = recording_.stepCount();
        result_.path.outcome = Outcome::Exhausted;
        // The two halves of a search from both ends make a path only if the trace joins them.
        if (visits(Sweep::Forward).contains(nodeOf(goal)) &&
            (hasEnded_ || visits(Sweep::Backward).empty()))
            followParents(goal);
        return std::move(result_);
    }

private:
    using Kind = SearchEvent::Kind;
    using Visits = std::unordered_map<NodeId, Visit>;

    [[nodiscard]] NodeId nodeOf(Cell cell) const { return recording_.numbering().nodeOf(cell); }
    Visits& visits(Sweep sweep) { return visits_[static_cast<std::size_t>(sweep)]; }
    void record(Kind kind, Cell cell, const Visit& visit, Sweep sweep) {
        recording_.onEvent({kind, cell, visit.parent, visit.g, visit.h, sweep});
    }

    void take(const TraceEvent& event, Cell cell) {
        const bool expands = event.kind == TraceEvent::Kind::Expanded;
        const auto old = visits(event.sweep).find(nodeOf(cell));
        const bool isNew = old == visits(event.sweep).end();
        // What an event leaves out is as it was.
        Visit told = isNew ? Visit{.parent = cell} : old->second;
        const bool offers = !expands && event.kind != TraceEvent::Kind::Ended;
        if (offers && current_) told.parent = *current_;
        told.parent = cellOfPlace(grid_, event.parent).value_or(told.parent);
        if (event.g) told.g = *event.g / unit_;
        if (event.h) told.h = *event.h / unit_;

        if (expands) {
            if (isNew || told.closed)
                record(isNew ? Kind::Opened : Kind::Reopened, cell, told, event.sweep);
            told.closed = true;
            record(Kind::Expanded, cell, told, event.sweep);
            result_.lines.push_back(event.line);
            current_ = cell;
        } else if (!offers ||
                   (trace_.hasG && !event.g && event.kind == TraceEvent::Kind::Updated)) {
            hasEnded_ = hasEnded_ || !offers; // These only lay out the path.
        } else {
            const Kind kind = kindOfOffer(event, told, isNew ? nullptr : &old->second);
            record(kind, cell, told, event.sweep);
            if (kind == Kind::Rejected) return;
            told.closed = false;
        }
        visits(event.sweep)[nodeOf(cell)] = told;
    }

    /// Some programs log every neighbour as generated, whether or not they keep it.
    static Kind kindOfOffer(const TraceEvent& event, const Visit& told, const Visit* old) {
        if (event.kind == TraceEvent::Kind::Rejected) return Kind::Rejected;
        if (old == nullptr) return Kind::Opened;
        const bool isKept =
            event.kind == TraceEvent::Kind::Updated ? told.g <= old->g : told.g < old->g;
        if (!isKept) return Kind::Rejected;
        return old->closed ? Kind::Reopened : Kind::Improved;
    }

    void followParents(Cell goal) {
        const Visits& all = visits(Sweep::Forward);
        Path& path = result_.path;
        path.outcome = Outcome::Found;
        path.cost = all.at(nodeOf(goal)).g;
        path.cells = {goal};
        // The bound is for parents that run in a circle.
        while (path.cells.size() <= all.size()) {
            const auto visit = all.find(nodeOf(path.cells.back()));
            if (visit == all.end() || visit->second.parent == path.cells.back()) break;
            path.cells.push_back(visit->second.parent);
        }
        std::ranges::reverse(path.cells);
    }

    const Trace& trace_;
    Grid grid_;
    double unit_;
    Recording& recording_;
    std::array<Visits, 2> visits_;
    std::optional<Cell> current_;
    bool hasEnded_ = false;
    TraceReplay result_;
};

std::optional<TracePlace> firstPlaceOf(const Trace& trace, Sweep sweep) {
    const auto first = std::ranges::find(trace.events, sweep, &TraceEvent::sweep);
    return first != trace.events.end() ? std::optional(first->place) : std::nullopt;
}

std::optional<TracePlace> goalPlaceOf(const Trace& trace) {
    if (trace.destination) return trace.destination;
    if (const auto first = firstPlaceOf(trace, Sweep::Backward)) return first;
    const auto last = std::find_if(trace.events.rbegin(), trace.events.rend(), [](const auto& one) {
        return one.kind == TraceEvent::Kind::Ended || one.kind == TraceEvent::Kind::Expanded;
    });
    if (last == trace.events.rend()) return std::nullopt;
    const bool isThere =
        last->kind == TraceEvent::Kind::Ended || last->h.value_or(0) <= trace.rounding;
    return isThere ? std::optional(last->place) : std::nullopt;
}

bool isWithinShare(double a, double b, double share) {
    return std::abs(a - b) <= share * std::max(std::abs(a), std::abs(b));
}

} // namespace

Result<TraceEnds> endsOnMap(const Trace& trace, const CostMap& map) {
    const Grid& grid = map.grid();
    const auto outside = [&](TracePlace place, int line) {
        const std::string floor = place.floor != 0 ? ',' + std::to_string(place.floor) : "";
        return Error{QCoreApplication::translate("Trace", "its cell %1 lies outside the %2 map")
                         .arg(QString::fromStdString(nameOf(place.at) + floor),
                              QString::fromStdString(sizeOf(grid)))
                         .toStdString(),
                     trace.file, line};
    };
    std::size_t expansions = 0;
    std::size_t inWalls = 0;
    for (const TraceEvent& event : trace.events) {
        if (event.kind != TraceEvent::Kind::Expanded) continue;
        const auto cell = cellOfPlace(grid, event.place);
        if (!cell) return outside(event.place, event.line);
        ++expansions;
        if (!map.stepCost(*cell) && !map.isTooNarrow(*cell)) ++inWalls;
    }
    const auto start = trace.source ? trace.source : firstPlaceOf(trace, Sweep::Forward);
    const auto goal = goalPlaceOf(trace);
    for (const auto& end : {start, goal}) {
        if (end && !cellOfPlace(grid, end)) return outside(*end, 0);
    }
    // A few are a difference to be found, and not a sign of another map.
    constexpr std::size_t fewInWalls = 8;
    if (inWalls > fewInWalls && 4 * inWalls > expansions)
        return Error{QCoreApplication::translate(
                         "Trace", "%1 of its %2 expansions are of cells that this map blocks")
                         .arg(inWalls)
                         .arg(expansions)
                         .toStdString(),
                     trace.file};
    if (!start)
        return Error{QCoreApplication::translate("Trace", "it has no start").toStdString(),
                     trace.file};
    return TraceEnds{*cellOfPlace(grid, start), cellOfPlace(grid, goal)};
}

TraceReplay replay(const Trace& trace, const Grid& grid, Cell goal, double unit,
                   Recording& recording) {
    return Replayer(trace, grid, unit, recording).run(goal);
}

double costUnitOf(const Trace& trace, const Recording& ours) {
    if (ours.stepCount() == 0) return 1;
    const Grid& grid = ours.grid();
    const Moment afterFirstStep(ours, ours.endOf(1));
    double cheapest = HUGE_VAL;
    double unit = 1;
    double ofEstimates = 0;
    int expansions = 0;
    for (const TraceEvent& event : trace.events) {
        // The second is looked at too, for a trace that logs nothing but expansions.
        if (event.kind == TraceEvent::Kind::Expanded && ++expansions > 2) break;
        const auto cell = cellOfPlace(grid, event.place);
        const auto own = cell ? afterFirstStep.at(*cell, event.sweep) : std::nullopt;
        if (!own) continue;
        if (own->visit.g == 0 && own->visit.h > 0 && event.h) ofEstimates = *event.h / own->visit.h;
        if (own->visit.g > 0 && own->visit.g < cheapest && event.g > 0.0) {
            cheapest = own->visit.g;
            unit = *event.g / cheapest;
        }
    }
    // Any other ratio is a wrong cost, unless the estimate is on the same scale.
    constexpr double nearly = 0.02;
    for (const double usual : {1.0, std::pow(10.0, std::round(std::log10(unit))), grid.cellSize}) {
        if (isWithinShare(unit, usual, nearly)) return usual;
    }
    if (!isWithinShare(unit, ofEstimates, nearly)) return 1;
    return isWithinShare(unit, std::round(unit), 1e-3) ? std::round(unit) : unit;
}

} // namespace waysmith
