// The cells and the steps that a collision shape is in the way of.
#pragma once

#include <waysmith/grid/compass.hpp>
#include <waysmith/plugin/map_format.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

namespace waysmith {

/// Units walk from centre to centre, so only centres and the lines between them matter.
struct Cover {
    Shape cells{}; ///< Those whose centres are in the shape or on its edge.
    /// The steps between two other cells that cross it. Each is listed once.
    std::vector<std::pair<Cell, Direction>> steps{};
};

/// Within `area`, which may reach off the grid. It takes what it costs from `budget`, and gives up
/// when that falls below 0.
Cover coverOf(const SourceShape& shape, const Grid& grid, CellRect area, std::int64_t& budget);

} // namespace waysmith
