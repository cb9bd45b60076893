// Why a path goes the way it does: what it pays for, and what another way would cost.
#pragma once

#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith {

struct CostShare {
    std::optional<TerrainId> terrain{}; ///< Nothing for links.
    int steps = 0;
    double cost = 0;
};

/// Dearest first, adding up to the cost of stepping along the cells. `map` is the level's.
std::vector<CostShare> costByTerrain(const Level& level, const CostMap& map,
                                     std::span<const Cell> cells);

/// A finished flow field's costs in reading order, with links at exactly their stated cost, which
/// the search has to round. Infinite where there is no path.
std::vector<double> flowCosts(const PathFinder& flow, const CostMap& map);

/// A search to `via` joined to one from there, within one limit. If either fails, so does the
/// whole, with its outcome.
Path pathVia(PathSearch& search, const CostMap& map, const Query& query, Cell via,
             const KeepGoing& keepGoing);

} // namespace waysmith
