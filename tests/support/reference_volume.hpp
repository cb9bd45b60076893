// Slow, plain answers about 3D scenes, and random scenes to ask them about.
#pragma once

#include "support/levels.hpp"

#include <waysmith/volume/flight.hpp>

namespace waysmith::test {

double realBetween(Dice& dice, double lowest, double highest);
Point3 pointIn(Dice& dice, const Box3& box);
Solid3 randomSolid(Dice& dice, const Box3& box, double largest);
/// Triangles large, small and degenerate, with a few solids, about `middle`. Some have limits.
VolumeScene randomScene(Dice& dice, const Point3& middle);

/// The least distance from a path to the scene's geometry and limits.
double clearanceOf(const VolumeScene& scene, std::span<const Point3> points);

/// Each returns the first fault that it finds, or nothing. All but the first look at every voxel.
std::string flightFault(const VolumeScene& scene, const Octree& octree, const FlightQuery& query,
                        const Flight& flight);
std::string occupancyFault(const VolumeScene& scene, const Octree& octree);
std::string linkFault(const Octree& octree, int lowestLevel);
std::string regionFault(const Octree& octree);
/// Of rays and nearest free points.
std::string lookupFault(const Octree& octree, Dice& dice);

} // namespace waysmith::test
