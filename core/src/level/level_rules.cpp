#include "level/level_rules.hpp"

#include <waysmith/grid/compass.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace waysmith {

namespace {

/// False for NaN.
bool isWithin(double value, double lowest, double highest) {
    return value >= lowest && value <= highest;
}

Cause penaltyFault(int penalty, const std::string& owner) {
    if (penalty >= minPenalty && penalty <= maxPenalty) return std::nullopt;
    return owner + " has a penalty of " + std::to_string(penalty) +
           "; penalties go from -9 to 10000";
}

Cause placeFault(const Grid& grid, Cell cell, const std::string& owner) {
    if (grid.isOnAFloor(cell)) return std::nullopt;
    return owner + " is at " + nameOf(cell, grid) + ", outside the " + sizeOf(grid) + " map";
}

Cause ownedBy(const std::string& kind, const std::string& name, const Cause& cause) {
    return cause ? kind + " " + inQuotes(name) + ": " + *cause : cause;
}

/// Checks that names are there, short, valid and different. They must outlive it.
struct NameList {
    std::string kind;
    std::set<std::string_view> names{};

    Cause add(const std::string& name) {
        if (name.empty()) return "a " + kind + " needs a name";
        if (name.size() > maxNameBytes) return "a " + kind + "'s name is over 1000 bytes long";
        if (!isValidUtf8(name)) return "the " + kind + " name " + inQuotes(name) + " is not UTF-8";
        if (names.insert(name).second) return std::nullopt;
        return "two " + kind + (kind.ends_with("ch") ? "es" : "s") + " are named " + inQuotes(name);
    }
};

template <class Entry, class Check>
std::optional<BrokenRule> checkList(const std::vector<Entry>& entries, std::string_view list,
                                    std::size_t limit, Check check) {
    if (entries.size() > limit) {
        return BrokenRule{"there are " + std::to_string(entries.size()) + " " + std::string(list) +
                              "; the limit is " + std::to_string(limit),
                          list, limit};
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (Cause cause = check(entries[index])) return BrokenRule{*cause, list, index};
    }
    return std::nullopt;
}

/// Goes over one level once. A part with no `faultIn` of its own is held to its properties.
class RuleChecker {
public:
    RuleChecker(const Level& level, std::span<const LevelObject> soundObjects)
        : level_(level), soundObjects_(soundObjects) {}

    template <class Part>
    std::optional<BrokenRule> check(const Member<Part>& member) {
        const Part& part = level_.*member.part;
        if (Cause cause = faultIn(part, member.bareNoun())) return BrokenRule{*cause, member.key};
        return checkListsIn(part);
    }

    template <class Entry>
    std::optional<BrokenRule> check(const Member<std::vector<Entry>>& member) {
        if (member.key == "terrains" && level_.terrains.empty())
            return BrokenRule{"a level needs at least one terrain", member.key};
        NameList names{member.bareNoun()};
        return checkList(level_.*member.part, member.key, member.most, [&](const Entry& entry) {
            if constexpr (requires { entry.name; }) {
                if (Cause cause = (member.traits & HasNames) != 0 ? names.add(entry.name) : Cause())
                    return cause;
            }
            return faultIn(entry, names.kind);
        });
    }

    static std::optional<BrokenRule> check(const Member<UnknownKeys>& /*member*/) { return {}; }

private:
    using Noun = const std::string&;

    template <class Part>
    [[nodiscard]] Cause faultIn(const Part& part, Noun noun) const {
        Cause cause;
        if constexpr (CellLayer<Part>) {
            if (part.bounds() != level_.grid.bounds())
                cause = "the " + noun + " layer is not the size of the grid";
        } else if constexpr (requires { part.name; }) {
            cause = ownedBy(noun, part.name, propertiesFault(level_, part));
        } else {
            cause = propertiesFault(level_, part);
        }
        return cause;
    }

    static Cause faultIn(const Grid& grid, Noun /*noun*/) { return gridFault(grid); }

