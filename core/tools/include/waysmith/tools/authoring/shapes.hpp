// Sets of cells: those that a brush, a line or a lasso covers, and joining and cutting them.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <cstdint>
#include <span>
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

Shape blockShape(CellRect block);
Shape unionOf(const Shape& a, const Shape& b);
Shape overlapOf(const Shape& a, const Shape& b);
Shape without(const Shape& a, const Shape& b);

/// The cells whose centres a loop winds round an odd number of times.
Shape lassoShape(const Grid& grid, std::span<const Point> loop);

CellRect boundsOf(const Shape& shape);
std::size_t cellCountOf(const Shape& shape);

} // namespace waysmith
