#include "level/merge.hpp"

#include "base/text.hpp"
#include "grid/names.hpp"
#include "level/json_tree.hpp"
#include "level/object_kinds.hpp"
#include "level/painting.hpp"
#include "level/query_names.hpp"

#include <utility>

namespace waysmith {
namespace {

std::string keyOf(const Terrain& terrain) {
    return "terrain " + inQuotes(utf8(terrain.glyph));
}
std::string keyOf(const Profile& profile) {
    return "profile " + jsonString(profile.name);
}
std::string keyOf(const Marker& marker) {
    return "marker " + jsonString(marker.name);
}
std::string keyOf(const SavedSearch& search) {
    return "search " + jsonString(search.name);
}
std::string keyOf(const Obstacle& obstacle) {
    return "obstacle " + jsonString(obstacle.name);
}
std::string keyOf(const Skill& skill) {
    return "skill " + jsonString(skill.name);
}
std::string keyOf(const LootTable& table) {
    return "table " + jsonString(table.name);
}
std::string keyOf(const Check& check) {
    return spellingOf(check.kind) + " check " + jsonString(check.from) + " " +
           jsonString(check.to) + " " + jsonString(check.profile);
}
std::string keyOf(const Link& link) {
    return "link from " + nameOf(link.from) + " to " + nameOf(link.to);
}
std::string keyOf(const Barrier& barrier) {
    const auto [first, second] = std::minmax({nameOf(barrier.from), nameOf(barrier.to)});
    return "barrier between " + first + " and " + second;
}
std::string keyOf(const LevelObject& object) {
    return "object " + std::to_string(static_cast<std::uint32_t>(object.id));
}
std::string keyOf(const SightEvent& event) {
    return spellingOf(event.kind) + " event at " + shortNumber(event.time) + " s for object " +
           std::to_string(static_cast<std::uint32_t>(event.object));
}
std::string keyOf(const UnknownKey& key) {
    return "key " + jsonString(key.name);
}

/// Entries that share a key are told apart by their order.
template <class Entry>
std::vector<std::pair<std::string, const Entry*>> keyed(const std::vector<Entry>& entries) {
    std::map<std::string, int> seen;
    std::vector<std::pair<std::string, const Entry*>> all;
    for (const Entry& entry : entries) {
        const std::string key = keyOf(entry);
        const int earlier = seen[key]++;
        all.emplace_back(earlier == 0 ? key : key + " (" + std::to_string(earlier + 1) + ")",
                         &entry);
    }
    return all;
}

const Terrain* terrainWithGlyph(const Level& level, char32_t glyph) {
    const auto found = std::ranges::find(level.terrains, glyph, &Terrain::glyph);
    return found != level.terrains.end() ? &*found : nullptr;
}

/// Gives the level a table that holds all of its glyphs, in another order.
void adoptTerrains(Level& level, const std::vector<Terrain>& table) {
    TerrainMap moved;
    moved.fill(TerrainId::Outside);
    for (std::size_t index = 0; index < level.terrains.size(); ++index)
        moved.at(index) = static_cast<TerrainId>(
            std::ranges::find(table, level.terrains[index].glyph, &Terrain::glyph) - table.begin());
    renumberTerrains(level, moved);
    level.terrains = table;
}

class LevelMerger {
public:
    /// Without `sharesBase`, the base is a blank that neither began from.
    LevelMerger(Level base, Level ours, Level theirs, bool sharesBase)
        : base_(std::move(base)),
          ours_(std::move(ours)),
          theirs_(std::move(theirs)),
          sharesBase_(sharesBase) {}

    Result<MergedLevel> merge() && {
        tellNewThingsApart();
        const std::vector<Terrain> wanted =
            mergedList(base_.terrains, ours_.terrains, theirs_.terrains);
        // Deleted terrains stay until the cells are merged, as the other side may have painted
        // them.
        std::vector<Terrain> table = wanted;
        for (const Terrain& terrain : base_.terrains) {
            if (std::ranges::count(wanted, terrain.glyph, &Terrain::glyph) == 0)
                table.push_back(terrain);
        }
        if (table.size() > maxTerrains) return Error{"together the two have over 255 terrains"};
        for (Level* level : {&base_, &ours_, &theirs_})
            adoptTerrains(*level, table);
        mergeParts();
        for (std::size_t index = table.size(); index-- > wanted.size();) {
            if (terrainsInUse(ours_).test(index)) {
                conflicts_.push_back(keyOf(table[index]) +
                                     " was deleted by one, and painted by the other");
            } else {
                removeTerrain(ours_, static_cast<TerrainId>(index));
            }
        }
        if (auto fault = ours_.fault())
            return Error{"the two edits do not fit together: " + fault->cause};
        return MergedLevel{std::move(ours_), std::move(conflicts_)};
    }

private:
    /// Two people who each add a terrain, an object or an obstacle get the same glyph, id or name.
    void tellNewThingsApart() {
        tellNewTerrainsApart();
        tellNewObjectsApart();
        tellNewObstaclesApart();
    }

