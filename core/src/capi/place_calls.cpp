// The shape of a map, and its places in the game's world.
#include "capi/open_world.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::capi {
namespace {

constexpr Cell offTheMap{-1, -1};

/// Each answer is `convert(call, world, given)`.
template <class Given, class Wanted, class Convert>
WsStatus convertEach(const WsNavigation* navigation, const Given* given, std::uint32_t count,
                     Wanted* wanted, const Convert& convert) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        call.answerEach(given, count, wanted,
                        [&](const Given& own) { return convert(call, world, own); });
    });
}

std::vector<Cell> cellsOfPattern(const Grid& grid, WsPattern pattern, Cell from, Cell to) {
    if (pattern == WsPatternNeighbours) return grid.neighbours(from);
    return pattern == WsPatternRing ? grid.ring(from, grid.distance(from, to))
                                    : grid.line(from, to);
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsWorldInfo(const WsNavigation* navigation, WsWorldInfo* info) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        const Grid floor = world.grid().oneFloor();
        call.items(info, 1).set(
            0, {0, floor.width, floor.height, world.grid().floors.count,
                static_cast<WsLayout>(floor.layout), static_cast<WsDiagonals>(floor.diagonals),
                static_cast<WsAxes>(world.placement().axes), inC(world.baked.has_value()),
                floor.cellSize, inC(world.placement().origin), inC(world.directionOf({1, 0})),
                inC(world.directionOf({0, 1})), inC(world.directionOf({}, 1))});
    });
}

WsStatus wsCellCorners(const WsNavigation* navigation, const WsCell* cell, WsPosition* corners,
                       uint32_t capacity, uint32_t* count) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        call.give(world.grid().corners(cellOnMap(call, world.grid(), call.one(cell))), corners,
                  capacity, count, [](Point corner) { return inC(corner); });
    });
}

WsStatus wsPatternCells(const WsNavigation* navigation, WsPattern pattern, const WsCell* from,
                        const WsCell* to, WsCell* cells, uint32_t capacity, uint32_t* count) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        const Grid& grid = world.grid();
        const Cell first = cellOnMap(call, grid, call.one(from));
        const Cell last = cellOnMap(call, grid, call.one(to));
        const int floor = grid.floorOf(first);
        std::vector<Cell> all = cellsOfPattern(grid, call.choice(pattern, "pattern", WsPatternLine),
                                               first, grid.onFloor(last, floor));
        std::erase_if(all, [&](Cell cell) { return !grid.floorBounds(floor).contains(cell); });
        call.give(all, cells, capacity, count, [](Cell cell) { return inC(cell); });
    });
}

WsStatus wsAreasAt(const WsNavigation* navigation, const WsPosition* position, char* text,
                   uint32_t capacity, uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        std::vector<std::string> names;
        for (const LevelObject* area : areasAt(live.level(), fromC(call, call.one(position))))
            names.push_back(labelOf(*area));
        if (!call.failed()) call.giveLines(names, text, capacity, count);
    });
}

WsStatus wsIsInArea(const WsNavigation* navigation, const char* name, const WsPosition* position,
                    WsBool* isInside) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        const Point at = fromC(call, call.one(position));
        if (!call.needs({name, isInside})) return;
        *isInside = inC(isInArea(live.level(), call.text(name), at));
        if (*isInside == 0 && areasNamed(live.level(), name).empty())
            call.refuse("there is no area named " + inQuotes(name));
    });
}

WsStatus wsCellsToPositions(const WsNavigation* navigation, const WsCell* cells, uint32_t count,
                            WsPosition* positions) {
    return convertEach(navigation, cells, count, positions,
                       [](Call& /*call*/, const OpenWorld& world, WsCell cell) {
                           return inC(world.grid().centre(fromC(cell)));
                       });
}

WsStatus wsPositionsToCells(const WsNavigation* navigation, const WsPosition* positions,
                            uint32_t count, WsCell* cells) {
    return convertEach(navigation, positions, count, cells,
                       [](Call& call, const OpenWorld& world, WsPosition position) {
                           const Cell cell = world.grid().cellAt(fromC(call, position));
                           return inC(world.grid().isOnAFloor(cell) ? cell : offTheMap);
                       });
}

WsStatus wsCellsToWorld(const WsNavigation* navigation, const WsCell* cells, uint32_t count,
                        WsPoint* places) {
    return convertEach(navigation, cells, count, places,
                       [](Call& /*call*/, OpenWorld& world, WsCell cell) {
                           return inC(world.placeOf(world.grid().centre(fromC(cell))));
                       });
}

WsStatus wsWorldToCells(const WsNavigation* navigation, const WsPoint* places, uint32_t count,
                        WsCell* cells) {
    return convertEach(navigation, places, count, cells,
                       [](Call& call, OpenWorld& world, const WsPoint& place) {
                           return inC(world.cellAt(fromC(call, place)).value_or(offTheMap));
                       });
}

WsStatus wsPositionsToWorld(const WsNavigation* navigation, const WsPosition* positions,
                            uint32_t count, WsPoint* places) {
    return convertEach(navigation, positions, count, places,
                       [](Call& call, OpenWorld& world, WsPosition position) {
                           return inC(world.placeOf(fromC(call, position)));
                       });
}

WsStatus wsWorldToPositions(const WsNavigation* navigation, const WsPoint* places, uint32_t count,
                            WsPosition* positions) {
    return convertEach(navigation, places, count, positions,
                       [](Call& call, OpenWorld& world, const WsPoint& place) {
                           return inC(world.positionAt(fromC(call, place)));
                       });
}

WsStatus wsWorldToHeadings(const WsNavigation* navigation, const WsPoint* directions,
                           uint32_t count, WsHeading* headings) {
    return convertEach(navigation, directions, count, headings,
                       [](Call& call, const OpenWorld& world, const WsPoint& direction) {
                           const Point offset = Placement{.axes = world.placement().axes}.fromWorld(
                               world.grid(), fromC(call, direction));
                           return WsHeading{inC(offset), offset == Point{} ? 0 : angleOf(offset)};
                       });
}

WsStatus wsCellsToFloor(const WsNavigation* navigation, const WsCell* cells, uint32_t count,
                        int32_t floor, WsCell* moved, int32_t* floors) {
    return with<OpenWorld>(navigation, [&](Call& call, const OpenWorld& world) {
        const Grid& grid = world.grid();
        call.number(floor, "floor", 0, grid.floors.count - 1);
        call.answerEach(cells, count, moved, [&](WsCell given) {
            const Cell cell = cellOnMap(call, grid, given);
            if (floors != nullptr) *floors++ = grid.floorOf(cell);
            return inC(grid.onFloor(cell, floor));
        });
    });
}
