#include "costs/closed_edges.hpp"
#include "costs/moves.hpp"
#include "search/line_walk.hpp"
#include "search/path_measure.hpp"
#include "search/question_log.hpp"

#include <waysmith/search/questions.hpp>

#include <unordered_map>

namespace waysmith {
namespace {

template <class Suits>
std::optional<Cell> nearestCellIn(const Grid& grid, CellRect area, Point place,
                                  const Suits& suits) {
    const Cell own = grid.cellAt(place);
    const Cell middle{std::clamp(own.x, area.left, area.right - 1),
                      std::clamp(own.y, area.top, area.bottom - 1)};
    std::optional<Cell> best;
    std::tuple bestRank(HUGE_VAL, 0, 0);
    const auto consider = [&](CellRect side) {
        forEachCell(side.clippedTo(area), [&](Cell cell) {
            const std::tuple rank(distanceBetween(place, grid.centre(cell)), cell.y, cell.x);
            if ((best && rank >= bestRank) || !suits(cell)) return;
            best = cell;
            bestRank = rank;
        });
    };
    for (int ring = 0; ring < std::max(area.width(), area.height()) &&
                       (ring - 2) * hexPitch <= std::get<0>(bestRank);
         ++ring) {
        const auto [left, top, right, bottom] = CellRect::of(middle).grown(ring);
        consider({left, top, right, top + 1});
        consider({left, bottom - 1, right, bottom});
        consider({left, top + 1, left + 1, bottom - 1});
        consider({right - 1, top + 1, right, bottom - 1});
    }
    return best;
}

/// On the position's own floor, or else on the next one down or up that has any.
template <class Suits>
std::optional<Cell> nearestCell(const Grid& grid, Point place, const Suits& suits) {
    if (!std::isfinite(place.x + place.y)) return std::nullopt;
    const int own = grid.floorAt(place);
    for (int turn = 0; turn < 2 * grid.floors.count; ++turn) {
        const int floor = turn % 2 == 0 ? own + turn / 2 : own - (turn + 1) / 2;
        if (floor < 0 || floor >= grid.floors.count) continue;
        if (const auto cell = nearestCellIn(grid, grid.floorBounds(floor),
                                            grid.movedBetween(place, own, floor), suits))
            return cell;
    }
    return std::nullopt;
}

/// The cell of a unit at the place that is nearest to the target.
Cell cellTowards(Cell place, int size, Cell target) {
    return {std::clamp(target.x, place.x, place.x + size - 1),
            std::clamp(target.y, place.y, place.y + size - 1)};
}

/// Cuts out each stretch that comes back to a cell.
void dropLoops(const CostView& map, std::vector<Cell>& cells) {
    std::unordered_map<CellIndex, std::size_t> lastVisit;
    for (std::size_t index = 0; index < cells.size(); ++index)
        lastVisit[map.indexOf(cells[index])] = index;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < cells.size();
         index = lastVisit.at(map.indexOf(cells[index])) + 1)
        cells[kept++] = cells[index];
    cells.resize(kept);
}

} // namespace

bool canReach(PathFinder& finder, const CostMap& map, Cell from, Cell to) {
    if (isRecorded(map))
        return recorded(map, {Question::Kind::Reach, {from, to}},
                        [&](const CostMap& own) { return canReach(finder, own, from, to); });
    return map.inSameRegion(from, to) &&
           (fieldOf(map).regionsTellAll() || finder.find(map, {from, to}).found());
}

std::optional<Cell> nearestPassable(const CostMap& map, Point place) {
    if (isRecorded(map))
        return recorded(map, {.kind = Question::Kind::NearestPassable, .to = place},
                        [&](const CostMap& own) { return nearestPassable(own, place); });
    const CostView view = fieldOf(map).view();
    return nearestCell(view.grid, place, [&](Cell cell) { return presentFactor(view, cell) > 0; });
}

std::optional<Cell> nearestReachable(PathFinder& finder, const CostMap& map, Point place,
                                     Cell from) {
    if (isRecorded(map))
        return recorded(
            map, {.kind = Question::Kind::NearestReachable, .query = {from}, .to = place},
            [&](const CostMap& own) { return nearestReachable(finder, own, place, from); });
    const auto region = map.regionAt(from);
    if (!region) return std::nullopt;
    const auto likely =
        nearestCell(map.grid(), place, [&](Cell cell) { return map.regionAt(cell) == region; });
    if (!likely || canReach(finder, map, from, *likely)) return likely;
    finder.beginRange(map, from, HUGE_VAL);
    finder.finish();
    return nearestCell(map.grid(), place,
                       [&](Cell cell) { return finder.visit(cell).has_value(); });
}

std::optional<Cell> randomReachable(PathFinder& finder, const CostMap& map, Cell from,
                                    Random& random, double budget) {
    if (!map.regionAt(from)) return std::nullopt;
    const int guesses = budget == HUGE_VAL && fieldOf(map).regionsTellAll() ? 256 : 0;
    for (int guess = 0; guess < guesses; ++guess) {
        if (const Cell cell = anyCell(map.grid(), random); map.inSameRegion(from, cell))
            return cell;
    }
    finder.beginRange(map, from, budget);
    finder.finish();
    const std::vector<Cell> cells = finder.closedCells();
    return cells[static_cast<std::size_t>(random.below(cells.size()))];
}

