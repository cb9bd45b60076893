#include "authoring/floor_merge.hpp"

#include "authoring/placed_things.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

namespace waysmith {
namespace {

/// One side's floors, each under the name that it has in the base, or its own if it is new.
struct KeyedFloors {
    std::vector<FloorSource> floors;
    std::vector<std::string> keys{};

    KeyedFloors(const Level& level, const Level& base) : floors(floorSourcesOf(level)) {
        const std::vector<FloorSource> old = floorSourcesOf(base);
        const auto has = [](std::span<const FloorSource> all, const FloorSource& wanted) {
            return std::ranges::any_of(
                all, [&](const FloorSource& own) { return own.floor.name == wanted.floor.name; });
        };
        // The floors that have gone are paired off in order with as many that have come.
        auto gone = old.begin();
        for (const FloorSource& own : floors) {
            while (gone != old.end() && has(floors, *gone))
                ++gone;
            const bool isRenamed =
                !has(old, own) && gone != old.end() &&
                (floors.size() == old.size() || gone->floor.elevation == own.floor.elevation);
            keys.push_back(isRenamed ? gone++->floor.name : own.floor.name);
        }
    }

    [[nodiscard]] const FloorSource* find(const std::string& key) const {
        const auto found = std::ranges::find(keys, key);
        return found != keys.end() ? &floors[found - keys.begin()] : nullptr;
    }
};

/// Adds each key that the order lacks, after the one that it follows.
void weaveIn(std::vector<std::string>& order, std::span<const std::string> keys) {
    auto after = order.begin();
    for (const std::string& key : keys) {
        const auto own = std::ranges::find(order, key);
        after = std::next(own != order.end() ? own : order.insert(after, key));
    }
}

bool isReordered(const KeyedFloors& side, const KeyedFloors& base) {
    std::vector<std::optional<int>> places;
    for (const std::string& key : side.keys) {
        if (const FloorSource* old = base.find(key)) places.push_back(old->old);
    }
    return !std::ranges::is_sorted(places);
}

/// Of the base, ours and theirs.
std::vector<std::string> mergedOrder(const std::array<KeyedFloors, 3>& sides,
                                     std::vector<std::string>& conflicts) {
    const auto& [old, own, other] = sides;
    std::vector<std::string> order =
        isReordered(own, old) || !isReordered(other, old) ? own.keys : other.keys;
    for (const KeyedFloors& side : sides)
        weaveIn(order, side.keys);
    if (isReordered(own, old) && isReordered(other, old) && own.keys != other.keys)
        conflicts.emplace_back("both changed the order of the floors");
    return order;
}

Floor mergedFloor(const FloorSource* old, const FloorSource* ours, const FloorSource* theirs,
                  std::vector<std::string>& conflicts) {
    if (ours == nullptr || theirs == nullptr) {
        const FloorSource* kept = ours != nullptr ? ours : theirs;
        return (kept != nullptr ? kept : old)->floor;
    }
    Floor floor = ours->floor;
    bool clashes = false;
    const auto merge = [&](auto part) {
        const bool isOursOld = old != nullptr && floor.*part == old->floor.*part;
        const bool isTheirsOld = old != nullptr && theirs->floor.*part == old->floor.*part;
        if (isOursOld) floor.*part = theirs->floor.*part;
        clashes = clashes || (!isTheirsOld && floor.*part != theirs->floor.*part);
    };
    merge(&Floor::name);
    merge(&Floor::elevation);
    merge(&Floor::unknown);
    if (clashes) conflicts.push_back("both changed floor " + inQuotes(floor.name));
    return floor;
}

/// Its cells, and all that stands on it or leads to it.
bool isSameFloor(const Level& one, const Level& other, int floor) {
    const Grid& grid = one.grid;
    bool isSame = true;
    forEachCell(grid.floorBounds(floor), [&](Cell cell) {
        const auto glyphOf = [&](const Level& level) {
            return level.terrainAt(cell) != nullptr ? level.terrainAt(cell)->glyph : U' ';
        };
        isSame = isSame && glyphOf(one) == glyphOf(other) &&
                 one.heights.at(cell) == other.heights.at(cell) &&
                 one.penalties.at(cell) == other.penalties.at(cell);
    });
    const auto thingsOf = [&](const Level& level) {
        Level elsewhere = level;
        keepThings(
            elsewhere, [&](Cell cell) { return grid.floorOf(cell) != floor; }, LayerSet::all());
        const auto ownOf = [&](auto part) {
            auto next = (elsewhere.*part).begin();
            std::remove_cvref_t<decltype(level.*part)> own;
            for (const auto& thing : level.*part) {
                if (next != (elsewhere.*part).end() && *next == thing) {
                    ++next;
                } else {
                    own.push_back(thing);
                }
            }
            return own;
        };
        return std::tuple(ownOf(&Level::markers), ownOf(&Level::links), ownOf(&Level::barriers),
                          ownOf(&Level::joins), ownOf(&Level::objects));
    };
    return isSame && thingsOf(one) == thingsOf(other);
}

/// Empties a deleted floor of the base. False if the side that kept it has changed it.
bool forgetFloor(Level& base, const Level& other, int floor, bool isKept,
                 std::vector<std::string>& conflicts) {
    const bool isChanged = isKept && !isSameFloor(base, other, floor);
    if (isChanged)
        conflicts.push_back("floor " + inQuotes(base.floors[floor].name) +
                            " was deleted by one, and changed by the other");
    std::vector<FloorSource> emptied = floorSourcesOf(base);
    emptied[floor].old.reset();
    base = *withFloors(base, emptied);
    return !isChanged;
}

} // namespace

Result<std::vector<int>> alignFloors(Level& base, Level& ours, Level& theirs,
                                     std::vector<std::string>& conflicts) {
    std::vector<int> deleted;
    if (ours.floors == base.floors && theirs.floors == base.floors) return deleted;
    const std::array sides{KeyedFloors(base, base), KeyedFloors(ours, base),
                           KeyedFloors(theirs, base)};
    const auto& [old, own, other] = sides;
    const std::vector<std::string> order = mergedOrder(sides, conflicts);

    std::array<std::vector<FloorSource>, 3> sources;
    for (const std::string& key : order) {
        if (old.find(key) != nullptr && (own.find(key) == nullptr || other.find(key) == nullptr))
            deleted.push_back(static_cast<int>(sources[0].size()));
        const Floor floor = mergedFloor(old.find(key), own.find(key), other.find(key), conflicts);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const FloorSource* source = sides.at(side).find(key);
            sources.at(side).push_back({floor, source != nullptr ? source->old : std::nullopt});
        }
    }
    const std::array levels{&base, &ours, &theirs};
    for (std::size_t side = 0; side < levels.size(); ++side) {
        auto aligned = withFloors(*levels.at(side), sources.at(side));
        if (!aligned) return aligned.error();
        *levels.at(side) = *std::move(aligned);
    }
    std::vector<int> unwanted;
    for (const int floor : deleted) {
        const bool isOurs = sources[1][floor].old.has_value();
        const bool isKept = isOurs || sources[2][floor].old;
        if (forgetFloor(base, isOurs ? ours : theirs, floor, isKept, conflicts))
            unwanted.push_back(floor);
    }
    return unwanted;
}

} // namespace waysmith
