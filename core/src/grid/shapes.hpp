// The cells that a brush, a line, a rectangle or an ellipse covers, on squares and hexes.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <cstdint>
#include <vector>

namespace waysmith {

/// The cells of row `y` from `left` up to, but not including, `right`.
struct Span {
    int y = 0;
    int left = 0;
    int right = 0;

    friend bool operator==(Span, Span) = default;
};

/// Spans inside the grid, in reading order, none touching another.
using Shape = std::vector<Span>;

/// Clips, sorts and joins loose spans.
Shape tidied(const Grid& grid, std::vector<Span> spans);

enum class ShapeStyle : std::uint8_t { Filled, Outline };

/// A disc `size` cells across on squares, and a hexagon `size` cells a side on hexes.
Shape brushShape(const Grid& grid, Cell middle, int size);

/// The brush dragged in a straight line. Nothing can step through it, even diagonally.
Shape strokeShape(const Grid& grid, Cell from, Cell to, int size);

/// Both fill the block with the two cells at opposite corners. Nothing steps through an outline.
Shape rectangleShape(const Grid& grid, Cell a, Cell b, ShapeStyle style);
Shape ellipseShape(const Grid& grid, Cell a, Cell b, ShapeStyle style);

bool covers(const Shape& shape, Cell cell);

} // namespace waysmith