    Cause faultIn(const Terrain& terrain, Noun noun) {
        const std::string owner = "terrain " + inQuotes(terrain.name);
        if (terrain.glyph <= U' ' || terrain.glyph > 0x10FFFF || !isValidUtf8(utf8(terrain.glyph)))
            return owner + " needs a visible glyph; a space stands for a cell outside the map";
        if (!glyphs_.insert(terrain.glyph).second)
            return "two terrains have the glyph " + inQuotes(utf8(terrain.glyph));
        if (!isWithin(terrain.cover, 0, 1)) return owner + " needs a cover from 0 to 1";
        if (!isWithin(terrain.height.value_or(0), 0, maxHeight))
            return owner + " needs a height from 0 to 1000, or none";
        const Cause cause = penaltyFault(terrain.penalty, owner);
        return cause ? cause : faultIn<Terrain>(terrain, noun);
    }

    [[nodiscard]] Cause faultIn(const Profile& profile, Noun noun) const {
        const std::string owner = "profile " + inQuotes(profile.name);
        if (!isWithin(profile.radius, 0, maxRadius)) return owner + " needs a radius from 0 to 16";
        if (profile.size > 1 && level_.grid.isHex())
            return owner + " has a size, which needs squares; on hexes, give it a radius";
        for (const auto& [terrain, passage] : profile.overrides) {
            if (static_cast<std::size_t>(terrain) >= level_.terrains.size())
                return owner + " overrides a terrain that the level does not have";
            if (Cause cause = penaltyFault(passage.penalty, owner)) return cause;
        }
        return faultIn<Profile>(profile, noun);
    }

    [[nodiscard]] Cause faultIn(const Marker& marker, Noun /*noun*/) const {
        if (level_.grid.isOnAFloor(marker.at)) return std::nullopt;
        return placeFault(level_.grid, marker.at, "marker " + inQuotes(marker.name));
    }

    [[nodiscard]] Cause faultIn(const Link& link, Noun /*noun*/) const {
        return linkFault(level_, link);
    }
    [[nodiscard]] Cause faultIn(const Barrier& barrier, Noun /*noun*/) const {
        return barrierFault(level_, barrier);
    }

    [[nodiscard]] Cause faultIn(const Join& join, Noun /*noun*/) const {
        return joinFault(level_, join);
    }

    [[nodiscard]] Cause faultIn(const Layer<TerrainId>& cells, Noun noun) const {
        Cause cause = faultIn<Layer<TerrainId>>(cells, noun);
        if (std::max<std::ptrdiff_t>(std::ssize(level_.floors), 1) != level_.grid.floors.count)
            return "the level's list of floors is not as long as its grid says";
        for (const CellRect gap : gapsOf(level_.grid)) {
            forEachCell(gap, [&](Cell cell) {
                if (!cause && cells.at(cell) != TerrainId::Outside)
                    cause = "a cell between two floors has a terrain";
            });
        }
        return cause;
    }

    [[nodiscard]] Cause faultIn(const SavedSearch& search, Noun /*noun*/) const {
        const std::string owner = "search " + inQuotes(search.name);
        const Query& query = search.query;
        for (const Cell end : {query.start, query.goal}) {
            if (Cause cause = placeFault(level_.grid, end, "an end of " + owner)) return cause;
        }
        if (static_cast<std::size_t>(query.algorithm) >= namesOf<Algorithm>().size() ||
            query.heuristic > Heuristic::Zero || query.tieBreak > TieBreak::Straightest)
            return owner + " has an unknown setting";
        if (!isWithin(query.weight, 1, maxWeight)) return owner + " needs a weight from 1 to 100";
        if (query.maxExpansions > maxSavedExpansions)
            return owner + " needs a limit from 0 to 999999999";
        return profileFault(level_, search.profile, owner);
    }

    [[nodiscard]] Cause faultIn(const GuardType& type, Noun noun) const {
        const std::string& profile = type.unit.patrol.profile;
        const Cause cause = profile.empty()
                                ? Cause()
                                : profileFault(level_, profile, noun + " " + inQuotes(type.name));
        return cause ? cause : faultIn<GuardType>(type, noun);
    }

    Cause faultIn(const LevelObject& object, Noun /*noun*/) {
        const std::size_t index = ids_.size();
        const bool isSound = index < soundObjects_.size() && soundObjects_[index] == object;
        Cause cause = isSound ? Cause() : objectFault(level_, object);
        if (!cause && !ids_.insert(object.id).second) cause = "another object has the same id";
        if (object.as<Unit>() != nullptr) ++agents_;
        if (const auto* spawn = object.as<Spawn>()) agents_ += spawn->count;
        if (!cause && agents_ > maxAgents)
            cause = "with it, the level passes the limit of 100000 agents in all";
        if (cause && object.name.empty()) return labelOf(object) + ": " + *cause;
        return ownedBy(spellingOf(kindOf(object)), object.name, cause);
    }

