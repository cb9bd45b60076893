// One profile of a baked file as a cost map, read in place.
#pragma once

#include <waysmith/level/cost_map.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace waysmith {

namespace wsnav {
struct Profile;
}

/// Keeps a file's bytes alive. Null if they are the game's own.
using BakedBytes = std::shared_ptr<const void>;

/// Checks all that a search trusts, because a correct checksum does not prove an honest file.
/// `profile` points into `bytes`, which the map keeps alive.
Result<CostMap> bakedCostMap(const BakedBytes& bytes, const Grid& grid,
                             const wsnav::Profile& profile, double radius);

} // namespace waysmith
