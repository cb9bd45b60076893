// The short forms, which ask with the usual options and leave their results in the finder.
#include "capi/finder.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::capi {
namespace {

/// It drops the last answer even if it is refused, so that its caller cannot take that for its own.
void beginShortForm(Call& call, Finder& finder, const WsQuery& query,
                    std::span<const WsCell> onMap) {
    for (const WsCell cell : onMap)
        finder.expectOnMap(call, cell);
    finder.lists.clear();
    finder.begin(call, query);
}

void beginShortPath(Call& call, Finder& finder, WsCell start, WsCell goal) {
    WsQuery query{};
    query.start = start;
    query.goal = goal;
    beginShortForm(call, finder, query, std::array{start, goal});
}

/// `failure` stands in for the outcome's own words.
void runShortForm(Call& call, Finder& finder, std::size_t expansions, WsCells* cells,
                  const char* failure = nullptr) {
    if (call.failed()) return;
    const WsAnswer& answer = finder.asker.run(*finder.world, expansions, finder.lists);
    if (answer.outcome == WsOutcomeSearching) {
        call.goesOnIf(true);
        return;
    }
    if (answer.outcome != WsOutcomeFound) {
        call.fail(WsNoPath, failure != nullptr ? failure : wsOutcomeText(answer.outcome));
        return;
    }
    if (cells != nullptr)
        *cells = {finder.lists.cells.data() + answer.firstCell, answer.cellCount, answer.cost};
}

template <class Value>
void clearResult(Value* result) {
    if (result != nullptr) *result = {};
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

void wsClose(WsNavigation* navigation) {
    wsRelease(navigation);
}

void wsFreeFinder(WsFinder* finder) {
    wsRelease(finder);
}

WsStatus wsSize(const WsNavigation* navigation, WsCell* size) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        const Grid floor = world.grid().oneFloor();
        if (call.needs({size})) *size = {floor.width, floor.height};
    });
}

WsStatus wsFloorCount(const WsNavigation* navigation, int32_t* count) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        if (call.needs({count})) *count = world.grid().floors.count;
    });
}

WsStatus wsCellOnFloor(const WsNavigation* navigation, WsCell place, int32_t floor, WsCell* cell) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        const auto found = world.grid().cellOn(fromC(place), floor);
        if (call.needs({cell}) &&
            call.expect(found.has_value(), "the map has no such cell or floor"))
            *cell = inC(*found);
    });
}

WsStatus wsFloorOfCell(const WsNavigation* navigation, WsCell cell, WsCell* place, int32_t* floor) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        const Cell own = cellOnMap(call, world.grid(), cell);
        if (!call.needs({place, floor})) return;
        *place = inC(world.grid().onFloor(own, 0));
        *floor = world.grid().floorOf(own);
    });
}

WsStatus wsMarker(const WsNavigation* navigation, const char* name, WsCell* cell) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        if (!call.needs({name, cell})) return;
        const auto found = markerNamed(world.markers(), name);
        if (!found) {
            call.refuse("there is no marker named " + inQuotes(name));
            return;
        }
        *cell = inC(*found);
    });
}

WsStatus wsToWorld(const WsNavigation* navigation, WsCell cell, WsPoint* place) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const Point centre = world.grid().centre(cellOnMap(call, world.grid(), cell));
        if (call.needs({place}))
            *place =
                inC(world.grid().hasFloors() ? world.placeOf(centre)
                                             : world.placement().toWorld(world.grid(), centre));
    });
}

WsStatus wsFromWorld(const WsNavigation* navigation, WsPoint place, WsCell* cell) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const auto found = world.cellAt({place.x, place.y, place.z});
        if (call.needs({cell}) && call.expect(found.has_value(), "the place is outside the map"))
            *cell = inC(*found);
    });
}

WsStatus wsSetDoor(WsNavigation* navigation, const char* name, int open) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, const LiveNavigation& live) {
        if (!call.needs({name})) return;
        std::vector<WorldEdit> edits;
        for (const LevelObject& object : live.level().objects) {
            if (object.as<Door>() != nullptr && labelOf(object) == name)
                edits.emplace_back(SetDoor{object.id, open != 0});
        }
        if (edits.empty()) call.refuse("there is no door named " + inQuotes(name));
        world.edit(call, edits);
    });
}

WsStatus wsAddObstacle(WsNavigation* navigation, WsPoint place, double radius, uint32_t* id) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const Point3 own = fromC(call, place);
        const auto cell = world.cellAt(own);
        const Grid grid = world.grid();
        call.needs({id});
        call.expect(cell || !grid.hasFloors(), "the place is on no floor");
        const Point at = grid.movedBetween(world.placement().fromWorld(grid, own), 0,
                                           grid.floorOf(cell.value_or(Cell())));
        std::vector<ObjectId> added;
        world.edit(call, std::array<WorldEdit, 1>{AddObstacle{{Prop::Form::Circle, radius}, at}},
                   &added);
        if (!call.failed()) *id = inC(added.front());
    });
}