    void tellNewTerrainsApart() {
        for (Terrain& terrain : theirs_.terrains) {
            if (terrainWithGlyph(base_, terrain.glyph) != nullptr) continue;
            const auto twin = std::ranges::find(ours_.terrains, terrain.name, &Terrain::name);
            if (twin != ours_.terrains.end() && terrainWithGlyph(theirs_, twin->glyph) == nullptr)
                terrain.glyph = twin->glyph;
            const Terrain* namesake = terrainWithGlyph(ours_, terrain.glyph);
            if (namesake == nullptr || namesake->name == terrain.name) continue;
            Level all{.terrains = ours_.terrains};
            for (const Level* level : {&base_, &theirs_})
                all.terrains.insert(all.terrains.end(), level->terrains.begin(),
                                    level->terrains.end());
            terrain.glyph = unusedGlyph(all);
        }
    }

    void tellNewObjectsApart() {
        const auto firstNew = unusedObjectId(base_);
        auto unused = static_cast<std::uint32_t>(
            std::max({firstNew, unusedObjectId(ours_), unusedObjectId(theirs_)}));
        for (LevelObject& object : theirs_.objects) {
            const LevelObject* namesake =
                object.id >= firstNew ? ours_.findObject(object.id) : nullptr;
            if (namesake == nullptr || *namesake == object) continue;
            const ObjectId old = std::exchange(object.id, ObjectId{unused++});
            for (SightEvent& event : theirs_.events)
                event.object = event.object == old ? object.id : event.object;
        }
    }

    void tellNewObstaclesApart() {
        for (Obstacle& obstacle : theirs_.obstacles) {
            const auto hasName = [&](const Level& level) {
                return std::ranges::count(level.obstacles, obstacle.name, &Obstacle::name) > 0;
            };
            if (!hasName(base_) && hasName(ours_) &&
                std::ranges::count(ours_.obstacles, obstacle) == 0)
                obstacle.name += " (theirs)";
        }
    }

    void mergeParts() {
        mergeCells("the terrain", base_.cells, ours_.cells, theirs_.cells);
        mergeCells("the height", base_.heights, ours_.heights, theirs_.heights);
        mergeCells("the extra penalty", base_.penalties, ours_.penalties, theirs_.penalties);
        const auto lists = [this](auto... part) {
            ((ours_.*part = mergedList(base_.*part, ours_.*part, theirs_.*part)), ...);
        };
        lists(&Level::profiles, &Level::markers, &Level::links, &Level::barriers, &Level::searches,
              &Level::objects, &Level::events, &Level::obstacles, &Level::skills, &Level::tables,
              &Level::checks, &Level::unknown, &Level::unknownInGrid);
        mergeWhole("the grid's settings", &Level::grid);
        mergeWhole("the sight settings", &Level::sight);
        mergeWhole("the volume settings", &Level::volume);
        mergeWhole("the play settings", &Level::play);
        mergeWhole("the bake settings", &Level::bake);
        mergeWhole("the world placement", &Level::world);
        mergeWhole("the built-in checks", &Level::builtInChecks);
        mergeWhole("the cost near walls", &Level::wallCost);
        mergeWhole("the import's settings", &Level::import);
        mergeWhole("the art's settings", &Level::art);
    }

    template <class Part>
    void mergeWhole(const std::string& what, Part Level::*part) {
        if (ours_.*part == base_.*part) {
            ours_.*part = theirs_.*part;
        } else if (theirs_.*part != base_.*part && theirs_.*part != ours_.*part) {
            conflicts_.push_back("both changed " + what);
        }
    }

    template <class T>
    void mergeCells(const std::string& what, const Layer<T>& base, Layer<T>& ours,
                    const Layer<T>& theirs) {
        std::size_t clashes = 0;
        CellRect where;
        for (const std::size_t chunk : theirs.chunksUnlike(sharesBase_ ? base : ours)) {
            const CellRect area = base.chunkBounds(chunk);
            for (int index = 0; index < area.width() * area.height(); ++index) {
                const Cell cell{area.left + index % area.width(), area.top + index / area.width()};
                const T own = ours.at(cell);
                if (own == base.at(cell)) ours.set(cell, theirs.at(cell));
                const bool isOneSided = own == base.at(cell) || theirs.at(cell) == base.at(cell);
                if (own == theirs.at(cell) || (isOneSided && sharesBase_)) continue;
                ++clashes;
                where = where.joinedWith(CellRect::of(cell));
            }
        }
        const std::string first = nameOf(Cell{where.left, where.top});
        if (clashes == 1) conflicts_.push_back("both changed " + what + " of cell " + first);
        if (clashes > 1)
            conflicts_.push_back("both changed " + what + " of " + std::to_string(clashes) +
                                 " cells between " + first + " and " +
                                 nameOf(Cell{where.right - 1, where.bottom - 1}));
    }

