#include "level/map_change.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/joins.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

/// Calls `visit` for at least each entry that only one of the lists has.
template <class Entry, class Key, class Visit>
void forEachUnlike(const std::vector<Entry>& before, const std::vector<Entry>& after,
                   const Key& keyOf, const Visit& visit) {
    const auto [oldFirst, newFirst] = std::ranges::mismatch(before, after);
    std::multimap<std::invoke_result_t<Key, const Entry&>, const Entry*> unmatched;
    for (auto entry = oldFirst; entry != before.end(); ++entry)
        unmatched.emplace(keyOf(*entry), &*entry);
    for (auto entry = newFirst; entry != after.end(); ++entry) {
        const auto old = unmatched.find(keyOf(*entry));
        if (old != unmatched.end() && *old->second == *entry) {
            unmatched.erase(old);
        } else {
            visit(*entry);
        }
    }
    for (const auto& [key, entry] : unmatched)
        visit(*entry);
}

} // namespace

MapChange changeOf(const LevelObject& object, const Grid& grid) {
    const bool opens = object.as<Door>() != nullptr && object.as<Door>()->canBeOpened();
    return {opens ? MapChange::Part::Doors : MapChange::Part::Objects,
            cellsRound(object, grid).clippedTo(grid.bounds())};
}

std::array<MapChange, 4> changesOf(const Join& join, const Grid& grid) {
    const auto walls = thinWallsOf(join, grid);
    const auto ends = changesAtEndsOf({join.from, join.to});
    return {changeOf(walls[0]), changeOf(walls[1]), ends[0], ends[1]};
}

std::vector<MapChange> changesBetween(const Level& before, const Level& after) {
    using Part = MapChange::Part;
    std::vector<MapChange> changes;
    const auto compare = [&](Part part, auto layer) {
        for (const std::size_t chunk : (after.*layer).chunksUnlike(before.*layer))
            changes.push_back({part, after.cells.chunkBounds(chunk)});
    };
    compare(Part::Cells, &Level::cells);
    compare(Part::Cells, &Level::penalties);
    compare(Part::Heights, &Level::heights);
    const auto endsOf = [](const auto& own) {
        return std::array{own.from.x, own.from.y, own.to.x, own.to.y};
    };
    forEachUnlike(before.barriers, after.barriers, endsOf,
                  [&](const Barrier& barrier) { changes.push_back(changeOf(barrier)); });
    forEachUnlike(before.joins, after.joins, endsOf, [&](const Join& join) {
        std::ranges::copy(changesOf(join, after.grid), std::back_inserter(changes));
    });
    forEachUnlike(before.links, after.links, endsOf, [&](const Link& link) {
        std::ranges::copy(changesAtEndsOf(link), std::back_inserter(changes));
    });
    forEachUnlike(
        before.objects, after.objects, [](const LevelObject& object) { return object.id; },
        [&](const LevelObject& object) {
            if (isScenery(object)) changes.push_back(changeOf(object, after.grid));
        });
    if (before.grid != after.grid || before.floors != after.floors ||
        before.terrains != after.terrains || before.profiles != after.profiles ||
        before.wallCost != after.wallCost || before.sight != after.sight ||
        before.volume != after.volume || before.obstacles != after.obstacles)
        changes.push_back({Part::Settings, after.grid.bounds()});
    return changes;
}

std::vector<CellRect> areasOf(std::span<const MapChange> changes,
                              std::initializer_list<MapChange::Part> parts) {
    std::vector<CellRect> areas;
    for (const MapChange& change : changes) {
        if (std::ranges::count(parts, change.part) > 0) areas.push_back(change.area);
    }
    return areas;
}

CellRect boxRound(std::span<const CellRect> areas) {
    CellRect box;
    for (const CellRect area : areas)
        box = box.joinedWith(area);
    return box;
}

} // namespace waysmith