WsStatus wsRemoveObstacle(WsNavigation* navigation, uint32_t id) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        world.edit(call, std::array<WorldEdit, 1>{RemoveObstacle{ObjectId{id}}});
    });
}

WsStatus wsFindPath(WsFinder* finder, WsCell start, WsCell goal, WsCells* path) {
    clearResult(path);
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        call.needs({path});
        beginShortPath(call, own, start, goal);
        runShortForm(call, own, SIZE_MAX, path);
    });
}

WsStatus wsBeginPath(WsFinder* finder, WsCell start, WsCell goal) {
    return with<Finder>(finder,
                        [&](Call& call, Finder& own) { beginShortPath(call, own, start, goal); });
}

WsStatus wsContinuePath(WsFinder* finder, size_t budget, WsCells* path) {
    clearResult(path);
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        call.needs({path});
        call.expect(own.asker.hasQuestion() && own.asker.request.question == WsQuestionPath,
                    "no path was begun");
        runShortForm(call, own, budget, path);
    });
}

WsStatus wsRange(WsFinder* finder, WsCell start, double budget, WsCells* cells) {
    clearResult(cells);
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        WsQuery query{};
        query.question = WsQuestionRange;
        query.start = start;
        query.budget = budget;
        call.needs({cells});
        beginShortForm(call, own, query, std::array{start});
        runShortForm(call, own, SIZE_MAX, cells, "the start is on a cell that cannot be entered");
    });
}

WsStatus wsFlow(WsFinder* finder, const WsCell* goals, size_t count) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        WsQuery query{};
        query.question = WsQuestionFlow;
        query.cells = goals;
        query.cellCount = countInC(count);
        beginShortForm(call, own, query, call.span(goals, count));
        runShortForm(call, own, SIZE_MAX, nullptr, "no goal is on a cell that can be entered");
    });
}

WsStatus wsFlowAt(const WsFinder* finder, WsCell cell, WsCell* next, double* cost) {
    if (next != nullptr) *next = cell;
    if (cost != nullptr) *cost = HUGE_VAL;
    return with<Finder>(finder, [&](Call& call, const Finder& own) {
        call.expect(own.asker.hasField() && own.asker.request.question == WsQuestionFlow,
                    "the finder holds no flow field");
        own.expectOnMap(call, cell);
        if (!call.needs({next, cost})) return;
        const WsVisit visit = own.asker.visit(fromC(cell));
        *next = visit.next;
        *cost = visit.cost;
        if (std::isinf(visit.cost)) call.fail(WsNoPath, "no goal can be reached from the cell");
    });
}

WsStatus wsLineOfSight(WsFinder* finder, WsCell from, WsCell to, double* clarity) {
    clearResult(clarity);
    return with<Finder>(finder, [&](Call& call, const Finder& own) {
        const auto sight = sightOf(call, *own.world);
        own.expectOnMap(call, from);
        own.expectOnMap(call, to);
        if (!call.needs({clarity})) return;
        const Grid& grid = sight->grid();
        const Sightline line = sight->look({grid.centre(fromC(from))}, {grid.centre(fromC(to))});
        *clarity = line.isClear() ? line.clarity : 0;
    });
}

WsStatus wsFieldOfView(WsFinder* finder, WsCell from, double range, double facing, double angle,
                       WsCells* cells) {
    clearResult(cells);
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const Cone cone = readCone(call, range, std::fmod(facing, 360), angle);
        const auto sight = sightOf(call, *own.world);
        own.expectOnMap(call, from);
        if (!call.needs({cells})) return;
        own.view.compute(*sight, {fromC(from), cone});
        own.seen = own.view.cells();
        *cells = {reinterpret_cast<const WsCell*>(own.seen.data()), own.seen.size(), 0};
    });
}

WsStatus wsFly(WsFinder* finder, WsPoint start, WsPoint goal, WsPoints* flight) {
    clearResult(flight);
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        std::unique_lock lock(own.world->mutex());
        const auto octree = own.world->octree();
        const double minOpening = own.world->minOpening();
        lock.unlock();
        if (!call.needs({flight}) || !call.accept(octree, WsNotBaked)) return;
        const Flight& found = own.flights.find(*octree, {.start = {start.x, start.y, start.z},
                                                         .goal = {goal.x, goal.y, goal.z},
                                                         .minOpening = minOpening});
        if (!found.found()) {
            call.fail(WsNoPath, describe(found.outcome));
            return;
        }
        *flight = {reinterpret_cast<const WsPoint*>(found.points.data()), found.points.size(),
                   found.length};
    });
}
