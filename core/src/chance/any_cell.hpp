// A random cell, for trying a map out.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/grid/grid.hpp>

namespace waysmith {

/// Each equally often, whether or not it can be entered.
inline Cell anyCell(const Grid& grid, Random& random) {
    const auto index = static_cast<int>(random.below(grid.cellCount()));
    return {index % grid.width, index / grid.width};
}

} // namespace waysmith
