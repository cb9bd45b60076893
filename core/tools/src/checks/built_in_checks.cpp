#include "checks/check_maps.hpp"
#include "costs/built_cost_field.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <set>

namespace waysmith {
namespace {

/// Keeps the first few, and counts the rest.
class ProblemList {
public:
    /// `make` gives the problem.
    template <class Make>
    void add(const Make& make) {
        constexpr std::size_t mostListed = 20;
        if (problems_.size() < mostListed) {
            problems_.push_back(make());
        } else {
            ++unlisted_;
        }
    }

    CheckResult named(const std::string& name) && {
        if (unlisted_ > 0)
            problems_.push_back({"and " + std::to_string(unlisted_) + " more like these"});
        return {name, std::move(problems_)};
    }

private:
    std::vector<Problem> problems_;
    std::size_t unlisted_ = 0;
};

struct Island {
    Cell first{};
    std::size_t cells = 0;

    [[nodiscard]] std::string words() const {
        return std::to_string(cells) + (cells == 1 ? " cell" : " cells");
    }
};

/// One for each region, the largest first.
std::vector<Island> areasOf(const CostMap& map, const KeepGoing& keepGoing) {
    const CostView view = fieldOf(map).view();
    std::map<RegionId, std::size_t> places;
    std::vector<Island> areas;
    for (int y = 0; y < view.grid.height && keepGoing(); ++y) {
        std::optional<RegionId> latest;
        std::size_t place = 0;
        for (Cell cell{0, y}; cell.x < view.grid.width; ++cell.x) {
            if (view.factorAt(cell) <= 0) continue;
            if (const RegionId region = fieldOf(map).regionAt(cell); region != latest) {
                latest = region;
                place = places.try_emplace(region, areas.size()).first->second;
                if (place == areas.size()) areas.push_back({cell});
            }
            ++areas[place].cells;
        }
    }
    std::ranges::stable_sort(areas, std::greater(), &Island::cells);
    return areas;
}

/// Wherever any profile could stand or step, with the doors open.
CostMap anyonesMap(const Level& level) {
    Level open = withDoorsOpen(level);
    open.wallCost = {};
    for (Link& link : open.links)
        link.profiles.clear();
    Profile anyone{std::string(defaultProfile)};
    for (const Profile& profile : level.profiles) {
        for (const auto& [terrain, passage] : profile.overrides) {
            if (!passage.blocked) anyone.overrides[terrain] = passage;
        }
    }
    return costMapOver(std::make_shared<BuiltCostField>(open, anyone));
}

CheckResult findSealedFloor(const CostMap& anyones, const KeepGoing& keepGoing) {
    ProblemList problems;
    const std::vector<Island> areas = areasOf(anyones, keepGoing);
    for (std::size_t index = 1; index < areas.size(); ++index) {
        problems.add([&, &area = areas[index]] {
            return Problem{"floor at " + nameOf(area.first, anyones.grid()) +
                               " is sealed off from the rest (" + area.words() + ")",
                           area.first};
        });
    }
    return std::move(problems).named("No floor is sealed off");
}

CheckResult findObjectsInWalls(CheckMaps& maps, const CostMap& anyones) {
    const Level& level = maps.level;
    ProblemList problems;
    const auto test = [&](const CostMap& map, const std::string& what, Cell cell) {
        if (map.stepCost(cell)) return;
        problems.add([&] {
            return Problem{
                what + (map.isTooNarrow(cell) ? " has no room at " : " is on a blocked cell at ") +
                    nameOf(cell, level.grid),
                cell};
        });
    };
    for (const Marker& marker : level.markers)
        test(anyones, "marker " + inQuotes(marker.name), marker.at);
    std::map<std::string, std::vector<const LevelObject*>> byProfile;
    for (const LevelObject& object : level.objects) {
        if (const auto* unit = object.as<Unit>())
            byProfile[unit->patrol.profile].push_back(&object);
        if (const auto* spawn = object.as<Spawn>()) byProfile[spawn->profile].push_back(&object);
        if (object.as<Chest>() != nullptr || object.as<DoorKey>() != nullptr)
            test(anyones, inQuotes(labelOf(object)), level.grid.cellAt(object.at));
    }
    for (const auto& [name, objects] : byProfile) {
        if (!maps.keepGoing()) break;
        const CostMap map = maps.of(*profileOrDefault(level, name), CheckMaps::Doors::Open);
        for (const LevelObject* object : objects)
            test(map, inQuotes(labelOf(*object)), level.grid.cellAt(object->at));
    }
    return std::move(problems).named("Nothing stands in a wall");
}

CheckResult findBrokenPatrols(CheckMaps& maps) {
    ProblemList problems;
    for (const LevelObject& object : maps.level.objects) {
        const PatrolPlan* plan = maps.schedule().planOf(object.id);
        if (plan == nullptr) continue;
        const std::vector<PatrolStop>& stops = object.as<Unit>()->patrol.stops;
        for (const std::size_t stop : plan->unreachable()) {
            problems.add([&] {
                const bool isHome = stop >= stops.size();
                const Cell at = isHome ? maps.level.grid.cellAt(object.at) : stops[stop].at;
                return Problem{inQuotes(labelOf(object)) +
                                   (isHome ? " cannot get home to "
                                           : " cannot reach stop " + std::to_string(stop + 1) +
                                                 " of its patrol at ") +
                                   nameOf(at, maps.level.grid),
                               at};
            });
        }
    }
    return std::move(problems).named("Every patrol can be walked");
}

/// The middle of the first stretch without room, on the way home that has the fewest such cells.
/// The shortest way will not do, as it hugs walls long before it comes to the gap.
Cell gapOutOf(CheckMaps& maps, const CostMap& wide, const CostMap& thin, Cell start, Cell home) {
    const auto hasRoom = [wide](Cell cell) { return fieldOf(wide).view().factorAt(cell) > 0; };
    const CostMap priced = thin.with({.price = [hasRoom](Cell cell) {
        return std::optional<int>(hasRoom(cell) ? 0 : maxFactor);
    }});
    const std::vector<Cell>& way = maps.find(priced, start, home).cells;
    const auto first = std::find_if(way.rbegin(), way.rend(), [&](Cell cell) {
                           return wide.inSameRegion(cell, start);
                       }).base();
    if (first == way.end()) return start;
    return first[(std::find_if(first, way.end(), hasRoom) - first) / 2];
}

void addNarrowGaps(CheckMaps& maps, const Profile& profile, ProblemList& problems) {
    Profile point = profile;
    point.radius = 0;
    const CostMap wide = maps.of(profile, CheckMaps::Doors::Open);
    const CostMap thin = maps.of(point, CheckMaps::Doors::Open);
    std::map<RegionId, Cell> mainlands;
    for (const Island& area : areasOf(wide, maps.keepGoing)) {
        const auto [mainland, isNew] =
            mainlands.try_emplace(fieldOf(thin).regionAt(area.first), area.first);
        if (isNew) continue;
        problems.add([&, home = mainland->second] {
            const Cell gap = gapOutOf(maps, wide, thin, area.first, home);
            return Problem{"the gap at " + nameOf(gap, maps.level.grid) + " is too narrow for " +
                               inQuotes(profile.name) + ", which shuts it out of " + area.words(),
                           gap};
        });
    }
}

CheckResult findNarrowGaps(CheckMaps& maps) {
    ProblemList problems;
    for (const Profile& profile : maps.level.profiles) {
        if (profile.radius > 0.5 && maps.keepGoing()) addNarrowGaps(maps, profile, problems);
    }
    return std::move(problems).named("No gap is too narrow");
}

std::string whyShut(const LevelObject& door, const Level& level) {
    const std::string& key = door.as<Door>()->key;
    if (key.empty()) return inQuotes(labelOf(door)) + " is shut, and has no cost to open";
    const bool isOnMap = std::ranges::any_of(level.objects, [&](const LevelObject& object) {
        const auto* own = object.as<DoorKey>();
        return own != nullptr && equalsIgnoringCase(own->key, key);
    });
    return inQuotes(labelOf(door)) + " is locked, and its key, " + inQuotes(key) +
           (isOnMap ? ", is out of reach" : ", lies nowhere");
}

Level withEventsDoorsOpen(Level level) {
    std::set<ObjectId> opened;
    for (const SightEvent& event : level.events) {
        if (event.kind == SightEvent::Kind::Door && event.open) opened.insert(event.object);
    }
    for (LevelObject& object : level.objects) {
        if (auto* door = std::get_if<Door>(&object.body))
            door->open = door->open || opened.contains(object.id);
    }
    return level;
}

/// With every key that there is a path to, whether or not there is a way back from it.
bool mayReachWithKeys(const Level& level, Profile profile, Cell start, std::span<const Cell> goals,
                      const KeepGoing& keepGoing) {
    PathFinder finder;
    for (std::size_t held = SIZE_MAX;
         std::exchange(held, profile.keys.size()) != profile.keys.size();) {
        const CostMap map = costMapOver(std::make_shared<BuiltCostField>(level, profile));
        const auto reaches = [&](std::span<const Cell> ends) {
            finder.beginNearest(map, start, ends);
            return runWhile(finder, keepGoing).found();
        };
        if (reaches(goals)) return true;
        for (const LevelObject& object : level.objects) {
            const auto* key = object.as<DoorKey>();
            if (key != nullptr && !findName(profile.keys, key->key) &&
                reaches(std::array{level.grid.cellAt(object.at)}))
                profile.keys.push_back(key->key);
        }
    }
    return false;
}

/// None if the player can get there, fetching keys on the way.
std::vector<Problem> problemsOnWayToGoal(CheckMaps& maps, const LevelObject& player,
                                         std::span<const Cell> goals) {
    const Level level = withEventsDoorsOpen(maps.level);
    const WatchMap unwatched{Layer<std::uint16_t>(level.grid.width, level.grid.height, 0)};
    const Profile profile = *profileOrDefault(level, player.as<Unit>()->patrol.profile);
    const Cell start = level.grid.cellAt(player.at);
    // The plan takes keys in one order only, so its failure alone proves nothing.
    if (mayReachWithKeys(level, profile, start, goals, maps.keepGoing)) return {};
    const Intrusion way = Intrusion::plan(level, profile, start, goals, unwatched, maps.keepGoing);
    const std::string fails = inQuotes(labelOf(player)) + " cannot reach the goal";
    if (way.shutDoors.empty()) return {Problem{fails + ", even with every door open", goals[0]}};
    std::vector<Problem> problems;
    for (const ObjectId id : way.shutDoors) {
        const LevelObject& door = *level.findObject(id);
        problems.push_back({fails + ": " + whyShut(door, level), level.grid.cellAt(door.at)});
    }
    return problems;
}

/// Nothing unless the level has a player and a goal area. Any one player can win it.
std::optional<CheckResult> findUnreachableGoal(CheckMaps& maps) {
    std::vector<Cell> goals;
    for (const LevelObject& object : maps.level.objects) {
        if (const auto* area = object.as<Area>(); area != nullptr && area->isGoal)
            std::ranges::copy(cellsOfArea(object, maps.level.grid), std::back_inserter(goals));
    }
    std::optional<CheckResult> result;
    for (const LevelObject& object : maps.level.objects) {
        if (goals.empty() || kindOf(object) != ObjectKind::Player || !maps.keepGoing()) continue;
        std::vector<Problem> problems = problemsOnWayToGoal(maps, object, goals);
        if (!result || problems.empty())
            result = CheckResult{"A player can reach the goal", std::move(problems)};
        if (result->problems.empty()) break;
    }
    return result;
}

} // namespace

void runBuiltInChecks(CheckMaps& maps, std::vector<CheckResult>& results) {
    const BuiltInChecks& wanted = maps.level.builtInChecks;
    // First, as a misspelt key may be the cause of the rest. Only a file can have any.
    CheckResult keys{"Every key is known"};
    for (std::string& report : unknownKeyReports(maps.level))
        keys.problems.push_back({std::move(report)});
    if (!keys.problems.empty()) results.push_back(std::move(keys));
    if (wanted.sealedFloor || wanted.objectsInWalls) {
        const CostMap anyones = anyonesMap(maps.level);
        if (wanted.sealedFloor) results.push_back(findSealedFloor(anyones, maps.keepGoing));
        if (wanted.objectsInWalls) results.push_back(findObjectsInWalls(maps, anyones));
    }
    if (wanted.brokenPatrols && maps.keepGoing()) results.push_back(findBrokenPatrols(maps));
    if (wanted.narrowGaps) results.push_back(findNarrowGaps(maps));
    if (auto goal = findUnreachableGoal(maps)) results.push_back(*std::move(goal));
}

} // namespace waysmith