std::vector<Cell> cellsBeside(const CostMap& map, Cell target) {
    const CostView view = fieldOf(map).view();
    const Compass compass(view.grid.layout);
    std::vector<Cell> cells;
    if (!view.grid.contains(target)) return cells;
    forEachCell(placesCovering(CellRect::of(target), view.size).grown(1), [&](Cell place) {
        const auto way = compass.between(cellTowards(place, view.size, target), target);
        // A situation is left to the search, which exempts its own start.
        if (view.factorAt(place) <= 0 || !way ||
            *way >= directionCount(view.grid.layout, view.grid.diagonals))
            return;
        const bool isOpen =
            *way < compass.edges() ? !view.isShut(place, *way) : hasWayRound(view, place, *way);
        if (isOpen &&
            (view.rules == nullptr || view.rules->allows(place, compass.beyond(place, *way))))
            cells.push_back(place);
    });
    for (const JoinStep& join : fieldOf(map).joins().inRowsOf(CellRect::of(target))) {
        if (join.from == target && view.factorAt(join.to) > 0) cells.push_back(join.to);
    }
    return cells;
}

std::vector<Cell> cellsInRange(const CostMap& map, Cell target, double range) {
    const CostView view = fieldOf(map).view();
    const Layout layout = view.grid.layout;
    std::vector<Cell> cells;
    if (!view.grid.contains(target) || !(range >= 0)) return cells;
    const CellRect area =
        CellRect::of(target).grown(static_cast<int>(std::min<double>(range + 1, maxGridSide)));
    forEachCell(
        placesCovering(area, view.size).clippedTo(view.grid.floorBounds(view.grid.floorOf(target))),
        [&](Cell place) {
            const double gap =
                view.grid.isHex()
                    ? hexDistance(toAxial(layout, place), toAxial(layout, target))
                    : distanceBetween(view.grid.centre(cellTowards(place, view.size, target)),
                                      view.grid.centre(target));
            if (gap <= range + 1e-9 && view.factorAt(place) > 0) cells.push_back(place);
        });
    return cells;
}

std::optional<double> straightLineCost(const CostMap& map, Point from, Point to) {
    if (isRecorded(map))
        return recorded(map, {.kind = Question::Kind::StraightLine, .from = from, .to = to},
                        [&](const CostMap& own) { return straightLineCost(own, from, to); });
    const Grid& grid = map.grid();
    if (!std::isfinite(from.x + from.y + to.x + to.y) || !grid.contains(grid.cellAt(to)))
        return std::nullopt;
    const CostMap own = startingAt(map, grid.cellAt(from));
    const LineWalk lines(fieldOf(own));
    const double cost = lines.costAcrossJoins(from, to);
    if (cost == HUGE_VAL || !lines.hasRoomAcrossJoins(from, to, ClosedEdges(fieldOf(own).view())))
        return std::nullopt;
    return cost;
}

std::optional<double> pathCost(const CostMap& map, std::span<const Cell> cells) {
    if (isRecorded(map))
        return recorded(map, {Question::Kind::PathCost, {}, {cells.begin(), cells.end()}},
                        [&](const CostMap& own) { return pathCost(own, cells); });
    if (cells.empty() || !map.regionAt(cells.front())) return std::nullopt;
    return PathMeasure(fieldOf(startingAt(map, cells.front()))).costAlong(cells);
}

Path repairPath(PathFinder& finder, const CostMap& map, std::span<const Cell> cells) {
    if (cells.empty()) return {};
    if (const auto cost = pathCost(map, cells))
        return {.outcome = Outcome::Found, .cells = {cells.begin(), cells.end()}, .cost = *cost};
    const CostMap own = startingAt(map, cells.front());
    const PathMeasure measure(fieldOf(own));
    // A little more than is broken goes, so that the detour need not turn at the very wall.
    constexpr std::size_t runUp = 4;
    std::size_t first = 0;
    while (first + 1 < cells.size() && measure.step(cells[first], cells[first + 1]))
        ++first;
    std::size_t last = cells.size() - 1;
    while (last > first && measure.step(cells[last - 1], cells[last]))
        --last;
    first -= std::min(first, runUp);
    last = std::min(last + runUp, cells.size() - 1);

    Path path = finder.find(map, {cells[first], cells[last]});
    if (path.found()) {
        path.cells.insert(path.cells.begin(), cells.begin(),
                          cells.begin() + static_cast<std::ptrdiff_t>(first));
        path.cells.insert(path.cells.end(), cells.begin() + static_cast<std::ptrdiff_t>(last) + 1,
                          cells.end());
        path.coarse.clear();
        dropLoops(fieldOf(map).view(), path.cells);
    }
    const auto cost = pathCost(map, path.cells);
    if (!cost) return finder.find(map, {cells.front(), cells.back()});
    path.cost = *cost;
    return path;
}

} // namespace waysmith
