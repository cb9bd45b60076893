// What an octree refuses to be built from.
#pragma once

#include <waysmith/volume/octree.hpp>

namespace waysmith {

inline constexpr double maxSceneCoordinate = 1e9;
inline constexpr std::size_t maxSceneShapes = 20'000'000;

/// False for NaN.
bool isInSceneRange(const Point3& point);
std::optional<Error> solidsFault(std::span<const Solid3> solids);
std::optional<Error> sceneFault(const VolumeScene& scene);
Error tooFine(double voxel);

} // namespace waysmith
