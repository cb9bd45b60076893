#include "authoring/placed_things.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>

#include <set>

namespace waysmith {
namespace {

bool hasPlace(SightEvent event) {
    return std::ranges::count(propertiesOf(event), "at", &Property::key) > 0;
}

void turnObject(LevelObject& object, const Motion& motion) {
    object.at = motion(object.at);
    object.facing = motion.facing(object.facing);
    std::vector<Point>* corners = cornersOf(object);
    if (corners == nullptr || !motion.mirrors()) return;
    for (Point& corner : *corners)
        corner.y = 0 - corner.y;
}

template <class Thing>
std::span<Thing> thingsIf(bool isWanted, std::vector<Thing>& things) {
    return isWanted ? std::span(things) : std::span<Thing>();
}

/// An end that would stay goes along on its own floor, as the two must stay neighbours.
void moveJoin(Join& join, const Grid& grid, std::array<const Motion*, 2> motions) {
    const std::array old{join.from, join.to};
    const auto moved = [&](std::size_t end) {
        if (motions[end] != nullptr) return (*motions[end])(old[end]);
        const Motion* other = motions[1 - end];
        if (other == nullptr) return old[end];
        return grid.onFloor((*other)(grid.onFloor(old[end], grid.floorOf(old[1 - end]))),
                            grid.floorOf(old[end]));
    };
    join.from = moved(0);
    join.to = moved(1);
}

void moveStops(std::span<PatrolStop> stops, const std::function<const Motion*(Cell)>& motionOf) {
    for (PatrolStop& stop : stops) {
        const Motion* motion = motionOf(stop.at);
        if (motion == nullptr) continue;
        stop.at = (*motion)(stop.at);
        if (stop.facing) stop.facing = motion->facing(*stop.facing);
    }
}

/// Whether it is on a cell that is kept. An area with any such cell is, and gets its position
/// there.
bool settleOn(LevelObject& object, const Grid& grid, const CellTest& isKept) {
    if (isKept(grid.cellAt(object.at))) return true;
    const std::vector<Cell> cells = cellsOfArea(object, grid);
    const auto kept = std::ranges::find_if(cells, isKept);
    if (kept == cells.end()) return false;
    const Point old = std::exchange(object.at, grid.centre(*kept));
    for (Point& corner : *cornersOf(object))
        corner = corner + turned(old - object.at, headingOf(-object.facing));
    return true;
}

} // namespace

bool isWhollyOn(const LevelObject& object, const Grid& grid, const CellTest& isOn) {
    return isOn(grid.cellAt(object.at)) && std::ranges::all_of(cellsOfArea(object, grid), isOn);
}

void moveThings(Level& level, const Grid& grid, const Motion& motion, const CellTest& isMoved,
                LayerSet layers) {
    moveThings(
        level, grid, [&](Cell cell) { return isMoved(cell) ? &motion : nullptr; }, layers);
}

void moveThings(Level& level, const Grid& grid, const std::function<const Motion*(Cell)>& motionOf,
                LayerSet layers) {
    const auto move = [&](Cell& cell) {
        const Motion* motion = motionOf(cell);
        if (motion != nullptr) cell = (*motion)(cell);
        return motion;
    };
    for (Marker& marker : thingsIf(layers.has(MapLayer::Markers), level.markers))
        move(marker.at);
    for (SavedSearch& search : thingsIf(layers.has(MapLayer::Markers), level.searches)) {
        move(search.query.start);
        move(search.query.goal);
    }
    for (Link& link : thingsIf(layers.has(MapLayer::Links), level.links)) {
        move(link.from);
        move(link.to);
    }
    for (Join& join : thingsIf(layers.has(MapLayer::Links), level.joins))
        moveJoin(join, grid, {motionOf(join.from), motionOf(join.to)});
    for (Barrier& barrier : thingsIf(layers.has(MapLayer::Barriers), level.barriers)) {
        if (const Motion* motion = move(barrier.from)) {
            barrier.to = (*motion)(barrier.to);
        } else if (const Motion* other = move(barrier.to)) {
            barrier.from = (*other)(barrier.from);
        }
    }
    for (SightEvent& event : thingsIf(layers.has(MapLayer::Objects), level.events)) {
        if (const Motion* motion = hasPlace(event) ? motionOf(grid.cellAt(event.at)) : nullptr)
            event.at = (*motion)(event.at);
    }
    for (LevelObject& object : thingsIf(layers.has(MapLayer::Objects), level.objects)) {
        if (isWhollyOn(object, grid, [&](Cell cell) { return motionOf(cell) != nullptr; }))
            turnObject(object, *motionOf(grid.cellAt(object.at)));
        if (Cell* goal = goalOf(object)) move(*goal);
        if (auto* unit = std::get_if<Unit>(&object.body)) moveStops(unit->patrol.stops, motionOf);
    }
}

void keepThings(Level& level, const CellTest& isKept, LayerSet layers) {
    const auto losesAnEnd = [&](const auto& thing) {
        return !isKept(thing.from) || !isKept(thing.to);
    };
    if (layers.has(MapLayer::Links)) std::erase_if(level.links, losesAnEnd);
    if (layers.has(MapLayer::Links)) std::erase_if(level.joins, losesAnEnd);
    if (layers.has(MapLayer::Barriers)) std::erase_if(level.barriers, losesAnEnd);
    if (layers.has(MapLayer::Markers)) {
        std::erase_if(level.markers, [&](const Marker& marker) { return !isKept(marker.at); });
        std::erase_if(level.searches, [&](const SavedSearch& search) {
            return !isKept(search.query.start) || !isKept(search.query.goal);
        });
    }
    if (!layers.has(MapLayer::Objects)) return;
    std::set<ObjectId> lost;
    for (LevelObject& object : level.objects) {
        if (!settleOn(object, level.grid, isKept)) lost.insert(object.id);
        if (Cell* goal = goalOf(object); goal != nullptr && !isKept(*goal))
            *goal = level.grid.cellAt(object.at);
        if (auto* unit = std::get_if<Unit>(&object.body))
            std::erase_if(unit->patrol.stops,
                          [&](const PatrolStop& stop) { return !isKept(stop.at); });
    }
    std::erase_if(level.objects,
                  [&](const LevelObject& object) { return lost.contains(object.id); });
    std::erase_if(level.events, [&](const SightEvent& event) {
        return lost.contains(event.object) ||
               (hasPlace(event) && !isKept(level.grid.cellAt(event.at)));
    });
}

} // namespace waysmith
