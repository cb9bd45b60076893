// Shapes as sets of cells: joining, cutting, and drawing round them.
#pragma once

#include "grid/shapes.hpp"

#include <span>

namespace waysmith {

Shape blockShape(CellRect block);
Shape unionOf(const Shape& a, const Shape& b);
Shape overlapOf(const Shape& a, const Shape& b);
Shape without(const Shape& a, const Shape& b);

/// The cells whose centres a loop winds round an odd number of times.
Shape lassoShape(const Grid& grid, std::span<const Point> loop);

CellRect boundsOf(const Shape& shape);
std::size_t cellCountOf(const Shape& shape);

} // namespace waysmith
