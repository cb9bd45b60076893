// A search's h: a distance on open ground and through links, priced as the map's cheapest terrain.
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
        return isDirect_ ? squareWalk(cell - goal_) : throughLinks(cell);
    }
    [[nodiscard]] Cost onHexes(Cell cell) const {
        return isDirect_ ? hexWalk(grid_.layout, cell, goal_) : throughLinks(cell);
    }

private:
    /// Cells from which the goal costs at least so much: the goal itself, or the starts of links.
    struct Gate {
        CellBox cells;
        Cost toGoal = 0;
    };

    /// Dijkstra's search from the goal over the groups of links, as if there were no walls.
    void findGates(std::span<const LinkGroup> groups, Cell goal, Sweep sweep);
    [[nodiscard]] Cost throughLinks(Cell cell) const;
    [[nodiscard]] Cost walkOf(const std::array<int, 3>& gaps) const {
        return grid_.isHex() ? perStep_ * std::ranges::max(gaps) : squareWalk({gaps[0], gaps[1]});
    }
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
    Cell goal_{}; ///< On floor 0.
    Heuristic kind_ = Heuristic::Zero;
    double weight_ = 1;
    Cost perStep_ = 0;
    Cost perDiagonal_ = 0; ///< What a diagonal adds to a straight step.
    Cost ceiling_ = infiniteCost;
    bool isDirect_ = true; ///< Whether the walk to the goal is all that there is to it.
    std::size_t gateCount_ = 0;
    Cost beyondGates_ = 0; ///< For a floor from which none leads to the goal.
    std::array<Gate, mostLinkGroups + 1> gates_{}; ///< The cheapest first.
};

} // namespace waysmith
