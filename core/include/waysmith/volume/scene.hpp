// The geometry that an octree is built round.
#pragma once

#include <waysmith/base/point3.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/spatial/shapes.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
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

inline constexpr double maxSceneCoordinate = 1e9;
inline constexpr std::size_t maxSceneShapes = 20'000'000;

/// False for NaN.
bool isInSceneRange(const Point3& point);
/// What an octree refuses to be built from.
std::optional<Error> solidsFault(std::span<const Solid3> solids);
std::optional<Error> sceneFault(const VolumeScene& scene);

} // namespace waysmith
