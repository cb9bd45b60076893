// `detect` for one watcher and one kind of target at many places.
//
// Two horizons settle most lines of sight without tracing them: nothing is seen beyond the walls
// that have no top, and nothing dims a line before the first thing that could.
#pragma once

#include "sight/horizon.hpp"
#include "sight/scoring.hpp"

#include <waysmith/sight/cones.hpp>
#include <waysmith/tools/authoring/shapes.hpp>
#include <waysmith/tools/stealth/seen_area.hpp>

namespace waysmith {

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
