// The range and the angle of a cone, measured alike for cells, points and drawn outlines.
#pragma once

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/hex.hpp>
#include <waysmith/sight/sight_map.hpp>

namespace waysmith {

/// Makes limits inclusive despite rounding.
inline constexpr double limitSlack = 1e-9;

/// A distance as ranges measure it: straight on squares, and in steps on hexes.
inline double reachOf(const Grid& grid, Point offset) {
    if (!grid.isHex()) return lengthOf(offset);
    const double along = std::abs(isFlatTop(grid.layout) ? offset.y : offset.x);
    const double lines = std::abs(isFlatTop(grid.layout) ? offset.x : offset.y) / hexPitch;
    return (std::max)(lines, along + lines / 2);
}

/// A block of cells that holds all within `range` of a cell. It may reach off the map.
inline CellRect cellsAround(Cell middle, double range) {
    return CellRect::of(middle).grown(static_cast<int>(range + limitSlack));
}

/// The directions of a cone.
class Wedge {
public:
    explicit Wedge(Cone cone)
        : isWhole_(cone.angle >= 360),
          heading_(isWhole_ ? Point{} : headingOf(cone.facing)),
          edge_(isWhole_ ? Point{} : headingOf(cone.angle / 2)) {}

    /// It holds its own tip.
    [[nodiscard]] bool holds(Point offset) const {
        const Point folded{dot(heading_, offset), std::abs(cross(heading_, offset))};
        const bool isBehindThinWedge = edge_.x > 0 && folded.x < -limitSlack;
        return isWhole_ || (cross(edge_, folded) <= limitSlack && !isBehindThinWedge);
    }

private:
    bool isWhole_;
    Point heading_;
    Point edge_;
};

} // namespace waysmith
