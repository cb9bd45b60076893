// `detect` for one watcher and one kind of target at many places.
//
// Two horizons settle most lines of sight without tracing them: nothing is seen beyond the walls
// that have no top, and nothing dims a line before the first thing that could.
#pragma once

#include "grid/shapes.hpp"
#include "sight/cones.hpp"
#include "sight/horizon.hpp"

#include <waysmith/sight/detection.hpp>

namespace waysmith {

/// The point of it that watchers look for.
Spot bodyOf(const Unit& target, Point at);

/// `detect`, which skips the line of sight if that `isKnownClear`.
Detection detect(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                 Point targetAt, bool isTracking, bool isKnownClear);

/// The zones, each cut to where the target would be seen in it by daylight alone, in plain view.
std::array<Cone, 3> zonesThatSee(const Unit& watcher, double facing, Conditions conditions,
                                 const Unit& target, bool isTracking = false);

/// Whether those zones' outlines are the whole truth: no lamp, cover or slope is near, and no wall
/// whose top lies between the eye and the target.
bool hasPlainView(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                  bool isTracking = false);

class WatchedArea {
public:
    /// All must outlive it.
    WatchedArea(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                bool isTracking = false);

    /// Nothing if the target would not be seen there.
    [[nodiscard]] std::optional<Detection::Zone> zoneThatSees(Point place) const;
    /// Those at whose centres it would be seen.
    [[nodiscard]] Shape watchedCells() const;

private:
    const SightMap& map_;
    const Unit& watcher_;
    Pose pose_;
    const Unit& target_;
    bool isTracking_;
    std::array<Cone, 3> zones_;
    Cone widest_; ///< A little more than the zones that face forwards.
    Wedge wedge_;
    Horizon walls_;
    std::optional<Horizon> anything_; ///< Nothing if it would be that of the walls.
    bool isInCover_;
    Extent reach_; ///< It holds every place where the target would be seen.
};

} // namespace waysmith
