// The outline of any region that can be tested point by point.
#pragma once

#include <waysmith/geometry/figure.hpp>

#include <functional>

namespace waysmith {

/// Loops that enclose the region by the odd-even rule, within the extent. Points `step` apart are
/// tested, so a thinner part may be missed; the corners lie within `step` / 32 of the true outline.
std::vector<std::vector<Point>> boundaryOf(const std::function<bool(Point)>& holds, Extent extent,
                                           double step);

} // namespace waysmith
