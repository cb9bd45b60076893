// The maps and the patrols that checks share. Each is made when it is first asked for.
#pragma once

#include "costs/built_cost_field.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/tools/replay/patrol_schedule.hpp>

namespace waysmith {

class CheckMaps {
public:
    enum class Doors : std::uint8_t { AsSaved, Open };

    /// Both must outlive it.
    CheckMaps(const Level& checked, const KeepGoing& goesOn) : level(checked), keepGoing(goesOn) {}

    CostMap of(const Profile& profile, Doors doors) {
        // Only a few are kept, as a large level's takes a hundred megabytes.
        constexpr std::size_t mostKept = 3;
        if (!hasDoorInTheWay(level)) doors = Doors::AsSaved;
        for (const Known& known : known_) {
            if (known.profile == profile && known.doors == doors) return known.map;
        }
        if (known_.size() == mostKept) known_.erase(known_.begin());
        const CostMap map = costMapOver(std::make_shared<BuiltCostField>(
            doors == Doors::Open ? withDoorsOpen(level) : level, profile));
        return known_.emplace_back(Known{profile, doors, map}).map;
    }

    const PatrolSchedule& schedule() {
        if (!schedule_)
            schedule_.emplace(
                level, [&](const Profile& profile) { return of(profile, Doors::AsSaved); },
                keepGoing);
        return *schedule_;
    }

    const Path& find(const CostMap& map, Cell from, Cell to) {
        finder_.begin(map, {from, to});
        return runWhile(finder_, keepGoing);
    }

    /// To whichever is the cheapest to reach.
    const Path& findAny(const CostMap& map, Cell from, std::span<const Cell> goals) {
        finder_.beginNearest(map, from, goals);
        return runWhile(finder_, keepGoing);
    }

    const Level& level;
    const KeepGoing& keepGoing;

private:
    struct Known {
        Profile profile;
        Doors doors;
        CostMap map;
    };

    std::vector<Known> known_;
    std::optional<PatrolSchedule> schedule_;
    PathFinder finder_;
};

void runBuiltInChecks(CheckMaps& maps, std::vector<CheckResult>& results);

} // namespace waysmith
