#include "play/concern.hpp"

#include "search/line_walk.hpp"
#include "search/path_measure.hpp"

#include <waysmith/geometry/figure.hpp>

namespace waysmith {
namespace {

/// It holds the centres of the area's cells.
Extent centresOf(const Grid& grid, CellRect area) {
    const Point slack = grid.isHex() ? Point{0.5, 0.5} : Point{};
    return {grid.centre({area.left, area.top}) - slack,
            grid.centre({area.right - 1, area.bottom - 1}) + slack};
}

/// False proves that the line enters none of the cells whose centres are in the box.
bool mayEnter(Point from, Point to, const Extent& centres) {
    constexpr Point rim{0.6, 0.6};
    const Extent box{centres.low - rim, centres.high + rim};
    if (!box.overlaps(Extent::between(from, to))) return false;
    const Point half = (box.high - box.low) * 0.5;
    const Point line = to - from;
    return std::abs(cross(line, box.low + half - from)) <=
           std::abs(line.x) * half.y + std::abs(line.y) * half.x;
}

bool isLegGood(const Route& route, std::size_t index, double along, const CostMap& map,
               CellRect changed) {
    const Grid& grid = map.grid();
    const RouteLeg& leg = route.legs[index];
    const Extent centres = centresOf(grid, changed);
    const auto points = leg.points();
    // It may yet be pushed back a little.
    constexpr double behind = 2;
    along = std::max(along - behind, 0.0);
    Point from = leg.pointAt(along);
    for (std::size_t corner = std::max<std::size_t>(leg.cornerAfter(along), 1);
         corner < points.size(); ++corner) {
        if (mayEnter(std::exchange(from, points[corner]), points[corner], centres) &&
            LineWalk(fieldOf(map)).cost(points[corner - 1], points[corner]) >
                leg.costTo(corner) + 1e-9)
            return false;
    }
    const Cell end = grid.cellAt(points.back());
    if (index + 1 == route.legs.size()) return !changed.contains(end) || map.stepCost(end);
    const Cell exit = grid.cellAt(route.legs[index + 1].points().front());
    if (!changed.contains(end) && !changed.contains(exit)) return true;
    const auto step = PathMeasure(fieldOf(map)).step(end, exit);
    if (leg.linkCost == 0) return step && step->link == nullptr;
    return step && step->link != nullptr && step->cells() <= leg.linkCost;
}

} // namespace

double distanceToArea(const Grid& grid, Cell cell, CellRect area) {
    const auto [low, high] = centresOf(grid, area);
    const Point at = grid.centre(cell);
    return distanceBetween(at, {std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)});
}

bool isStillGood(const Route& route, Progress from, const CostMap& map,
                 std::span<const CostChange> changes) {
    for (const CostChange& change : changes) {
        for (std::size_t leg = from.leg;
             leg < route.legs.size() && change.cells.overlaps(route.bounds.grown(1)); ++leg) {
            if (!isLegGood(route, leg, leg == from.leg ? from.along : 0, map, change.cells))
                return false;
        }
    }
    return true;
}

bool isIntact(const Route& route, const CostMap& map, std::span<const CostChange> changes) {
    const auto touchesCells = [&](const CostChange& change) {
        return change.cells.overlaps(route.bounds) &&
               std::ranges::any_of(route.boxes,
                                   [&](CellRect box) { return box.overlaps(change.cells); });
    };
    if (std::ranges::any_of(changes, touchesCells)) {
        const auto cost = PathMeasure(fieldOf(map)).costAlong(route.cells);
        if (!cost || std::abs(*cost - route.cost) > 1e-9 || !map.stepCost(route.cells.front()))
            return false;
    }
    return isStillGood(route, {}, map, changes);
}

bool mayBeBeaten(const Route& route, const CostMap& map, std::span<const CostChange> changes) {
    // A way that got cheaper passes through a change, so it is at least that long.
    return std::ranges::any_of(changes, [&](const CostChange& change) {
        if (!change.mayBeCheaper) return false;
        if (!fieldOf(map).links().all().empty()) return true;
        const double shortest = distanceToArea(map.grid(), route.cells.front(), change.cells) +
                                distanceToArea(map.grid(), route.cells.back(), change.cells);
        return shortest * fieldOf(map).factorRange().cheapest / plainFactor < route.cost;
    });
}

FlowFate fateOf(const FlowField& flow, double furthest, const CostMap& map,
                std::span<const CostChange> changes) {
    const PathMeasure measure(fieldOf(map));
    FlowFate fate = FlowFate::Stands;
    for (const CostChange& change : changes) {
        forEachCell(change.cells.clippedTo(flow.reached()), [&](Cell cell) {
            const FlowCell own = flow.at(cell);
            if (fate == FlowFate::IsBroken || !own.isReached() || own.cost > furthest) return;
            if (change.mayBeCheaper) fate = FlowFate::MayBeBeaten;
            const auto step = own.next() != cell ? measure.step(cell, own.next()) : PathStep();
            // The field keeps its costs as floats.
            const double was = own.cost - flow.at(own.next()).cost + 1e-6 * own.cost + 1e-4;
            if (!step || step->cells() > was || !map.stepCost(cell)) fate = FlowFate::IsBroken;
        });
    }
    return fate;
}

} // namespace waysmith
