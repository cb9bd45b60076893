#include "search/strategy.hpp"

#include <tuple>

namespace waysmith {
namespace {

/// Exact, so that ties are ties.
int squaredGap(Layout layout, Cell a, Cell b) {
    if (layout == Layout::Square) return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    const int q = toAxial(layout, a).q - toAxial(layout, b).q;
    const int r = toAxial(layout, a).r - toAxial(layout, b).r;
    return static_cast<int>(Cost{q} * q + Cost{q} * r + Cost{r} * r);
}

} // namespace

Cell closestInRegion(const CostField& field, Cell start, Cell goal) {
    const CostView map = field.view();
    const RegionId region = field.regionAt(start);
    Cell best = start;
    std::pair bestGaps(squaredGap(map.grid.layout, start, goal), 0);
    const auto consider = [&](Cell cell) {
        if (presentFactor(map, cell) <= 0) return;
        const std::pair gaps(squaredGap(map.grid.layout, cell, goal),
                             squaredGap(map.grid.layout, cell, start));
        if (gaps >= bestGaps || field.regionAt(cell) != region) return;
        best = cell;
        bestGaps = gaps;
    };
    // On any grid, the square ring `radius` cells out is at least √¾ × radius away.
    for (int radius = 1; Cost{3} * radius * radius <= Cost{4} * bestGaps.first; ++radius) {
        for (int along = -radius; along < radius; ++along) {
            for (const Cell offset :
                 {Cell{along, -radius}, {radius, along}, {-along, radius}, {-radius, -along}})
                consider(goal + offset);
        }
    }
    return best;
}

NodeId closestClosed(const SearchState& state, Cell goal) {
    const NodeTable& nodes = state.engine.nodes();
    std::tuple best(std::numeric_limits<int>::max(), infiniteCost, noNode);
    nodes.forEachClosed([&](NodeId node) {
        best = std::min(best,
                        {squaredGap(state.field->grid().layout, state.numbering.cellOf(node), goal),
                         nodes.g(node), node});
    });
    return std::get<NodeId>(best);
}

NodeId furthestClosed(const SearchState& state, std::span<const Cell> threats) {
    const NodeTable& nodes = state.engine.nodes();
    const Grid& grid = state.field->grid();
    std::tuple best(1, infiniteCost, noNode);
    nodes.forEachClosed([&](NodeId node) {
        int gap = std::numeric_limits<int>::max();
        for (const Cell threat : threats) {
            if (grid.contains(threat))
                gap = std::min(gap, squaredGap(grid.layout, state.numbering.cellOf(node), threat));
        }
        best = std::min(best, {-gap, nodes.g(node), node});
    });
    return std::get<NodeId>(best);
}

} // namespace waysmith
