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

using BakedBytes = std::shared_ptr<const std::vector<std::byte>>;

/// Checks all that a search trusts, because a correct checksum does not prove an honest file.
/// `profile` points into `bytes`, which the map keeps alive.
Result<CostMap> bakedCostMap(const BakedBytes& bytes, const Grid& grid,
                             const wsnav::Profile& profile);

} // namespace waysmith
