// How much room there is round each cell's centre.
#pragma once

#include <waysmith/level/joins.hpp>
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

/// A level's thin walls, and the joins that lead through some of them.
struct ThinWalls {
    ThinWalls() = default;
    explicit ThinWalls(const Level& level);

    /// The cell that a body reaches into across an edge, which may be on another floor. Nothing at
    /// a thin wall.
    [[nodiscard]] std::optional<Cell> beyond(const Compass& compass, Cell cell,
                                             Direction edge) const;

    std::vector<Barrier> all; ///< Sorted by the row of `from`.
    JoinTable joins;
};

/// Measures from cells' centres to the nearest blocked cell, thin wall or edge of the map.
class ClearanceGauge {
public:
    /// Distances stop at `reach`.
    ClearanceGauge(const Level& level, const Profile& profile, double reach);

    /// How many cells away a change can matter.
    [[nodiscard]] int margin() const { return margin_; }
    /// Row by row; 0 for a blocked cell. `covered` holds the cells under props and doors.
    [[nodiscard]] std::vector<float> in(CellRect area, const Level& level,
                                        const Layer<bool>& covered, const ThinWalls& walls) const;

private:
    /// The distances from the cells round an obstacle to it, row by row.
    using Stamp = std::vector<float>;

    [[nodiscard]] std::vector<std::uint8_t> blockedIn(CellRect area, const Level& level,
                                                      const Layer<bool>& covered) const;
    /// Near a join, the room round a cell is partly on another floor.
    [[nodiscard]] float acrossJoins(Cell middle, const Level& level, const Layer<bool>& covered,
                                    const ThinWalls& walls) const;
    void press(const Stamp& stamp, Cell at, CellRect area, std::vector<float>& distances) const;

    float reach_;
    int margin_;
    std::array<bool, maxTerrains + 1> isBlocked_{};
    /// For each parity: of a whole cell, then of each of its edges.
    std::array<std::vector<Stamp>, 2> stamps_;
};

/// The same for one level as it is, which must outlive it.
class Clearance {
public:
    Clearance(const Level& level, const Profile& profile, double reach);

    [[nodiscard]] int margin() const { return gauge_.margin(); }
    [[nodiscard]] std::vector<float> in(CellRect area) const {
        return gauge_.in(area, level_, covered_, walls_);
    }

private:
    const Level& level_;
    ClearanceGauge gauge_;
    Layer<bool> covered_;
    ThinWalls walls_;
};

} // namespace waysmith
