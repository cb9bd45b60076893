// The shape of a map: its size, whether cells are squares or hexes, and where each one lies.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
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

inline constexpr int maxFloors = 64;

/// How the floors of a map lie side by side in its one grid, with a gap off the map between them.
struct FloorTiling {
    int count = 1;
    int columns = 1;
    Cell size{};  ///< Of each. Like the pitch, it is not set for a single floor.
    Cell pitch{}; ///< From one's top left cell to the next one's.

    friend bool operator==(const FloorTiling&, const FloorTiling&) = default;
};

/// Positions are in cells: the bounding box starts at 0,0 and neighbouring centres are 1 apart.
/// The geometry continues past the edges, so results may lie off the map: test with `contains`.
struct Grid {
    int width = 0;
    int height = 0;
    Layout layout = Layout::Square;
    Diagonals diagonals = Diagonals::NoCorners; ///< Ignored on hexes.
    double cellSize = 1;                        ///< World units between neighbouring centres.

    /// With several floors, the width and the height span them all, and a cell or a position says
    /// its floor by where it lies. Floor 0 is at the top left, so there it is its own x and y.
    FloorTiling floors{};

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

    [[nodiscard]] bool hasFloors() const { return floors.count > 1; }
    [[nodiscard]] Grid oneFloor() const;
    /// That many floors, each the size of one of this grid's.
    [[nodiscard]] Grid withFloors(int count) const;
    [[nodiscard]] CellRect floorBounds(int floor) const;
    /// Nothing if the map has no such x, y or floor.
    [[nodiscard]] std::optional<Cell> cellOn(Cell place, int floor) const;
    /// False off the map, and in the gap between floors.
    [[nodiscard]] bool isOnAFloor(Cell cell) const {
        return hasFloors() ? floorBounds(floorOf(cell)).contains(cell) : contains(cell);
    }
    /// For one that is on no floor, these give the nearest.
    [[nodiscard]] int floorOf(Cell cell) const;
    [[nodiscard]] int floorAt(Point position) const {
        return hasFloors() ? floorOf(cellAt(position)) : 0;
    }
    /// What lies straight above or below it on a floor. On floor 0, that is its x and y.
    [[nodiscard]] Cell onFloor(Cell cell, int floor) const;
    [[nodiscard]] Point pointOnFloor(Point position, int floor) const {
        return hasFloors() ? movedBetween(position, floorAt(position), floor) : position;
    }
    /// The same for a position that is known to belong to one floor, though it may lie far off it.
    [[nodiscard]] Point movedBetween(Point position, int from, int to) const;
    /// From one position to another as seen from above, whatever their floors.
    [[nodiscard]] Point offsetBetween(Point from, Point to) const {
        to = pointOnFloor(to, floorAt(from));
        return {to.x - from.x, to.y - from.y};
    }

    friend bool operator==(const Grid&, const Grid&) = default;
};

} // namespace waysmith
