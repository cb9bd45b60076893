#include "search/estimate.hpp"

#include <waysmith/search/path.hpp>
#include <waysmith/search/path_finder.hpp>

namespace waysmith {

Estimate::Estimate(const CostField& field, Cell goal, Heuristic kind, double weight, Sweep sweep)
    : grid_(field.grid()), goal_(goal), kind_(kind), weight_(weight) {
    if (kind == Heuristic::Zero) return;
    const Factor cheapest = field.factorRange().cheapest;
    const bool diagonals = grid_.diagonals != Diagonals::Never || kind == Heuristic::Octile;
    perStep_ = straightLength * cheapest;
    perDiagonal_ = diagonals ? diagonalLength * cheapest - perStep_ : perStep_;

    // A route that beats walking ends with some shortcut and a walk from its exit.
    const CostView map{grid_};
    for (const LinkEdge& link :
         (sweep == Sweep::Forward ? field.links() : field.reversedLinks()).all()) {
        const Cell exit = map.cellOf(link.to);
        if (costOf(link) >= walk(map.cellOf(link.from), exit)) continue;
        ceiling_ = std::min(ceiling_, costOf(link) + walk(exit, goal));
    }
}

Cost Estimate::at(Cell cell) const {
    const Cost plain = std::min(walk(cell, goal_), ceiling_);
    return weight_ == 1 ? plain : static_cast<Cost>(weight_ * static_cast<double>(plain));
}

Cost Estimate::walk(Cell a, Cell b) const {
    if (kind_ == Heuristic::Zero) return 0;
    if (kind_ == Heuristic::Hex) return hexWalk(grid_.isHex() ? grid_.layout : Layout::OddR, a, b);
    if (kind_ == Heuristic::Auto)
        return grid_.isHex() ? hexWalk(grid_.layout, a, b) : squareWalk(a - b);

    const Point from = grid_.centre(a);
    const Point to = grid_.centre(b);
    const double longer = std::max(std::abs(from.x - to.x), std::abs(from.y - to.y));
    const double shorter = std::min(std::abs(from.x - to.x), std::abs(from.y - to.y));
    const auto step = static_cast<double>(perStep_);
    switch (kind_) {
    case Heuristic::Octile:
        return std::llround(step * longer + static_cast<double>(perDiagonal_) * shorter);
    case Heuristic::Manhattan: return std::llround(step * (longer + shorter));
    case Heuristic::Chebyshev: return std::llround(step * longer);
    default:
        // A hair short, so that rounding never lifts it above a true cost.
        return static_cast<Cost>(step * (1 - 1e-9) *
                                 std::sqrt(longer * longer + shorter * shorter));
    }
}

bool canOverestimate(const Grid& grid, const Query& query) {
    const Algorithm algorithm = query.algorithm;
    if (algorithm != Algorithm::AStar && algorithm != Algorithm::Weighted &&
        algorithm != Algorithm::Greedy)
        return false;
    if (query.heuristic == Heuristic::Zero) return false;
    if (algorithm == Algorithm::Weighted && query.weight > 1) return true;
    if (grid.isHex())
        return query.heuristic == Heuristic::Manhattan || query.heuristic == Heuristic::Octile;
    return grid.diagonals != Diagonals::Never &&
           (query.heuristic == Heuristic::Manhattan || query.heuristic == Heuristic::Hex);
}

} // namespace waysmith
