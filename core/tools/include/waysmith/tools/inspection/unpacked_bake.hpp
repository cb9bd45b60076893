// The level to show for a baked file.
#pragma once

#include <waysmith/bake/navigation.hpp>

namespace waysmith {

struct UnpackedBake {
    Level level;
    /// The first bakes of format 1 hold only costs, so they get a terrain for each set of costs.
    bool hasMadeUpTerrains = false;
};

/// Refuses a file that holds only an octree.
Result<UnpackedBake> unpack(const Navigation& bake);

/// With the bake's speed-up. The profile is one of the unpacked level's.
inline CostMap bakedMapOf(const Navigation& bake, const Profile& profile) {
    return *bake.costMap(profile.name);
}

} // namespace waysmith
