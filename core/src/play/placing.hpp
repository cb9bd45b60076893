// Finding cells for agents to stand on.
#pragma once

#include "level/cost_field.hpp"

#include <waysmith/chance/random.hpp>
#include <waysmith/level/cost_map.hpp>

namespace waysmith {

/// A body cannot graze a wall's corner, or slip between two that touch.
constexpr Diagonals walkableDiagonals(Diagonals rule) {
    return rule == Diagonals::Never ? rule : Diagonals::NoCorners;
}

/// The cells where a new agent would stand too close to a unit or a mover.
Layer<bool> cellsTaken(const Level& level);

/// The free cells that are the fewest steps from a place, the nearest first. Fewer if it is
/// cramped.
std::vector<Cell> freeCellsRound(const CostMap& map, Point place, std::size_t count,
                                 const Layer<bool>& taken);

/// Distinct random cells from which the goal can be reached; the goal itself only if all are
/// needed.
Result<std::vector<Cell>> randomStarts(const CostMap& map, Cell goal, std::size_t count,
                                       Random& random, const Layer<bool>& taken);

/// The nearest cell that can be entered, if there is one within 32 cells.
std::optional<Cell> openCellNear(const CostView& map, Point place);

} // namespace waysmith
