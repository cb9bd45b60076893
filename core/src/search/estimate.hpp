// A search's h: a distance on open ground, priced as the map's cheapest terrain.
#pragma once

#include "search/cost.hpp"

#include <waysmith/level/query.hpp>
#include <waysmith/search/observer.hpp>

#include <cstdlib>

namespace waysmith {

/// With `Heuristic::Auto` and no weight, it never overestimates and never drops by more than a step
/// costs, so no cell is expanded twice.
class Estimate {
public:
    /// Zero everywhere, which makes the search Dijkstra's.
    Estimate() = default;
    Estimate(const CostField& field, Cell goal, Heuristic kind = Heuristic::Auto, double weight = 1,
             Sweep sweep = Sweep::Forward);

    [[nodiscard]] Cost at(Cell cell) const;
    /// The same as `at`, but only for `Auto` and `Zero` with no weight.
    [[nodiscard]] Cost onSquares(Cell cell) const {
        return std::min(squareWalk(cell - goal_), ceiling_);
    }
    [[nodiscard]] Cost onHexes(Cell cell) const {
        return std::min(hexWalk(grid_.layout, cell, goal_), ceiling_);
    }

private:
    [[nodiscard]] Cost squareWalk(Cell gap) const {
        const int across = std::abs(gap.x);
        const int down = std::abs(gap.y);
        return perStep_ * std::max(across, down) + perDiagonal_ * std::min(across, down);
    }
    [[nodiscard]] Cost hexWalk(Layout layout, Cell a, Cell b) const {
        return perStep_ * hexDistance(toAxial(layout, a), toAxial(layout, b));
    }
    [[nodiscard]] Cost walk(Cell a, Cell b) const;

    Grid grid_{};
    Cell goal_{};
    Heuristic kind_ = Heuristic::Zero;
    double weight_ = 1;
    Cost perStep_ = 0;
    Cost perDiagonal_ = 0; ///< What a diagonal adds to a straight step.
    Cost ceiling_ = infiniteCost;
};

} // namespace waysmith
