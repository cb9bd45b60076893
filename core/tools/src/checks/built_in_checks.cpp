#include "checks/check_maps.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/checks/checks.hpp>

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
            // The gap is where the way out leaves the area for the last time.
            const std::vector<Cell>& way = maps.find(thin, area.first, home).cells;
            const auto last = std::find_if(way.rbegin(), way.rend(), [&](Cell cell) {
                return wide.inSameRegion(cell, area.first);
            });
            const Cell gap = last != way.rend() ? *last.base() : area.first;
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
}

} // namespace waysmith
