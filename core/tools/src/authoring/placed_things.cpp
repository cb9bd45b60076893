#include "authoring/placed_things.hpp"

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
    auto* prop = std::get_if<Prop>(&object.body);
    if (prop == nullptr || !motion.mirrors()) return;
    for (Point& corner : prop->corners)
        corner.y = 0 - corner.y;
}

template <class Thing>
std::span<Thing> thingsIf(bool isWanted, std::vector<Thing>& things) {
    return isWanted ? std::span(things) : std::span<Thing>();
}

} // namespace

void moveThings(Level& level, const Grid& grid, const Motion& motion, const CellTest& isMoved,
                LayerSet layers) {
    const auto move = [&](Cell& cell) { return isMoved(cell) && (cell = motion(cell), true); };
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
    for (Barrier& barrier : thingsIf(layers.has(MapLayer::Barriers), level.barriers)) {
        if (isMoved(barrier.from) || isMoved(barrier.to))
            std::tie(barrier.from, barrier.to) =
                std::pair(motion(barrier.from), motion(barrier.to));
    }
    for (SightEvent& event : thingsIf(layers.has(MapLayer::Objects), level.events)) {
        if (hasPlace(event) && isMoved(grid.cellAt(event.at))) event.at = motion(event.at);
    }
    for (LevelObject& object : thingsIf(layers.has(MapLayer::Objects), level.objects)) {
        if (isMoved(grid.cellAt(object.at))) turnObject(object, motion);
        if (Cell* goal = goalOf(object)) move(*goal);
        auto* unit = std::get_if<Unit>(&object.body);
        if (unit == nullptr) continue;
        for (PatrolStop& stop : unit->patrol.stops) {
            if (move(stop.at) && stop.facing) stop.facing = motion.facing(*stop.facing);
        }
    }
}

void keepThings(Level& level, const CellTest& isKept, LayerSet layers) {
    const auto losesAnEnd = [&](const auto& thing) {
        return !isKept(thing.from) || !isKept(thing.to);
    };
    if (layers.has(MapLayer::Links)) std::erase_if(level.links, losesAnEnd);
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
        if (!isKept(level.grid.cellAt(object.at))) lost.insert(object.id);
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
