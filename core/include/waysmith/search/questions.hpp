// What games ask of a map besides the path between two cells. Each honours the map's situation.
// Those that take a finder may use it for a search, which ends any that it had.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/search/path_finder.hpp>

#include <limits>

namespace waysmith {

/// Exact, across ledges and one-way links too. Where there are none, and no thin walls, it needs no
/// search.
bool canReach(PathFinder& finder, const CostMap& map, Cell from, Cell to);

/// The one whose centre is nearest to a position, and of those the first in reading order. Other
/// floors count only where the position's own has none.
std::optional<Cell> nearestPassable(const CostMap& map, Point place);
std::optional<Cell> nearestReachable(PathFinder& finder, const CostMap& map, Point place,
                                     Cell from);
/// Each cell that costs at most `budget` to reach, equally often.
std::optional<Cell> randomReachable(PathFinder& finder, const CostMap& map, Cell from,
                                    Random& random,
                                    double budget = std::numeric_limits<double>::infinity());

/// Goals for `PathFinder::beginNearest`. Those from which a unit could step onto the target, were
/// that open ground.
std::vector<Cell> cellsBeside(const CostMap& map, Cell target);
/// Those at which a unit has a cell within range of the target: straight on squares, and in steps
/// on hexes. For a clear shot, drop those that `SightMap::look` finds blocked.
std::vector<Cell> cellsInRange(const CostMap& map, Cell target, double range);

/// What it costs to walk straight between two positions, if a unit can, with its radius.
std::optional<double> straightLineCost(const CostMap& map, Point from, Point to);

/// What a path costs now. Nothing if it is empty, or can no longer be walked.
std::optional<double> pathCost(const CostMap& map, std::span<const Cell> cells);
/// Keeps a path's two ends as far as they can be walked, and finds the cheapest way between them.
/// That is quicker than a new search, but may be dearer. It is found just when a new one would be.
Path repairPath(PathFinder& finder, const CostMap& map, std::span<const Cell> cells);

} // namespace waysmith
