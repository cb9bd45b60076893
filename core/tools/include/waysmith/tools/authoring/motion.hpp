// Shifts, flips and turns that take cells to cells, and keep a shape the same on any row of hexes.
#pragma once

#include <waysmith/grid/hex.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

namespace waysmith {

/// A turn is 90° on squares and 60° on hexes.
enum class Turn : std::uint8_t { None, FlipAcross, FlipDown, Clockwise, Anticlockwise };

/// Both have squares, pointy hexes or flat hexes.
bool hasLikeCells(const Grid& a, const Grid& b);

/// The cell nearest to the middle of a shape that is not empty: the same one on any row.
Cell middleCellOf(const Grid& grid, const Shape& shape);

/// Turns about `pivot` on one grid, and then puts that cell at `target` on another with like cells.
class Motion {
public:
    Motion(const Grid& from, Cell pivot, const Grid& to, Cell target, Turn turn = Turn::None);
    /// Keeps the middle of a shape that is not empty as near as can be to where it is.
    static Motion inPlace(const Grid& grid, const Shape& shape, Turn turn);

    [[nodiscard]] Cell operator()(Cell cell) const;
    [[nodiscard]] Point operator()(Point position) const;
    [[nodiscard]] double facing(double degrees) const;
    [[nodiscard]] bool mirrors() const { return mirrors_; }
    /// This, and after it another from this one's second grid.
    [[nodiscard]] Motion then(const Motion& next) const;
    /// Whether a cell's neighbour to the right stays so.
    [[nodiscard]] bool keepsRows() const;
    /// The block that holds where a shape goes. It may reach off the map.
    [[nodiscard]] CellRect reachOf(const Shape& shape) const;

private:
    [[nodiscard]] int turnsInCircle() const { return from_.isHex() ? 6 : 4; }
    [[nodiscard]] Point turned(Point offset) const;
    void findSteps();

    Grid from_;
    Grid to_;
    Cell pivot_;
    Cell target_;
    bool mirrors_;                 ///< Top to bottom, before turning.
    int turns_;                    ///< Clockwise, and less than a circle.
    std::array<Axial, 2> steps_{}; ///< What a step in q and one in r become.
};

} // namespace waysmith
