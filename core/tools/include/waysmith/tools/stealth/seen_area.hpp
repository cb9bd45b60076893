// Where a watcher would see a target, as outlines to draw.
#pragma once

#include <waysmith/geometry/figure.hpp>
#include <waysmith/sight/detection.hpp>

namespace waysmith {

/// The zones, each cut to where the target would be seen in it by daylight alone, in plain view.
std::array<Cone, 3> zonesThatSee(const Unit& watcher, double facing, Conditions conditions,
                                 const Unit& target, bool isTracking = false);

/// Whether those zones' outlines are the whole truth: no lamp, cover or slope is near, and no wall
/// whose top lies between the eye and the target.
bool hasPlainView(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                  bool isTracking = false);

/// For any other view: the loops round where `zone` or a nearer one sees the target within the
/// extent, by the odd-even rule. Points `step` apart are tested, so a thinner part may be missed.
std::vector<std::vector<Point>> sampledOutline(const SightMap& map, const Unit& watcher, Pose pose,
                                               const Unit& target, bool isTracking,
                                               Detection::Zone zone, Extent extent, double step);

} // namespace waysmith
