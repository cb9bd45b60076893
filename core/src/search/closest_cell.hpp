// Where to go when the goal cannot be reached.
#pragma once

#include "search/strategy.hpp"

namespace waysmith {

/// The cell of the start's region that is nearest to the goal, then nearest to the start.
Cell closestInRegion(const CostField& field, Cell start, Cell goal);

/// The closed node that is nearest to the goal, then cheapest. At least one must be closed.
NodeId closestClosed(const SearchState& state, Cell goal);

} // namespace waysmith
