// A level as a 3D scene, and the octree that its settings ask for.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/volume/octree.hpp>

namespace waysmith {

/// The painted level, raised by its floors, heights, walls, thin walls, props and closed doors. On
/// hexes, its last part fences the map's ragged edge, and is not for drawing.
Result<VolumeScene> raisedScene(const Level& level);
/// `factor` is above 0.
VolumeScene scaledBy(VolumeScene scene, double factor);

Solid3 solidOf(const Obstacle& obstacle);
std::vector<Solid3> obstaclesOf(const Level& level);
/// Its root holds the obstacles and the ends of the flight too.
OctreeSettings octreeSettingsOf(const Level& level);
/// With the obstacles.
Result<Octree> octreeOf(const Level& level, const VolumeScene& scene,
                        const WorkOptions& options = {});

/// Appends triangles for a box's faces, or for a ball's rough outline.
void addSurface(const Solid3& solid, std::vector<Triangle>& triangles);
/// Its triangles, then those of its solids.
std::vector<Triangle> surfaceOf(const VolumeScene& scene);

} // namespace waysmith
