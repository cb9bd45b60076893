// How much room there is round each cell's centre.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// Every passable cell has this much clearance.
inline constexpr double radiusThatAlwaysFits = 0.5;

/// The clearance that a radius needs. Distances are rounded, and an exact fit must pass.
constexpr double clearanceFor(double radius) {
    return radius - 1e-5;
}

/// From a point to the nearest point of a cell; 0 inside it.
double distanceToCell(const Grid& grid, Point point, Cell cell);

/// The two corners between cells that share an edge.
std::array<Point, 2> edgeBetween(const Grid& grid, Cell a, Cell b);

double distanceToEdge(const Grid& grid, Point point, Cell a, Cell b);

/// The largest radius that fits exactly the cells that this one fits, on any map of the layout.
double roundedRadius(const Grid& grid, double radius);

/// `clearance` is from a cell's centre to the wall.
int penaltyNearWall(const WallCost& cost, double clearance);

/// The distance from a cell's centre to the nearest blocked cell, thin wall or edge of the map.
class Clearance {
public:
    /// Distances stop at `reach`. The level must outlive this object.
    Clearance(const Level& level, const Profile& profile, double reach);
    /// With the cells that its props and doors cover already worked out.
    Clearance(const Level& level, const Profile& profile, double reach, Layer<bool> covered);

    /// How many cells away a change can matter.
    [[nodiscard]] int margin() const { return margin_; }
    /// Row by row; 0 for a blocked cell.
    [[nodiscard]] std::vector<float> in(CellRect area) const;

private:
    /// The distances from the cells round an obstacle to it, row by row.
    using Stamp = std::vector<float>;

    [[nodiscard]] std::vector<std::uint8_t> blockedIn(CellRect area) const;
    void press(const Stamp& stamp, Cell at, CellRect area, std::vector<float>& distances) const;

    const Level& level_;
    Layer<bool> covered_;
    float reach_;
    int margin_;
    std::array<bool, maxTerrains + 1> isBlocked_{};
    /// For each parity: of a whole cell, then of each of its edges.
    std::array<std::vector<Stamp>, 2> stamps_;
    std::vector<Barrier> walls_; ///< Sorted by row.
};

} // namespace waysmith