    Cause faultIn(SightEvent event, Noun /*noun*/) {
        if (objects_.empty()) {
            for (const LevelObject& object : level_.objects)
                objects_[object.id] = &object;
        }
        if (Cause cause = firstPropertyFault(level_, std::array{propertiesOf(event).front()}))
            return "an event's " + *cause;
        return eventFault(level_, event, objects_[event.object]);
    }

    static Cause faultIn(const LootTable& table, Noun /*noun*/) { return tableFault(table); }

    [[nodiscard]] Cause faultIn(const BakeSettings& bake, Noun noun) const {
        // Saving a level that someone else wrote must not overwrite any other kind of file.
        constexpr std::string_view ending = ".wsnav";
        const std::size_t stem = bake.file.size() - std::min(bake.file.size(), ending.size());
        if (!bake.file.empty() &&
            (!equalsIgnoringCase(bake.file.substr(stem), ending) || bake.file.find('\0') < stem))
            return "the baked file's name must end in .wsnav";
        return faultIn<BakeSettings>(bake, noun);
    }

    [[nodiscard]] Cause faultIn(const Check& check, Noun noun) const {
        if (check.kind > Check::Kind::Hidden) return "a check's kind is unknown";
        return faultIn<Check>(check, noun);
    }

    [[nodiscard]] Cause faultIn(const WallCost& cost, Noun noun) const {
        if (isWithin(cost.penalty, 0, maxPenalty) && isWithin(cost.reach, 1, maxRadius))
            return faultIn<WallCost>(cost, noun);
        return "the cost near walls needs a penalty from 0 to 10000 and a reach from 1 to 16";
    }

    static Cause faultIn(const Art& art, Noun /*noun*/) {
        return isWithin(art.opacity, 0, 1) ? Cause() : "the art needs an opacity from 0 to 1";
    }

    [[nodiscard]] Cause faultIn(const ImportLink& link, Noun /*noun*/) const {
        constexpr int furthest = 999'999'999;
        for (const int place : {link.origin.x, link.origin.y, link.covered.left, link.covered.top,
                                link.covered.right, link.covered.bottom}) {
            if (place < -furthest || place > furthest + maxGridSide)
                return "the import lies too far from its source's origin";
        }
        if (link.floor < 0 || link.floor >= level_.grid.floors.count)
            return "the import names a floor that the level does not have";
        if (link.subdivision < 1 || link.subdivision > maxSubdivision)
            return "the import must subdivide each tile from 1 to 16 times";
        if (link.walls.size() + link.ledges.size() > maxBarriers)
            return "the import passes the limit of 100000 barriers";
        return link.source.empty() ? Cause() : faultIn<Layer<TerrainId>>(link.cells, "imported");
    }

    /// For settings that hold a list which has a key of its own in the file.
    static std::optional<BrokenRule> checkListsIn(const auto& /*settings*/) { return {}; }

    static std::optional<BrokenRule> checkListsIn(const ImportLink& link) {
        return checkList(link.rules, "mapping", maxImportRules,
                         [](const ImportRule& rule) -> Cause {
                             if (rule.match > ImportRule::Match::Objects ||
                                 rule.effect > ImportRule::Effect::None ||
                                 rule.basis > ImportRule::Basis::Guessed)
                                 return "a rule's match, effect or basis is unknown";
                             for (const auto* sides : {&rule.noEntry, &rule.noExit}) {
                                 for (const std::string& side : *sides) {
                                     if (!findName(sideNames(), side))
                                         return "a rule's side " + inQuotes(side) + " is none of " +
                                                joined(sideNames(), ", ");
                                 }
                             }
                             return {};
                         });
    }

    static std::optional<BrokenRule> checkListsIn(const SightSettings& sight) {
        NameList ids{"provider"};
        return checkList(sight.providers, "providers", maxProviders, [&](const auto& provider) {
            if (Cause cause = ids.add(provider.id)) return cause;
            Cause cause = propertiesFault({}, provider);
            if (!cause)
                cause = customFault({provider.parameters.begin(), provider.parameters.end()});
            return ownedBy(ids.kind, provider.id, cause);
        });
    }

