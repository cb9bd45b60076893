// Which steps the grid's rules allow from each cell.
#pragma once

#include "level/cost_field.hpp"

namespace waysmith {

/// Fills `moves` for the cells from `first` rightwards, from the map's grid and factors alone.
void computeMoves(const CostView& map, Cell first, std::span<MoveMask> moves);

} // namespace waysmith
