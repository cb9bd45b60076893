// A map's moves: by its diagonal rule, and past its thin walls and ledges.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/level/level.hpp>

namespace waysmith {

/// Fills `moves` for the cells from `first` rightwards, from the map's grid and factors alone.
void computeMoves(const CostView& map, Cell first, std::span<MoveMask> moves);

/// Of the places in an area, for a unit of a size. Sorted, one for each place that has any.
std::vector<ShutEdges> shutEdgesIn(const Level& level, CellRect area, int size);

/// Whether straight steps lead round a diagonal, through both or one of its side cells as the rule
/// says. So it never slips through a thin wall.
bool hasWayRound(const CostView& map, Cell from, Direction diagonal);

/// Clears the moves from cells in `area` that barriers forbid. `moves` is the whole map's.
void applyShutEdges(const CostView& map, CellRect area, std::span<MoveMask> moves);

/// Likewise, those that rise or fall too far.
void applyClimbLimits(const CostView& map, CellRect area, std::span<MoveMask> moves);

} // namespace waysmith