    const Level& level_;
    std::span<const LevelObject> soundObjects_;
    std::set<char32_t> glyphs_;
    std::unordered_set<ObjectId> ids_;
    std::unordered_map<ObjectId, const LevelObject*> objects_;
    std::size_t agents_ = 0;
};

Cause entriesFault(const LootTable& table) {
    if (table.entries.size() > maxTableEntries) return "it has over 10000 entries";
    NameList names{"table row"};
    for (const LootEntry& entry : table.entries) {
        if (Cause cause = names.add(entry.name)) return cause;
    }
    if (const auto built = WeightedTable::build(weightsOf(table)); !built)
        return built.error().cause;
    for (const LootEntry& entry : table.entries) {
        if (Cause cause = ownedBy("entry", entry.name, propertiesFault({}, entry))) return cause;
    }
    return propertiesFault({}, table);
}

std::optional<Error> errorFor(const std::optional<BrokenRule>& broken) {
    return broken ? std::optional(Error{broken->cause}) : std::nullopt;
}

} // namespace

std::vector<Weight> weightsOf(const LootTable& table, bool onlyRare) {
    std::vector<Weight> weights;
    weights.reserve(table.entries.size());
    for (const LootEntry& entry : table.entries)
        weights.push_back({entry.name, entry.isRare || !onlyRare ? entry.weight : 0});
    return weights;
}

Cause linkFault(const Level& level, const Link& link) {
    if (Cause cause = placeFault(level.grid, link.from, "a link's start")) return cause;
    if (Cause cause = placeFault(level.grid, link.to, "a link's end")) return cause;
    for (const std::string& profile : link.profiles) {
        if (Cause cause = profileFault(level, profile, "a link")) return cause;
    }
    if (link.cost > 0 && link.cost <= maxLinkCost) return std::nullopt;
    return "a link's cost must be above 0 and at most 1000000";
}

Cause barrierFault(const Level& level, const Barrier& barrier) {
    for (const Cell side : {barrier.from, barrier.to}) {
        if (!level.grid.isOnAFloor(side)) return placeFault(level.grid, side, "a barrier's side");
    }
    if (barrier.kind > Barrier::Kind::Ledge) return "a barrier's kind is unknown";
    if (Compass(level.grid.layout).shareEdge(barrier.from, barrier.to)) return std::nullopt;
    return "a barrier lies between two cells that share an edge, and " +
           nameOf(barrier.from, level.grid) + " and " + nameOf(barrier.to, level.grid) + " do not";
}

Cause joinFault(const Level& level, const Join& join) {
    const Grid& grid = level.grid;
    for (const Cell end : {join.from, join.to}) {
        if (!grid.isOnAFloor(end)) return placeFault(grid, end, "a join's end");
    }
    const bool areNeighbours =
        Compass(grid.layout).shareEdge(grid.onFloor(join.from, 0), grid.onFloor(join.to, 0));
    if (areNeighbours && grid.floorOf(join.from) != grid.floorOf(join.to)) return std::nullopt;
    return "a join's cells are on different floors and straight neighbours in x,y, and " +
           nameOf(join.from, grid) + " and " + nameOf(join.to, grid) + " are not; stairs are links";
}

Cause tableFault(const LootTable& table) {
    return ownedBy("table", table.name, entriesFault(table));
}

Cause profileFault(const Level& level, const std::string& name, const std::string& owner) {
    if (name == defaultProfile || std::ranges::count(level.profiles, name, &Profile::name) > 0)
        return std::nullopt;
    return owner + " names the profile " + inQuotes(name) + ", which the level does not have";
}

std::optional<BrokenRule> firstBrokenRule(const Level& level, std::string_view onlyKey,
                                          std::span<const LevelObject> soundObjects) {
    RuleChecker rules(level, soundObjects);
    std::optional<BrokenRule> broken;
    forEachMember([&](const auto& member) {
        if (!broken && (onlyKey.empty() || member.key == onlyKey)) broken = rules.check(member);
    });
    return broken;
}

std::optional<Error> Level::fault() const {
    return errorFor(firstBrokenRule(*this));
}

std::optional<Error> faultAfterEdit(const Level& sound, const Level& edited) {
    const bool hasSameRules = sound.grid == edited.grid && sound.profiles == edited.profiles &&
                              sound.guardTypes == edited.guardTypes;
    return errorFor(
        firstBrokenRule(edited, {}, hasSameRules ? sound.objects : std::span<const LevelObject>()));
}

} // namespace waysmith
