// Finding cells for agents to stand on.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/level/cost_map.hpp>

namespace waysmith {

/// The cells where a new agent would stand too close to a unit or a mover.
Layer<bool> cellsTaken(const Level& level);

/// The free cells that are the fewest steps from a place, the nearest first. Fewer if it is
/// cramped.
std::vector<Cell> freeCellsRound(const CostMap& map, Point place, std::size_t count,
                                 const Layer<bool>& taken);

/// From a cell that is too narrow to the nearest that fits, without crossing a wall and without the
/// first. Empty if the body would have to squeeze along for that, and not just step clear.
std::vector<Cell> wayOutOfNarrowCell(const CostView& map, Cell start);

/// The nearest cell that can be entered: within 32 cells, or at the end of a narrow cell's way out.
std::optional<Cell> openCellNear(const CostView& map, Point place);

/// The nearest other cell within 32 that can be entered, whatever lies between.
std::optional<Cell> openCellRound(const CostView& map, Point place);

} // namespace waysmith
