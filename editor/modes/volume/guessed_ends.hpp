// Where a flight starts and ends until the level says.
#pragma once

#include <waysmith/volume/octree.hpp>

namespace waysmith::editor {

struct FlightEnds {
    Point3 start{};
    Point3 goal{};
};

/// In free space, towards two opposite corners of the scene.
FlightEnds endsInCorners(const VolumeScene& scene, const Octree& octree, int upAxis);

/// The same, but just over floors that a flight can join: the air under a mesh is free too. Nothing
/// if the mesh has no floor.
std::optional<FlightEnds> endsOverFloors(const VolumeScene& scene, const Octree& octree,
                                         int upAxis);

} // namespace waysmith::editor
