#include "costs/built_cost_field.hpp"
#include "play/placing.hpp"
#include "search/clusters.hpp"
#include "search/speed_up.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

namespace waysmith {

static_assert(searchTileSide == clusterSide);
static_assert(searchTileSide == TileCrossings::side);

CellCounts countsOf(const CostMap& map) {
    const auto factors = fieldOf(map).view().factors;
    const Grid& grid = map.grid();
    const std::size_t betweenFloors =
        grid.cellCount() - grid.oneFloor().cellCount() * grid.floors.count;
    return {
        static_cast<std::size_t>(std::ranges::count_if(factors, [](Factor f) { return f > 0; })),
        static_cast<std::size_t>(std::ranges::count(factors, outsideFactor)) - betweenFloors};
}

CostMap withDiagonals(const CostMap& map, Diagonals rule) {
    if (map.grid().isHex() || map.grid().diagonals == rule) return map;
    return costMapOver(std::make_shared<BuiltCostField>(fieldOf(map), rule));
}

Result<std::vector<Cell>> randomStarts(const CostMap& map, Cell goal, std::size_t count,
                                       Random& random, const Level& level) {
    if (!map.stepCost(goal))
        return Error{"the goal " + nameOf(goal, map.grid()) +
                     (map.isOnMap(goal) ? " is on a blocked cell" : " is outside the map")};
    const Layer<bool> taken = cellsTaken(level);
    PathFinder finder;
    finder.beginFlow(map, std::array{goal});
    finder.finish();
    std::vector<Cell> cells = finder.closedCells();
    std::erase_if(cells, [&](Cell cell) { return taken.at(cell); });
    if (count > cells.size())
        return Error{"only " + std::to_string(cells.size()) + " cells can reach " +
                     nameOf(goal, map.grid()) + ", too few for " + std::to_string(count) +
                     " agents"};
    if (count < cells.size()) std::erase(cells, goal);
    random.shuffle(cells);
    cells.resize(count);
    return cells;
}

std::vector<CellPair> exitsOf(const CostMap& map, std::size_t cluster) {
    std::vector<CellPair> exits;
    for (const auto [from, to] : crossingsOf(fieldOf(map).view(), cluster)) {
        if (ClusterTiles(map.grid().bounds()).tileOf(from) == cluster) exits.emplace_back(from, to);
    }
    return exits;
}

Cell turnOfStep(Cell from, Cell to) {
    return Dogleg(from, to).turnAfter(from);
}

SpeedUpKind speedUpKindOf(const CostMap& map) {
    const SpeedUp* speedUp = speedUpOf(map);
    if (speedUp == nullptr) return SpeedUpKind::None;
    if (speedUp->hierarchy) return SpeedUpKind::Hierarchy;
    return speedUp->tiles ? SpeedUpKind::TilesAndLandmarks : SpeedUpKind::Landmarks;
}

CostMap withoutSpeedUp(const CostMap& map) {
    return withSpeedUp(map, nullptr);
}

std::vector<Cell> landmarksOf(const CostMap& map) {
    std::vector<Cell> cells;
    const auto all =
        (speedUpOf(map) != nullptr ? speedUpOf(map)->landmarks : Landmarks()).distances;
    for (CellIndex index = 0; index < all.size(); ++index) {
        if (std::ranges::min(all[index]) == 0) cells.push_back(fieldOf(map).view().cellOf(index));
    }
    return cells;
}

std::vector<Subgoal> subgoalsOf(const CostMap& map, CellRect area, std::size_t most) {
    std::vector<Subgoal> found;
    if (speedUpKindOf(map) != SpeedUpKind::Hierarchy) return found;
    const Hierarchy& ranks = *speedUpOf(map)->hierarchy;
    const Hierarchy::Lists& lists = ranks.lists();
    for (NodeId node = ranks.size(); node-- > 0 && found.size() < most;) {
        if (!area.contains(ranks.cellOf(node))) continue;
        found.push_back({ranks.cellOf(node), (node + 1.0) / ranks.size()});
        for (auto arc = lists.firstArc[node]; arc < lists.firstArc[node + 1]; ++arc) {
            if (lists.halves[arc].skipped == Leg::nowhere)
                found.back().above.push_back(ranks.cellOf(lists.arcs[arc].node()));
        }
    }
    return found;
}

} // namespace waysmith
