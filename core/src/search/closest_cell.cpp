#include "search/strategy.hpp"

#include <tuple>

namespace waysmith {
namespace {

/// Exact, so that ties are ties. Floors count as a usual storey apart.
int squaredGap(const Grid& grid, Cell a, Cell b) {
    const int up = static_cast<int>(usualStorey) * (grid.floorOf(a) - grid.floorOf(b));
    b = grid.onFloor(b, grid.floorOf(a));
    if (!grid.isHex()) return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + up * up;
    const int q = toAxial(grid.layout, a).q - toAxial(grid.layout, b).q;
    const int r = toAxial(grid.layout, a).r - toAxial(grid.layout, b).r;
    return static_cast<int>(Cost{q} * q + Cost{q} * r + Cost{r} * r) + up * up;
}

} // namespace

Cell closestInRegion(const CostField& field, Cell start, Cell goal) {
    const CostView map = field.view();
    const RegionId region = field.regionAt(start);
    Cell best = start;
    std::pair bestGaps(squaredGap(map.grid, start, goal), 0);
    const auto consider = [&](Cell cell) {
        if (presentFactor(map, cell) <= 0) return;
        const std::pair gaps(squaredGap(map.grid, cell, goal), squaredGap(map.grid, cell, start));
        if (gaps >= bestGaps || field.regionAt(cell) != region) return;
        best = cell;
        bestGaps = gaps;
    };
    const auto considerColumn = [&, middle = map.grid.onFloor(goal, 0)](Cell offset) {
        for (int floor = 0; floor < map.grid.floors.count; ++floor) {
            if (const auto cell = map.grid.cellOn(middle + offset, floor)) consider(*cell);
        }
    };
    considerColumn({});
    // On any grid, the square ring `radius` cells out is at least √¾ × radius away.
    for (int radius = 1; Cost{3} * radius * radius <= Cost{4} * bestGaps.first; ++radius) {
        for (int along = -radius; along < radius; ++along) {
            for (const Cell offset :
                 {Cell{along, -radius}, {radius, along}, {-along, radius}, {-radius, -along}})
                considerColumn(offset);
        }
    }
    return best;
}

NodeId closestClosed(const SearchState& state, Cell goal) {
    const NodeTable& nodes = state.engine.nodes();
    std::tuple best(std::numeric_limits<int>::max(), infiniteCost, noNode);
    nodes.forEachClosed([&](NodeId node) {
        best = std::min(best, {squaredGap(state.field->grid(), state.numbering.cellOf(node), goal),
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
                gap = std::min(gap, squaredGap(grid, state.numbering.cellOf(node), threat));
        }
        best = std::min(best, {-gap, nodes.g(node), node});
    });
    return std::get<NodeId>(best);
}

} // namespace waysmith
