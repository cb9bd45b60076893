#include "search/estimate.hpp"

#include <waysmith/base/hints.hpp>
#include <waysmith/search/path.hpp>
#include <waysmith/search/path_finder.hpp>

#include <utility>

namespace waysmith {

Estimate::Estimate(const CostField& field, Cell goal, Heuristic kind, double weight, Sweep sweep)
    : grid_(field.grid()), goal_(grid_.onFloor(goal, 0)), kind_(kind), weight_(weight) {
    if (kind == Heuristic::Zero) return;
    const Factor cheapest = field.factorRange().cheapest;
    const bool diagonals = grid_.diagonals != Diagonals::Never || kind == Heuristic::Octile;
    perStep_ = straightLength * cheapest;
    perDiagonal_ = diagonals ? diagonalLength * cheapest - perStep_ : perStep_;

    // A route that beats walking ends with some shortcut and a walk from its exit.
    const CostView map{grid_};
    for (const LinkEdge& link :
         (sweep == Sweep::Forward ? field.links() : field.reversedLinks()).all()) {
        if (link.isStep) continue;
        const Cell exit = grid_.onFloor(map.cellOf(link.to), 0);
        if (costOf(link) >= walk(grid_.onFloor(map.cellOf(link.from), 0), exit)) continue;
        ceiling_ = std::min(ceiling_, costOf(link) + walk(exit, goal_));
    }
    isDirect_ = !grid_.hasFloors() && ceiling_ == infiniteCost;
    if (isDirect_ || kind != Heuristic::Auto || field.linkGroups().empty()) return;
    findGates(field.linkGroups(), goal, sweep);
    isDirect_ = !grid_.hasFloors() && gateCount_ == 1;
}

void Estimate::findGates(std::span<const LinkGroup> groups, Cell goal, Sweep sweep) {
    const bool forward = sweep == Sweep::Forward;
    const auto starts = forward ? &LinkGroup::starts : &LinkGroup::ends;
    const auto ends = forward ? &LinkGroup::ends : &LinkGroup::starts;
    constexpr Cost settled = infiniteCost + 1;
    std::array<Cost, mostLinkGroups> storage{};
    const auto toGoal = std::span(storage).first(groups.size());
    std::ranges::fill(toGoal, infiniteCost);
    const auto add = [&](const Gate& gate) {
        const auto isAsGood = [&](const Gate& other) {
            return other.cells.floor == gate.cells.floor &&
                   walkOf(gate.cells.greatestGapTo(other.cells)) + other.toGoal <= gate.toGoal;
        };
        if (std::ranges::any_of(std::span(gates_).first(gateCount_), isAsGood)) return;
        gates_[gateCount_++] = gate;
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const CellBox& end = groups[index].*ends;
            if (toGoal[index] == settled || end.floor != gate.cells.floor) continue;
            toGoal[index] =
                std::min(toGoal[index], costOf({.cost = groups[index].cost}) +
                                            walkOf(end.leastGapTo(gate.cells)) + gate.toGoal);
        }
    };
    add({CellBox::of(goal, grid_)});
    for (auto next = std::ranges::min_element(toGoal); *next < infiniteCost;
         next = std::ranges::min_element(toGoal))
        add({groups[next - toGoal.begin()].*starts, std::exchange(*next, settled)});
    beyondGates_ = gates_[gateCount_ - 1].toGoal +
                   perStep_ * (grid_.oneFloor().width + grid_.oneFloor().height);
}

// A search flattens all that it calls, once for each direction.
WAYSMITH_NEVER_INLINE Cost Estimate::throughLinks(Cell cell) const {
    const CellBox own = CellBox::of(cell, grid_);
    Cost least = beyondGates_;
    for (const Gate& gate : std::span(gates_).first(gateCount_)) {
        if (gate.toGoal >= least) break;
        if (gate.cells.floor == own.floor)
            least = std::min(least, walkOf(own.leastGapTo(gate.cells)) + gate.toGoal);
    }
    // A group of many links tells less than the straight line may.
    return std::max(least, std::min(walk(grid_.onFloor(cell, 0), goal_), ceiling_));
}

Cost Estimate::at(Cell cell) const {
    const Cost plain = isDirect_ ? walk(cell, goal_) : throughLinks(cell);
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
