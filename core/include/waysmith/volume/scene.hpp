// The geometry that an octree is built round.
#pragma once

#include <waysmith/base/point3.hpp>
#include <waysmith/spatial/shapes.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace waysmith {

using Triangle = std::array<std::array<float, 3>, 3>;
/// A box or a ball, solid throughout.
using Solid3 = spatial::Shape<3>;

struct VolumeScene {
    /// The triangles from `first` up to the next part's have this material or object name.
    struct Part {
        std::string name{};
        std::size_t first = 0;
    };

    std::vector<Triangle> triangles{}; ///< Surfaces: what they enclose is free, but cut off.
    std::vector<Part> parts{};
    std::vector<Solid3> solids{};
    std::optional<Box3> limits{}; ///< If there are any, all beyond them is solid.
    double voxelSize = 0;         ///< One that suits the scene, or 0.
};

} // namespace waysmith
