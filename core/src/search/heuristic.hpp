// A*'s estimate on a grid: the distance on open ground, priced as the map's cheapest terrain.
#pragma once

#include "grid/hex.hpp"
#include "search/cost.hpp"

#include <cstdlib>

namespace waysmith {

/// Never overestimates and never drops by more than a step costs, so no cell is expanded twice.
class Heuristic {
public:
    /// Zero everywhere, which makes the search Dijkstra's.
    Heuristic() = default;

    Heuristic(const CostField& field, Cell goal) : layout_(field.grid().layout), goal_(goal) {
        const bool diagonals = field.grid().diagonals != Diagonals::Never;
        perStep_ = straightLength * field.cheapestFactor();
        perDiagonal_ = diagonals ? diagonalLength * field.cheapestFactor() - perStep_ : perStep_;

        // A route that beats walking ends with some shortcut and a walk from its exit.
        const CostView map = field.view();
        for (const Jump& jump : field.jumps().all()) {
            const Cell exit = map.cellOf(jump.to);
            if (costOf(jump) >= walk(map.cellOf(jump.from), exit)) continue;
            ceiling_ = std::min(ceiling_, costOf(jump) + walk(exit, goal));
        }
    }

    [[nodiscard]] Cost onSquares(Cell cell) const {
        return std::min(squareWalk(cell, goal_), ceiling_);
    }
    [[nodiscard]] Cost onHexes(Cell cell) const { return std::min(hexWalk(cell, goal_), ceiling_); }
    [[nodiscard]] Cost at(Cell cell) const { return std::min(walk(cell, goal_), ceiling_); }

private:
    [[nodiscard]] Cost squareWalk(Cell a, Cell b) const {
        const int across = std::abs(a.x - b.x);
        const int down = std::abs(a.y - b.y);
        return perStep_ * std::max(across, down) + perDiagonal_ * std::min(across, down);
    }
    [[nodiscard]] Cost hexWalk(Cell a, Cell b) const {
        return perStep_ * hexDistance(toAxial(layout_, a), toAxial(layout_, b));
    }
    [[nodiscard]] Cost walk(Cell a, Cell b) const {
        return layout_ == Layout::Square ? squareWalk(a, b) : hexWalk(a, b);
    }

    Layout layout_ = Layout::Square;
    Cell goal_{};
    Cost perStep_ = 0;
    Cost perDiagonal_ = 0; ///< What a diagonal adds to a straight step.
    Cost ceiling_ = infiniteCost;
};

} // namespace waysmith
