#include "play/path_cache.hpp"

#include "search/line_walk.hpp"
#include "search/path_measure.hpp"

namespace waysmith {
namespace {

constexpr std::size_t cacheCapacity = 2048;

/// At most the straight distance to the centre of any cell in the area.
double distanceToArea(const Grid& grid, Cell cell, CellRect area) {
    const double slack = grid.isHex() ? 0.5 : 0;
    const Point at = grid.centre(cell);
    const Point low = grid.centre({area.left, area.top}) - Point{slack, slack};
    const Point high = grid.centre({area.right - 1, area.bottom - 1}) + Point{slack, slack};
    return distanceBetween(at, {std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)});
}

/// A way that got cheaper passes through a change, so it is at least that long.
bool mayBeBeaten(const Route& route, const CostMap& map, const CostChange& change) {
    if (!change.mayBeCheaper) return false;
    if (!fieldOf(map).links().all().empty()) return true;
    const double shortest = distanceToArea(map.grid(), route.cells.front(), change.cells) +
                            distanceToArea(map.grid(), route.cells.back(), change.cells);
    return shortest * fieldOf(map).factorRange().cheapest / plainFactor < route.cost;
}

} // namespace

bool isIntact(const Route& route, const CostMap& map, std::span<const CostChange> changes) {
    if (std::ranges::none_of(
            changes, [&](const CostChange& change) { return change.cells.overlaps(route.bounds); }))
        return true;
    const auto cost = PathMeasure(fieldOf(map)).costAlong(route.cells);
    if (!cost || std::abs(*cost - route.cost) > 1e-9 || !map.stepCost(route.cells.front()))
        return false;
    const LineWalk lines(fieldOf(map));
    return std::ranges::all_of(route.legs, [&](const RouteLeg& leg) {
        const auto isShut = [&](Point from, Point to) { return std::isinf(lines.cost(from, to)); };
        return std::ranges::adjacent_find(leg.points(), isShut) == leg.points().end();
    });
}

std::shared_ptr<const Route> PathCache::find(Cell start, Cell goal) {
    const auto found = entries_.find({start.x, start.y, goal.x, goal.y});
    if (found == entries_.end()) return nullptr;
    found->second.used = ++clock_;
    return found->second.route;
}

void PathCache::add(std::shared_ptr<const Route> route) {
    if (entries_.size() >= cacheCapacity) {
        std::vector<std::uint64_t> uses;
        uses.reserve(entries_.size());
        for (const auto& [ends, entry] : entries_)
            uses.push_back(entry.used);
        std::ranges::sort(uses);
        std::erase_if(entries_,
                      [&](const auto& entry) { return entry.second.used < uses[uses.size() / 2]; });
    }
    WAYSMITH_ASSERT(entries_.size() < cacheCapacity);
    const Cell start = route->cells.front();
    const Cell goal = route->cells.back();
    entries_[{start.x, start.y, goal.x, goal.y}] = {std::move(route), ++clock_};
}

void PathCache::invalidate(const CostMap& map, std::span<const CostChange> changes) {
    std::erase_if(entries_, [&](const auto& entry) {
        const Route& route = *entry.second.route;
        return !isIntact(route, map, changes) ||
               std::ranges::any_of(changes, [&](const CostChange& change) {
                   return mayBeBeaten(route, map, change);
               });
    });
}

} // namespace waysmith
