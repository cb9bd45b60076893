#include "level/level_rules.hpp"

#include "base/text.hpp"
#include "grid/compass.hpp"
#include "grid/names.hpp"
#include "level/edit_rules.hpp"
#include "level/import_text.hpp"
#include "level/object_rules.hpp"
#include "level/play_rules.hpp"
#include "level/properties.hpp"
#include "level/ship_rules.hpp"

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
    if (grid.contains(cell)) return std::nullopt;
    return owner + " is at " + nameOf(cell) + ", outside the " + sizeOf(grid) + " map";
}

std::optional<BrokenRule> checkTerrains(const Level& level) {
    if (level.terrains.empty()) return BrokenRule{"a level needs at least one terrain", "terrains"};
    NameList names("terrain");
    std::set<char32_t> glyphs;
    return checkList(level.terrains, "terrains", maxTerrains, [&](const Terrain& terrain) -> Cause {
        if (Cause cause = names.add(terrain.name)) return cause;
        const std::string owner = "terrain " + inQuotes(terrain.name);
        if (terrain.glyph <= U' ' || terrain.glyph > 0x10FFFF ||
            !isValidUtf8(utf8(terrain.glyph))) {
            return owner + " needs a visible glyph; a space stands for a cell outside the map";
        }
        if (!glyphs.insert(terrain.glyph).second) {
            return "two terrains have the glyph " + inQuotes(utf8(terrain.glyph));
        }
        if (!isWithin(terrain.cover, 0, 1)) return owner + " needs a cover from 0 to 1";
        if (!isWithin(terrain.height.value_or(0), 0, maxHeight))
            return owner + " needs a height from 0 to 1000, or none";
        return penaltyFault(terrain.penalty, owner);
    });
}

std::optional<BrokenRule> checkProfiles(const Level& level) {
    NameList names("profile");
    return checkList(level.profiles, "profiles", maxProfiles, [&](const Profile& profile) -> Cause {
        if (Cause cause = names.add(profile.name)) return cause;
        const std::string owner = "profile " + inQuotes(profile.name);
        if (!isWithin(profile.radius, 0, maxRadius)) return owner + " needs a radius from 0 to 16";
        for (const auto& [terrain, passage] : profile.overrides) {
            if (static_cast<std::size_t>(terrain) >= level.terrains.size()) {
                return owner + " overrides a terrain that the level does not have";
            }
            if (Cause cause = penaltyFault(passage.penalty, owner)) return cause;
        }
        return std::nullopt;
    });
}

std::optional<BrokenRule> checkMarkers(const Level& level) {
    NameList names("marker");
    return checkList(level.markers, "markers", maxMarkers, [&](const Marker& marker) -> Cause {
        if (Cause cause = names.add(marker.name)) return cause;
        if (level.grid.contains(marker.at)) return std::nullopt;
        return placeFault(level.grid, marker.at, "marker " + inQuotes(marker.name));
    });
}

std::optional<BrokenRule> checkLinks(const Level& level) {
    return checkList(level.links, "links", maxLinks, [&](const Link& link) -> Cause {
        if (Cause cause = placeFault(level.grid, link.from, "a link's start")) return cause;
        if (Cause cause = placeFault(level.grid, link.to, "a link's end")) return cause;
        for (const std::string& profile : link.profiles) {
            if (Cause cause = profileFault(level, profile, "a link")) return cause;
        }
        if (link.cost > 0 && link.cost <= maxLinkCost) return std::nullopt;
        return "a link's cost must be above 0 and at most 1000000";
    });
}

std::optional<BrokenRule> checkBarriers(const Level& level) {
    const Compass compass(level.grid.layout);
    return checkList(level.barriers, "barriers", maxBarriers, [&](const Barrier& barrier) -> Cause {
        for (const Cell side : {barrier.from, barrier.to}) {
            if (!level.grid.contains(side)) return placeFault(level.grid, side, "a barrier's side");
        }
        if (barrier.kind > Barrier::Kind::Ledge) return "a barrier's kind is unknown";
        if (compass.shareEdge(barrier.from, barrier.to)) return std::nullopt;
        return "a barrier lies between two cells that share an edge, and " + nameOf(barrier.from) +
               " and " + nameOf(barrier.to) + " do not";
    });
}

