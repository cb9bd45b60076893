#include "play/route.hpp"

#include "level/map_change.hpp"
#include "search/line_walk.hpp"
#include "search/path_measure.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/search/smoothing.hpp>

namespace waysmith {

void RouteLeg::append(Point point, double cost) {
    if (!points_.empty() && points_.back() == point) return;
    along_.push_back(points_.empty() ? 0 : length() + distanceBetween(points_.back(), point));
    points_.push_back(point);
    costs_.push_back(cost);
}

std::size_t RouteLeg::cornerAfter(double distance) const {
    WAYSMITH_ASSERT(!along_.empty());
    const auto next = std::upper_bound(along_.begin() + 1, along_.end(), distance);
    return std::min(static_cast<std::size_t>(next - along_.begin()), along_.size() - 1);
}

Point RouteLeg::headingAt(double distance) const {
    const std::size_t next = cornerAfter(distance);
    if (next == 0) return {1, 0};
    return (points_[next] - points_[next - 1]) * (1 / (along_[next] - along_[next - 1]));
}

Point RouteLeg::pointAt(double distance) const {
    const std::size_t next = cornerAfter(distance);
    return points_[next] - headingAt(distance) * std::max(along_[next] - distance, 0.0);
}

double RouteLeg::nearestTo(Point place, double least, double most) const {
    most = std::min(most, length());
    double best = std::min(least, most);
    double bestGap = HUGE_VAL;
    for (double from = best;;) {
        const double to = std::min(along_[cornerAfter(from)], most);
        const double distance =
            from + std::clamp(dot(place - pointAt(from), headingAt(from)), 0.0, to - from);
        if (const double gap = distanceBetween(place, pointAt(distance)); gap <= bestGap) {
            best = distance;
            bestGap = gap;
        }
        if (to >= most) return best;
        from = to;
    }
}

Route::Route(const CostMap& map, const Path& path) : cells(path.cells), cost(path.cost), legs(1) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (index % cellsInBox == 0) boxes.emplace_back();
        boxes.back() = boxes.back().joinedWith(CellRect::of(cells[index]));
    }
    bounds = boxRound(boxes);
    const LineWalk lines(fieldOf(map));
    WAYSMITH_ASSERT(!cells.empty());
    const PathMeasure measure(fieldOf(map));
    for (const Waypoint& point : smooth(map, cells, Smoothing::Pulled).points) {
        if (point.byLink) {
            const auto link = measure.step(map.grid().cellAt(legs.back().points().back()),
                                           map.grid().cellAt(point.at));
            WAYSMITH_ASSERT(link.has_value());
            legs.back().linkCost = link ? link->cells() : 0;
            legs.emplace_back();
        }
        if (point.byJoin) legs.emplace_back();
        const auto before = legs.back().points();
        legs.back().append(point.at, before.empty() ? 0 : lines.cost(before.back(), point.at));
    }
    for (std::size_t leg = legs.size() - 1; leg > 0; --leg)
        legs[leg - 1].after = legs[leg].after + legs[leg].length();
}

} // namespace waysmith
