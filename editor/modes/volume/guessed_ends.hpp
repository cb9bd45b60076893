// Where a flight starts and ends until the user moves its ends.
#pragma once

#include <waysmith/volume/octree.hpp>

namespace waysmith::editor {

struct FlightEnds {
    Point3 start{};
    Point3 goal{};
};

/// A little above a place on the ground, and under any roof over it. Failing that, the nearest free
/// point.
Point3 hoverOver(const Point3& ground, const Octree& octree, int upAxis);

/// In free space, towards two opposite corners of the scene.
FlightEnds endsInCorners(const VolumeScene& scene, const Octree& octree, int upAxis);

/// The same, but just over floors that a flight can join: the air under a mesh is free too. Nothing
/// if the mesh has no floor.
std::optional<FlightEnds> endsOverFloors(const VolumeScene& scene, const Octree& octree,
                                         int upAxis);

} // namespace waysmith::editor
