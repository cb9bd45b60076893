#include "costs/built_cost_field.hpp"
#include "play/placing.hpp"
#include "search/clusters.hpp"
#include "search/question_log.hpp"
#include "search/speed_up.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

namespace waysmith {

static_assert(searchTileSide == clusterSide);

namespace {

/// Tiles all rank alike, and about as a dissection's pieces of their size do.
constexpr int tileDepth = 6;

void addRuns(const CostView& map, CellRect line, int depth, std::vector<TableCut>& cuts) {
    bool isRunning = false;
    forEachCell(line, [&](Cell cell) {
        const bool wasRunning = std::exchange(isRunning, map.factorAt(cell) > 0);
        if (isRunning && !wasRunning) cuts.push_back({cell, cell, depth});
        if (isRunning) cuts.back().last = cell;
    });
}

struct Window {
    CellRect area{};
    int leastSide = 0;
};

void addCuts(const CostView& map, const Dissection& node, const Window& window, int depth,
             std::vector<TableCut>& cuts) {
    const CellRect area = node.piece->area;
    if (node.isLeaf() || !area.overlaps(window.area) ||
        std::max(area.width(), area.height()) < 2 * window.leastSide)
        return;
    const CellRect second = node.halves[1]->piece->area;
    const CellRect line = second.left > area.left
                              ? CellRect{second.left - 1, area.top, second.left, area.bottom}
                              : CellRect{area.left, second.top - 1, area.right, second.top};
    addRuns(map, line.clippedTo(window.area), depth, cuts);
    for (const Dissection::Pointer& half : node.halves)
        addCuts(map, *half, window, depth + 1, cuts);
}

} // namespace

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
    if (speedUp == nullptr || speedUp->isEmpty()) return SpeedUpKind::None;
    if (speedUp->hierarchy) return SpeedUpKind::Hierarchy;
    return speedUp->tables->dissection ? SpeedUpKind::Dissection : SpeedUpKind::Tiles;
}

CostMap withoutRecording(const CostMap& map) {
    return withOrigin(map, nullptr);
}

CostMap withoutSpeedUp(const CostMap& map) {
    return withSpeedUp(map, nullptr);
}

std::vector<TableCut> cutsOf(const CostMap& map, CellRect area, int leastSide) {
    std::vector<TableCut> cuts;
    const SpeedUp* speedUp = speedUpOf(map);
    if (speedUp == nullptr || !speedUp->tables) return cuts;
    const CostView costs = fieldOf(map).view();
    if (speedUp->tables->dissection) {
        addCuts(costs, *speedUp->tables->dissection, {area, leastSide}, 0, cuts);
        return cuts;
    }
    constexpr int side = TileGrid::side;
    const CellRect cells = area.clippedTo(map.grid().bounds());
    for (int x = (cells.left + side - 1) / side * side; x < cells.right && leastSide <= side;
         x += side)
        addRuns(costs, {x, cells.top, x + 1, cells.bottom}, tileDepth, cuts);
    for (int y = (cells.top + side - 1) / side * side; y < cells.bottom && leastSide <= side;
         y += side)
        addRuns(costs, {cells.left, y, cells.right, y + 1}, tileDepth, cuts);
    return cuts;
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
            if (lists.halves[arc].skipped == Leg::nowhere && !lists.halves[arc].isLink())
                found.back().above.push_back(ranks.cellOf(lists.arcs[arc].node()));
        }
    }
    return found;
}

} // namespace waysmith
