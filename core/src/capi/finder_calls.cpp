#include "capi/handles.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/properties.hpp>

#include <cmath>

namespace waysmith::capi {
namespace {

static_assert(sizeof(WsCell) == sizeof(Cell) && sizeof(WsPoint) == sizeof(Point3));

WsCells listed(const std::vector<Cell>& cells, double cost = 0) {
    return {reinterpret_cast<const WsCell*>(cells.data()), cells.size(), cost};
}

std::optional<WsStatus> refuseOutside(const WsFinder& finder, std::span<const WsCell> cells) {
    for (const WsCell cell : cells) {
        if (finder.file->baked.grid().contains({cell.x, cell.y})) continue;
        return fail(WsBadArgument, "cell " + nameOf(Cell{cell.x, cell.y}) + " is outside the map");
    }
    return std::nullopt;
}

/// Even one that is refused, so that its caller cannot take the last one's answer for its own.
void beginSearch(WsFinder* finder) {
    if (finder == nullptr) return;
    finder->task = WsFinder::Task::None;
    finder->paths.cancel();
}

/// Returns `work(map)` if the cells lie within it.
template <class Work>
WsStatus onMap(WsFinder& finder, std::span<const WsCell> cells, const Work& work) {
    const auto map = finder.file->costMap(finder.profile);
    if (!map) return fail(WsNotBaked, map.error().text());
    if (const auto refusal = refuseOutside(finder, cells)) return *refusal;
    return work(*map);
}

/// Calls `work(sight)` if the cells lie within it.
template <class Work>
WsStatus inSight(WsFinder& finder, std::span<const WsCell> cells, const Work& work) {
    std::shared_ptr<const SightMap> sight;
    const WsStatus status = finder.file->withLive([&](LiveNavigation& live) {
        sight = live.sight();
        return WsOk;
    });
    if (status != WsOk) return status;
    if (const auto refusal = refuseOutside(finder, cells)) return *refusal;
    work(*sight);
    return WsOk;
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsNewFinder(WsNavigation* navigation, const char* profile, WsFinder** finder) {
    return guarded({navigation, static_cast<void*>(finder)}, [&] {
        *finder = nullptr;
        if (profile != nullptr) {
            if (const auto map = navigation->file->baked.costMap(profile); !map)
                return fail(WsBadArgument, map.error().text());
        }
        *finder = new WsFinder{navigation->file,
                               std::string(profile != nullptr ? profile : defaultProfile)};
        return WsOk;
    });
}

void wsFreeFinder(WsFinder* finder) {
    delete finder;
}

WsStatus wsFindPath(WsFinder* finder, WsCell start, WsCell goal, WsCells* path) {
    if (path != nullptr) *path = {};
    const WsStatus status = wsBeginPath(finder, start, goal);
    return status == WsOk ? wsContinuePath(finder, SIZE_MAX, path) : status;
}

WsStatus wsBeginPath(WsFinder* finder, WsCell start, WsCell goal) {
    beginSearch(finder);
    return guarded({finder}, [&] {
        return onMap(*finder, std::array{start, goal}, [&](const CostMap& map) {
            finder->paths.begin(map, {{start.x, start.y}, {goal.x, goal.y}});
            finder->task = WsFinder::Task::Path;
            return WsOk;
        });
    });
}

WsStatus wsContinuePath(WsFinder* finder, size_t budget, WsCells* path) {
    return guarded({finder, path}, [&] {
        *path = {};
        if (finder->task != WsFinder::Task::Path) return fail(WsBadArgument, "no path was begun");
        const Path& answer = finder->paths.run(budget);
        if (answer.outcome == Outcome::Searching) return WsSearching;
        if (!answer.found()) return fail(WsNoPath, describe(answer.outcome));
        *path = listed(answer.cells, answer.cost);
        return WsOk;
    });
}

WsStatus wsRange(WsFinder* finder, WsCell start, double budget, WsCells* cells) {
    beginSearch(finder);
    return guarded({finder, cells}, [&] {
        *cells = {};
        if (!(budget >= 0)) return fail(WsBadArgument, "a budget must be 0 or more");
        return onMap(*finder, std::array{start}, [&](const CostMap& map) {
            if (!map.stepCost({start.x, start.y}))
                return fail(WsNoPath, "the start is on a cell that cannot be entered");
            finder->paths.beginRange(map, {start.x, start.y}, budget);
            finder->paths.finish();
            finder->cells = finder->paths.closedCells();
            *cells = listed(finder->cells);
            return WsOk;
        });
    });
}

WsStatus wsFlow(WsFinder* finder, const WsCell* goals, size_t count) {
    beginSearch(finder);
    return guarded({finder, goals}, [&] {
        return onMap(*finder, {goals, count}, [&](const CostMap& map) {
            std::vector<Cell> ends;
            for (const WsCell goal : std::span(goals, count))
                ends.push_back({goal.x, goal.y});
            if (std::ranges::none_of(ends, [&](Cell end) { return map.stepCost(end).has_value(); }))
                return fail(WsNoPath, "no goal is on a cell that can be entered");
            finder->paths.beginFlow(map, ends);
            finder->paths.finish();
            finder->task = WsFinder::Task::Flow;
            return WsOk;
        });
    });
}

WsStatus wsFlowAt(const WsFinder* finder, WsCell cell, WsCell* next, double* cost) {
    return guarded({finder, next, cost}, [&] {
        *next = cell;
        *cost = HUGE_VAL;
        if (finder->task != WsFinder::Task::Flow)
            return fail(WsBadArgument, "the finder holds no flow field");
        if (const auto refusal = refuseOutside(*finder, std::array{cell})) return *refusal;
        const auto visit = finder->paths.visit({cell.x, cell.y});
        if (!visit) return fail(WsNoPath, "no goal can be reached from the cell");
        *next = {visit->parent.x, visit->parent.y};
        *cost = visit->g;
        return WsOk;
    });
}

WsStatus wsLineOfSight(WsFinder* finder, WsCell from, WsCell to, double* clarity) {
    return guarded({finder, clarity}, [&] {
        *clarity = 0;
        return inSight(*finder, std::array{from, to}, [&](const SightMap& sight) {
            const Sightline line = sight.look({sight.grid().centre({from.x, from.y})},
                                              {sight.grid().centre({to.x, to.y})});
            *clarity = line.isClear() ? line.clarity : 0;
        });
    });
}

WsStatus wsFieldOfView(WsFinder* finder, WsCell from, double range, double facing, double angle,
                       WsCells* cells) {
    return guarded({finder, cells}, [&] {
        *cells = {};
        const bool isSound = range >= 0 && range <= maxSightRange && angle >= 0 && angle <= 360 &&
                             std::isfinite(facing);
        if (!isSound)
            return fail(WsBadArgument, "a cone needs a range from 0 to 256, an angle from 0 to "
                                       "360, and a finite facing");
        return inSight(*finder, std::array{from}, [&](const SightMap& sight) {
            finder->view.compute(sight, {{from.x, from.y}, {range, std::fmod(facing, 360), angle}});
            finder->cells = finder->view.cells();
            *cells = listed(finder->cells);
        });
    });
}

WsStatus wsFly(WsFinder* finder, WsPoint start, WsPoint goal, WsPoints* flight) {
    return guarded({finder, flight}, [&] {
        *flight = {};
        const auto octree = finder->file->octree();
        if (!octree) return fail(WsNotBaked, octree.error().text());
        const Flight& found =
            finder->flights.find(*octree, {.start = {start.x, start.y, start.z},
                                           .goal = {goal.x, goal.y, goal.z},
                                           .minOpening = finder->file->baked.minOpening()});
        if (!found.found()) return fail(WsNoPath, std::string(describe(found.outcome)));
        *flight = {reinterpret_cast<const WsPoint*>(found.points.data()), found.points.size(),
                   found.length};
        return WsOk;
    });
}
