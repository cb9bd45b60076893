// Turning a level into the bytes of a `.wsnav` file.
#pragma once

#include <waysmith/base/executor.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/volume/octree.hpp>

#include <cstddef>
#include <vector>

namespace waysmith {

/// A baked file ends with a checksum of all before it.
inline constexpr std::size_t checksumBytes = 8;

/// Holds every profile, and the octree if there is one. The same level always gives the same bytes.
Result<std::vector<std::byte>> bake(const Level& level, const Octree* octree = nullptr,
                                    const WorkOptions& options = {});
/// A file that holds only the octree.
Result<std::vector<std::byte>> bake(const Octree& octree);

} // namespace waysmith
