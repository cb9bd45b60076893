// The running world of a level that is being edited, repaired from one version to the next.
#pragma once

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith {

/// Each level must have no fault. It may be of any size.
class EditedWorld {
public:
    /// With the doors and the weather as the level has them.
    LiveNavigation& follow(const Level& level);
    /// As of the last call.
    [[nodiscard]] LiveNavigation& current() { return *world_; }

    /// With no speed-up. It keeps one profile's map at a time. The default serves for one that the
    /// level lacks.
    CostMap costMap(const Level& level, const std::string& profile);
    /// With the speed-up that a bake would have. An error if `keepGoing` says no; the next call
    /// then goes on with what it can of the work.
    Result<CostMap> bakedCostMap(const Level& level, const std::string& profile,
                                 const KeepGoing& keepGoing);

private:
    const std::string& followFor(const Level& level, const std::string& profile);

    std::optional<LiveNavigation> world_;
    std::string profile_;
};

} // namespace waysmith