std::optional<BrokenRule> checkSearches(const Level& level) {
    NameList names("saved search");
    return checkList(level.searches, "searches", maxSearches,
                     [&](const SavedSearch& search) -> Cause {
                         if (Cause cause = names.add(search.name)) return cause;
                         const std::string owner = "search " + inQuotes(search.name);
                         for (const Cell end : {search.query.start, search.query.goal}) {
                             if (Cause cause = placeFault(level.grid, end, "an end of " + owner))
                                 return cause;
                         }
                         if (search.query.algorithm > Algorithm::Hierarchical ||
                             search.query.heuristic > Heuristic::Zero ||
                             search.query.tieBreak > TieBreak::Straightest)
                             return owner + " has an unknown setting";
                         if (!isWithin(search.query.weight, 1, maxWeight))
                             return owner + " needs a weight from 1 to 100";
                         if (search.query.maxExpansions > maxSavedExpansions)
                             return owner + " needs a limit from 0 to 999999999";
                         return profileFault(level, search.profile, owner);
                     });
}

} // namespace

Cause NameList::add(const std::string& name) {
    if (name.empty()) return "a " + kind_ + " needs a name";
    if (name.size() > maxNameBytes) return "a " + kind_ + "'s name is over 1000 bytes long";
    if (!isValidUtf8(name)) return "the " + kind_ + " name " + inQuotes(name) + " is not UTF-8";
    if (names_.insert(name).second) return std::nullopt;
    return "two " + kind_ + (kind_.ends_with("ch") ? "es" : "s") + " are named " + inQuotes(name);
}

Cause profileFault(const Level& level, const std::string& name, const std::string& owner) {
    if (name == defaultProfile || std::ranges::count(level.profiles, name, &Profile::name) > 0)
        return std::nullopt;
    return owner + " names the profile " + inQuotes(name) + ", which the level does not have";
}

namespace {

std::optional<BrokenRule> firstBrokenRule(const Level& level,
                                          std::span<const LevelObject> soundObjects) {
    if (Cause cause = gridFault(level.grid)) return BrokenRule{*cause, "grid"};
    if (level.cells.bounds() != level.grid.bounds()) {
        return BrokenRule{"the cells are not the size of the grid", "rows"};
    }
    if (level.heights.bounds() != level.grid.bounds())
        return BrokenRule{"the heights are not the size of the grid", "heights"};
    if (level.penalties.bounds() != level.grid.bounds())
        return BrokenRule{"the extra penalties are not the size of the grid", "extraPenalties"};
    if (!isWithin(level.wallCost.penalty, 0, maxPenalty) ||
        !isWithin(level.wallCost.reach, 1, maxRadius))
        return BrokenRule{
            "the cost near walls needs a penalty from 0 to 10000 and a reach from 1 to 16",
            "nearWalls"};
    for (const auto check :
         {checkTerrains, checkProfiles, checkMarkers, checkLinks, checkBarriers, checkSearches}) {
        if (auto broken = check(level)) return broken;
    }
    if (auto broken = checkObjects(level, soundObjects)) return broken;
    for (const auto check :
         {checkEvents, checkSight, checkVolume, checkPlay, checkShipping, checkImportLink}) {
        if (auto broken = check(level)) return broken;
    }
    return std::nullopt;
}

} // namespace

std::optional<BrokenRule> firstBrokenRule(const Level& level) {
    return firstBrokenRule(level, {});
}

std::optional<Error> faultAfterEdit(const Level& sound, const Level& edited) {
    const bool hasSameRules = sound.grid == edited.grid && sound.profiles == edited.profiles;
    const auto broken =
        firstBrokenRule(edited, hasSameRules ? sound.objects : std::span<const LevelObject>());
    return broken ? std::optional(Error{broken->cause}) : std::nullopt;
}

} // namespace waysmith
