// Turning a path of cells into one that looks natural to walk.
#pragma once

#include <waysmith/level/cost_map.hpp>
#include <waysmith/search/path.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace waysmith {

/// Each stage works on the result of the one before.
enum class Smoothing : std::uint8_t {
    None,    ///< Every cell's centre.
    Corners, ///< Without the points that lie on a straight line.
    Pulled,  ///< Straight wherever that is no dearer.
    Spline,  ///< A Catmull-Rom curve, tightened where it would touch a wall or cost too much.
};

struct SmoothPath {
    std::vector<Waypoint> points{};
    double cost = 0; ///< Each line's length in each cell times that cell's cost, plus the links.
    /// The map no longer allows one of the steps. The points end at the last cell before it.
    bool isCut = false;
};

/// `cells` is a path that was found on this map. No stage enters a blocked cell, crosses a barrier
/// the wrong way, or costs more than `None`. Each keeps the profile's radius from every wall, or
/// else runs along the path's own steps.
SmoothPath smooth(const CostMap& given, std::span<const Cell> cells, Smoothing stage);

} // namespace waysmith
