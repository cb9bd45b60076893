#include "authoring/floor_merge.hpp"
#include "level_file/json_tree.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/choices.hpp>
#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/merge.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/shared_names.hpp>

namespace waysmith {
namespace {

std::string keyOf(const Terrain& terrain) {
    return inQuotes(utf8(terrain.glyph));
}
template <class Named>
std::string keyOf(const Named& entry) {
    return jsonString(entry.name);
}
std::string keyOf(const Check& check) {
    return "(" + spellingOf(check.kind) + ") " + jsonString(check.from) + " " +
           jsonString(check.to) + " " + jsonString(check.profile) +
           (check.isOfArea() ? " " + jsonString(check.area) : "");
}
std::string keyOf(const LevelObject& object) {
    return std::to_string(static_cast<std::uint32_t>(object.id));
}
std::string keyOf(const SightEvent& event) {
    return "(" + spellingOf(event.kind) + ") at " + shortNumber(event.time) + " s for object " +
           std::to_string(static_cast<std::uint32_t>(event.object));
}

std::string keyOf(const auto& entry, const Grid& /*grid*/) {
    return keyOf(entry);
}
std::string keyOf(const Link& link, const Grid& grid) {
    return "from " + nameOf(link.from, grid) + " to " + nameOf(link.to, grid);
}
std::string keyBetween(Cell one, Cell other, const Grid& grid) {
    const auto [first, second] = std::minmax({nameOf(one, grid), nameOf(other, grid)});
    return "between " + first + " and " + second;
}
std::string keyOf(const Barrier& barrier, const Grid& grid) {
    return keyBetween(barrier.from, barrier.to, grid);
}
std::string keyOf(const Join& join, const Grid& grid) {
    return keyBetween(join.from, join.to, grid);
}

/// Entries that share a key are told apart by their order.
template <class Entry>
std::vector<std::pair<std::string, const Entry*>> keyed(const std::vector<Entry>& entries,
                                                        const Grid& grid) {
    std::map<std::string, int> seen;
    std::vector<std::pair<std::string, const Entry*>> all;
    for (const Entry& entry : entries) {
        const std::string key = keyOf(entry, grid);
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
        const auto deleted = alignFloors(base_, ours_, theirs_, conflicts_);
        if (!deleted) return deleted.error();
        tellNewThingsApart();
        const std::vector<Terrain> wanted =
            mergedList("terrain", base_.terrains, ours_.terrains, theirs_.terrains);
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
        const std::vector<GuardType> oldTypes = setTypedValuesAside();
        forEachMember([this](const auto& member) { mergeMember(member); });
        restoreTypedValues(oldTypes);
        for (std::size_t index = table.size(); index-- > wanted.size();) {
            if (terrainsInUse(ours_).test(index)) {
                conflicts_.push_back("terrain " + keyOf(table[index]) +
                                     " was deleted by one, and painted by the other");
            } else {
                removeTerrain(ours_, static_cast<TerrainId>(index));
            }
        }
        if (auto fault = ours_.fault())
            return Error{"the two edits do not fit together: " + fault->cause};
        MergedLevel merged{std::move(ours_), std::move(conflicts_)};
        for (std::size_t index = deleted->size(); index-- > 0;) {
            auto without = withoutFloor(merged.level, deleted->at(index));
            if (!without) return without.error();
            merged.level = *std::move(without);
        }
        return merged;
    }

private:
    /// Tuning a type is then no edit of its guards. Returns the types of both sides.
    std::vector<GuardType> setTypedValuesAside() {
        for (Level* level : {&base_, &ours_, &theirs_}) {
            keepOwnValues(*level);
            const std::vector<GuardType> types = level->guardTypes;
            for (GuardType& type : level->guardTypes)
                type.unit = {};
            applyGuardTypes(*level);
            level->guardTypes = types;
        }
        std::vector<GuardType> both = ours_.guardTypes;
        both.insert(both.end(), theirs_.guardTypes.begin(), theirs_.guardTypes.end());
        return both;
    }

    void restoreTypedValues(const std::vector<GuardType>& oldTypes) {
        for (const LevelObject& object : ours_.objects) {
            const auto* unit = object.as<Unit>();
            if (unit == nullptr || findGuardType(ours_, unit->guardType) != nullptr) continue;
            const auto old = std::ranges::find(oldTypes, unit->guardType, &GuardType::name);
            if (old == oldTypes.end()) continue;
            ours_.guardTypes.push_back(*old);
            conflicts_.push_back("guard type " + keyOf(*old) +
                                 " was deleted or renamed by one, and used by the other");
        }
        applyGuardTypes(ours_);
    }

    /// Two people who each add a terrain, an object or an obstacle get the same glyph, id or name.
    void tellNewThingsApart() {
        tellNewTerrainsApart();
        tellNewSharedNamesApart();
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

    /// Or else two areas would become one, and each side's key would open the other's door.
    void tellNewSharedNamesApart() {
        Level theirOwn{.objects = theirs_.objects};
        std::erase_if(theirOwn.objects, [&](const LevelObject& object) {
            const LevelObject* twin = ours_.findObject(object.id);
            return twin != nullptr && *twin == object;
        });
        const auto tellApart = [&](const auto& namesIn, const auto& rename) {
            const std::set<std::string> old = namesIn(base_);
            const std::set<std::string> ours = namesIn(ours_);
            for (const std::string& name : namesIn(theirOwn)) {
                if (!old.contains(name) && ours.contains(name))
                    rename(theirs_, name, name + " (theirs)");
            }
        };
        tellApart(areaNamesIn, renameArea);
        tellApart(keyNamesIn, renameKey);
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

    /// Settings are merged as a whole.
    template <class Part>
    void mergeMember(const Member<Part>& member) {
        const auto part = member.part;
        if (ours_.*part == base_.*part) {
            ours_.*part = theirs_.*part;
        } else if (theirs_.*part != base_.*part && theirs_.*part != ours_.*part) {
            conflicts_.push_back("both changed " + std::string(member.noun));
        }
    }

    template <class Entry>
    void mergeMember(const Member<std::vector<Entry>>& member) {
        const auto part = member.part;
        ours_.*part = mergedList(member.bareNoun(), base_.*part, ours_.*part, theirs_.*part);
    }

    template <class T>
    void mergeMember(const Member<Layer<T>>& member) {
        const std::string what(member.noun);
        const Layer<T>& base = base_.*member.part;
        const Layer<T>& theirs = theirs_.*member.part;
        Layer<T>& ours = ours_.*member.part;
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
        const std::string first = nameOf({where.left, where.top}, base_.grid);
        if (clashes == 1) conflicts_.push_back("both changed " + what + " of cell " + first);
        if (clashes > 1)
            conflicts_.push_back("both changed " + what + " of " + std::to_string(clashes) +
                                 " cells between " + first + " and " +
                                 nameOf({where.right - 1, where.bottom - 1}, base_.grid));
    }

    /// In our order, then what only they have.
    template <class Entry>
    std::vector<Entry> mergedList(const std::string& noun, const std::vector<Entry>& base,
                                  const std::vector<Entry>& ours,
                                  const std::vector<Entry>& theirs) {
        const std::array lists{keyed(ours, base_.grid), keyed(theirs, base_.grid),
                               keyed(base, base_.grid)};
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
            if (clashes) conflicts_.push_back(joined(std::array{"both changed " + noun, key}, " "));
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
    return haveSameCells(a.grid.oneFloor(), b.grid.oneFloor());
}

Result<MergedLevel> mergeUnrelated(const Level& ours, const Level& theirs) {
    if (ours == theirs) return MergedLevel{ours};
    if (!haveSameCells(ours, theirs))
        return Error{"both added the level, in different sizes or shapes"};
    Level blank =
        *Level::create({ours.grid.oneFloor().width, ours.grid.oneFloor().height, ours.grid.layout});
    if (!ours.floors.empty()) blank.floors = {ours.floors.front()};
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
