// Turning a level into the bytes of a `.wsnav` file.
#pragma once

#include <waysmith/base/executor.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/volume/octree.hpp>

#include <cstddef>
#include <vector>

namespace waysmith {

struct BakeOptions {
    Executor* executor = nullptr;
    /// Is told the share that is done, on any thread but never on two at once. If it returns false,
    /// the bake ends with an error.
    std::function<bool(double)> progress{};
};

/// Holds every profile, and the octree if there is one. The same level always gives the same bytes.
Result<std::vector<std::byte>> bake(const Level& level, const Octree* octree = nullptr,
                                    const BakeOptions& options = {});
Result<std::vector<std::byte>> bake(const Octree& octree);

} // namespace waysmith
