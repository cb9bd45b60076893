// The shape of a map: its size, whether cells are squares or hexes, and where each one lies.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace waysmith {

/// OddR and EvenR are pointy-top hexes whose odd or even rows shift right.
/// OddQ and EvenQ are flat-top hexes whose odd or even columns shift down.
enum class Layout : std::uint8_t { Square, OddR, EvenR, OddQ, EvenQ };

/// When a diagonal step between squares is allowed.
enum class Diagonals : std::uint8_t {
    NoCorners, ///< Both side cells are passable.
    OneCorner, ///< At least one side cell is passable.
    Always,
    Never,
};

inline constexpr int maxGridSide = 16'384;
inline constexpr std::size_t maxGridCells = 100'000'000;

/// Positions are in cells: the bounding box starts at 0,0 and neighbouring centres are 1 apart.
/// The geometry continues past the edges, so results may lie off the map: test with `contains`.
struct Grid {
    int width = 0;
    int height = 0;
    Layout layout = Layout::Square;
    Diagonals diagonals = Diagonals::NoCorners; ///< Ignored on hexes.
    double cellSize = 1;                        ///< World units between neighbouring centres.

    [[nodiscard]] bool isHex() const { return layout != Layout::Square; }
    [[nodiscard]] CellRect bounds() const { return {0, 0, width, height}; }
    [[nodiscard]] bool contains(Cell cell) const { return bounds().contains(cell); }
    [[nodiscard]] std::size_t cellCount() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }

    /// The cells one step away on open ground: 6 on hexes, 8 on squares, 4 without diagonals.
    [[nodiscard]] std::vector<Cell> neighbours(Cell cell) const;
    /// The fewest steps between two cells on open ground.
    [[nodiscard]] int distance(Cell from, Cell to) const;
    /// The cells exactly `radius` steps away, in order round the ring. None past 32,768 steps.
    [[nodiscard]] std::vector<Cell> ring(Cell middle, int radius) const;
    /// The straightest chain of neighbours between two cells, both included. Likewise none.
    [[nodiscard]] std::vector<Cell> line(Cell from, Cell to) const;

    [[nodiscard]] Point centre(Cell cell) const;
    /// The cell with the nearest centre.
    [[nodiscard]] Cell cellAt(Point position) const;
    /// A cell's 4 or 6 corners, clockwise on the screen.
    [[nodiscard]] std::vector<Point> corners(Cell cell) const;
    /// The far corner of the bounding box.
    [[nodiscard]] Point extent() const;

    /// `centre` and `cellAt` in world units.
    [[nodiscard]] Point toWorld(Cell cell) const;
    [[nodiscard]] Cell fromWorld(Point position) const;

    friend bool operator==(const Grid&, const Grid&) = default;
};

} // namespace waysmith
