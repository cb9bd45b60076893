#include "modes/paint/movement_range.hpp"

#include "overlays/unit_body.hpp"

#include <waysmith/grid/compass.hpp>
#include <waysmith/search/questions.hpp>

namespace waysmith::editor {
namespace {

std::pair<int, int> readingPlaceOf(const ReachedCell& reached) {
    return {reached.cell.y, reached.cell.x};
}

Shape groundUnder(const MovementRange& range, const Grid& grid, const Profile& profile) {
    const UnitBody body(grid, profile);
    const Compass compass(grid.layout);
    std::vector<Span> spans = range.shape;
    for (const ReachedCell& reached : range.cells) {
        bool isAtEdge = false;
        for (Direction way = 0; way < compass.directions(); ++way)
            isAtEdge = isAtEdge || !covers(range.shape, compass.beyond(reached.cell, way));
        if (isAtEdge) body.addTo(spans, reached.cell);
    }
    return tidied(grid, std::move(spans));
}

} // namespace

std::optional<Turns> turnsAlong(const CostMap& map, std::span<const Cell> path, double points) {
    constexpr double rounding = 1e-7;
    if (path.empty()) return std::nullopt;
    Turns turns{.pointsLeft = points};
    for (std::size_t index = 1; index < path.size(); ++index) {
        const auto cost = pathCost(map, path.subspan(index - 1, 2));
        if (!cost) return std::nullopt;
        if (*cost > points + rounding) {
            turns.tooDear = {path[index], path[index - 1], *cost};
            break;
        }
        if (turns.ends.empty() || *cost > turns.pointsLeft + rounding) {
            turns.ends.emplace_back();
            turns.pointsLeft = points;
        }
        turns.ends.back() = path[index];
        turns.pointsLeft = std::max(turns.pointsLeft - *cost, 0.0);
    }
    return turns;
}

MovementRange MovementRange::find(const CostMap& map, const Profile& profile, Cell start,
                                  double points, const KeepGoing& keepGoing) {
    if (!map.isOnMap(start)) return {start, points, Outcome::StartOutside};
    if (!map.stepCost(start))
        return {start, points,
                map.isTooNarrow(start) ? Outcome::StartTooNarrow : Outcome::StartBlocked};
    PathFinder finder;
    finder.beginRange(map, start, points);
    const Path& flood =
        runWhile(finder, [&] { return keepGoing() && finder.path().expanded <= mostCells; });
    MovementRange range{start, points,
                        flood.expanded > mostCells ? Outcome::LimitReached : flood.outcome};
    if (range.outcome != Outcome::Flooded) return range;
    std::vector<Span> spans;
    for (const Cell cell : finder.closedCells()) {
        const Visit visit = *finder.visit(cell);
        range.cells.push_back({cell, visit.parent, visit.g});
        spans.push_back({cell.y, cell.x, cell.x + 1});
    }
    range.shape = tidied(map.grid(), std::move(spans));
    if (isBig(profile)) range.underBody = groundUnder(range, map.grid(), profile);
    return range;
}

std::span<const ReachedCell> MovementRange::within(Span span) const {
    return {std::ranges::lower_bound(cells, std::pair(span.y, span.left), {}, readingPlaceOf),
            std::ranges::lower_bound(cells, std::pair(span.y, span.right), {}, readingPlaceOf)};
}

const ReachedCell* MovementRange::at(Cell cell) const {
    const auto found = within({cell.y, cell.x, cell.x + 1});
    return found.empty() ? nullptr : found.data();
}

std::vector<Cell> MovementRange::pathTo(Cell cell) const {
    std::vector<Cell> path;
    for (const ReachedCell* step = at(cell); step != nullptr; step = at(step->parent)) {
        path.push_back(step->cell);
        if (step->cell == start) break;
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace waysmith::editor