    /// In our order, then what only they have.
    template <class Entry>
    std::vector<Entry> mergedList(const std::vector<Entry>& base, const std::vector<Entry>& ours,
                                  const std::vector<Entry>& theirs) {
        const std::array lists{keyed(ours), keyed(theirs), keyed(base)};
        std::map<std::string, std::array<const Entry*, 3>> versions;
        std::vector<std::string> order;
        for (std::size_t side = 0; side < lists.size(); ++side) {
            for (const auto& [key, entry] : lists.at(side)) {
                if (!versions.contains(key)) order.push_back(key);
                versions[key].at(side) = entry;
            }
        }
        const auto same = [](const Entry* a, const Entry* b) {
            return a == b || (a != nullptr && b != nullptr && *a == *b);
        };
        std::vector<Entry> merged;
        for (const std::string& key : order) {
            const auto [own, other, old] = versions[key];
            const bool clashes = !same(own, old) && !same(other, old) && !same(own, other);
            if (clashes) conflicts_.push_back("both changed " + key);
            const Entry* taken = same(own, old) || (clashes && own == nullptr) ? other : own;
            if (taken != nullptr) merged.push_back(*taken);
        }
        return merged;
    }

    Level base_;
    Level ours_;
    Level theirs_;
    bool sharesBase_;
    std::vector<std::string> conflicts_;
};

bool haveSameCells(const Level& a, const Level& b) {
    return a.grid.bounds() == b.grid.bounds() && a.grid.layout == b.grid.layout;
}

Result<MergedLevel> mergeUnrelated(const Level& ours, const Level& theirs) {
    if (ours == theirs) return MergedLevel{ours};
    if (!haveSameCells(ours, theirs))
        return Error{"both added the level, in different sizes or shapes"};
    Level blank = *Level::create({ours.grid.width, ours.grid.height, ours.grid.layout});
    blank.terrains = {ours.terrains.front()};
    return LevelMerger(std::move(blank), ours, theirs, false).merge();
}

} // namespace

Result<MergedLevel> mergeLevels(Level base, Level ours, Level theirs) {
    if (ours == base) return MergedLevel{std::move(theirs)};
    if (theirs == base || theirs == ours) return MergedLevel{std::move(ours)};
    if (!haveSameCells(ours, base) || !haveSameCells(theirs, base))
        return Error{"one side changed the map's size or shape, so its cells cannot be matched "
                     "with the other's"};
    return LevelMerger(std::move(base), std::move(ours), std::move(theirs), true).merge();
}

Result<MergedLevel> mergeLevels(std::span<const Level> bases, const Level& ours,
                                const Level& theirs) {
    if (bases.empty()) return mergeUnrelated(ours, theirs);
    auto merged = mergeLevels(bases.front(), ours, theirs);
    for (const Level& base : bases.subspan(1)) {
        if (!merged) break;
        const auto other = mergeLevels(base, ours, theirs);
        if (!other) return other.error();
        std::vector<std::string> conflicts = merged->conflicts;
        for (const std::string& conflict : other->conflicts) {
            if (std::ranges::count(conflicts, conflict) == 0) conflicts.push_back(conflict);
        }
        // Where two bases give two answers, one is ours and one is theirs, and neither may win.
        if (other->level != merged->level) {
            const auto places = mergeUnrelated(merged->level, other->level);
            if (!places) return places.error();
            conflicts.emplace_back("the two settled an earlier conflict in different ways");
            conflicts.insert(conflicts.end(), places->conflicts.begin(), places->conflicts.end());
            merged = mergeLevels(theirs, merged->level, other->level);
        }
        if (merged) merged->conflicts = std::move(conflicts);
    }
    return merged;
}

std::vector<Level> mergeAncestors(std::span<const Level> bases, std::span<const Level> ours,
                                  std::span<const Level> theirs) {
    std::vector<Level> candidates;
    const auto add = [&](const Level& preferred, const Level& rest) {
        const auto merged = bases.empty() ? Error{} : mergeLevels(bases, preferred, rest);
        const Level& level = merged ? merged->level : preferred;
        if (std::ranges::count(candidates, level) == 0) candidates.push_back(level);
        return merged && merged->conflicts.empty();
    };
    for (const Level& one : ours) {
        for (const Level& other : theirs) {
            if (!add(one, other)) add(other, one);
        }
    }
    return candidates;
}

} // namespace waysmith
