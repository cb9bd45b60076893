#include "costs/closed_edges.hpp"
#include "search/line_walk.hpp"
#include "search/path_measure.hpp"

#include <waysmith/search/smoothing.hpp>

#include <numeric>
#include <tuple>

namespace waysmith {
namespace {

using Polyline = std::vector<Point>;

/// Smooths a stretch of a path that has no link in it. It leaves the path's own steps only for
/// lines that keep the whole radius, so it never comes nearer to a wall than they do.
class Smoother {
public:
    Smoother(const CostField& field, Polyline centres)
        : grid_(field.grid()),
          lines_(field),
          edges_(field.view()),
          points_(std::move(centres)),
          rawCost_(cost()) {}

    void smoothUpTo(Smoothing stage) {
        if (stage >= Smoothing::Pulled) {
            // Each pass can open a line of sight for the next, and a greedy one leans to its start.
            for (int pass = 0; pass < 4; ++pass) {
                pull();
                std::ranges::reverse(points_);
                isReversed_ = !isReversed_;
            }
        }
        if (grid_.hasFloors()) splitAtJoins();
        if (stage >= Smoothing::Corners) dropCollinear();
        if (stage >= Smoothing::Spline) curve();
    }

    [[nodiscard]] const Polyline& points() const { return points_; }
    [[nodiscard]] double cost() const { return costOf(points_); }

private:
    [[nodiscard]] double costOf(std::span<const Point> line) const {
        double total = 0;
        for (std::size_t index = 1; index < line.size(); ++index)
            total += lines_.costAcrossJoins(line[index - 1], line[index]);
        return total;
    }

    /// In the direction of travel, which matters at a ledge.
    [[nodiscard]] double costBetween(std::size_t first, std::size_t second) const {
        return isReversed_ ? lines_.costAcrossJoins(points_[second], points_[first])
                           : lines_.costAcrossJoins(points_[first], points_[second]);
    }

    /// Afterwards each line lies on one floor, but for the hair across each join.
    void splitAtJoins() {
        Polyline split;
        for (const Point next : points_) {
            if (!split.empty()) std::ignore = lines_.costAcrossJoins(split.back(), next, &split);
            split.push_back(next);
        }
        points_ = std::move(split);
    }

    [[nodiscard]] bool areOnOneFloor(Point a, Point b, Point c) const {
        return grid_.floorAt(a) == grid_.floorAt(b) && grid_.floorAt(b) == grid_.floorAt(c);
    }

    void dropCollinear() {
        Polyline kept;
        for (const Point next : points_) {
            if (kept.size() >= 2) {
                const Point a = kept[kept.size() - 2];
                const Point b = kept.back();
                const double cross = (b.x - a.x) * (next.y - b.y) - (b.y - a.y) * (next.x - b.x);
                const double dot = (b.x - a.x) * (next.x - b.x) + (b.y - a.y) * (next.y - b.y);
                if (std::abs(cross) < 1e-6 && dot > 0 && areOnOneFloor(a, b, next)) kept.pop_back();
            }
            kept.push_back(next);
        }
        points_ = std::move(kept);
    }

    void pull() {
        std::vector<double> sofar{0};
        for (std::size_t index = 1; index < points_.size(); ++index)
            sofar.push_back(sofar.back() + costBetween(index - 1, index));
        Polyline kept{points_.front()};
        for (std::size_t anchor = 0; anchor + 1 < points_.size();) {
            const auto reaches = [&](std::size_t ahead) {
                return ahead < points_.size() &&
                       costBetween(anchor, ahead) <= (sofar[ahead] - sofar[anchor]) * (1 + 1e-12) &&
                       lines_.hasRoomAcrossJoins(points_[isReversed_ ? ahead : anchor],
                                                 points_[isReversed_ ? anchor : ahead], edges_);
            };
            // Longer and longer strides, then shorter: a line is tried only a few times.
            std::size_t ahead = reaches(points_.size() - 1) ? points_.size() - 1 : anchor + 1;
            std::size_t stride = 1;
            for (; reaches(ahead + stride); stride *= 2)
                ahead += stride;
            for (stride *= 2; stride > 0; stride /= 2) {
                if (reaches(ahead + stride)) ahead += stride;
            }
            kept.push_back(points_[ahead]);
            anchor = ahead;
        }
        points_ = std::move(kept);
    }

    /// Catmull-Rom's direction, at a share of the length of the shorter span beside the point.
    [[nodiscard]] Point tangentAt(std::size_t index, double share) const {
        if (index == 0 || index + 1 == points_.size()) return {};
        const Point before = points_[index - 1];
        const Point after = points_[index + 1];
        const double chord = distanceBetween(before, after);
        if (chord == 0 || !areOnOneFloor(before, points_[index], after)) return {};
        const double length = std::min(distanceBetween(before, points_[index]),
                                       distanceBetween(points_[index], after));
        const double scale = share * length / chord;
        return {(after.x - before.x) * scale, (after.y - before.y) * scale};
    }

    /// From point `first` to the next, both included.
    [[nodiscard]] Polyline spanFrom(std::size_t first, std::span<const double> shares) const {
        const Point a = points_[first];
        const Point b = points_[first + 1];
        const Point out = tangentAt(first, shares[first]);
        const Point in = tangentAt(first + 1, shares[first + 1]);
        const bool isStraight = out.x == 0 && out.y == 0 && in.x == 0 && in.y == 0;
        const int pieces = isStraight ? 1 : 12;
        Polyline span{a};
        for (int piece = 1; piece < pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const double ofB = t * t * (3 - 2 * t);
            const double ofOut = t * (1 - t) * (1 - t);
            const double ofIn = t * t * (t - 1);
            span.push_back({a.x + (b.x - a.x) * ofB + out.x * ofOut + in.x * ofIn,
                            a.y + (b.y - a.y) * ofB + out.y * ofOut + in.y * ofIn});
        }
        span.push_back(b);
        return span;
    }

    /// Over the straight line. Infinite if the curve comes too near a wall.
    [[nodiscard]] double excessOf(std::size_t first, std::span<const double> shares) const {
        const Polyline span = spanFrom(first, shares);
        const auto isTight = [&](Point from, Point to) { return !edges_.leaveRoomFor(from, to); };
        if (span.size() > 2 && std::ranges::adjacent_find(span, isTight) != span.end())
            return HUGE_VAL;
        return costOf(span) - costBetween(first, first + 1);
    }

    /// A curve is longer than its corners, so it spends what pulling has saved. A span with no
    /// tangents left is the pulled line again, which is known to be good.
    void curve() {
        if (points_.size() < 3) return;
        std::vector<double> shares(points_.size(), 1);
        for (bool tightened = true; tightened;) {
            std::vector<double> excess;
            for (std::size_t first = 0; first + 1 < points_.size(); ++first)
                excess.push_back(excessOf(first, shares));
            const double total = std::accumulate(excess.begin(), excess.end(), 0.0);
            if (total <= rawCost_ - cost()) break;
            const double worst = std::ranges::max(excess);
            tightened = false;
            for (std::size_t first = 0; first < excess.size(); ++first) {
                if (excess[first] <= 0 || excess[first] < worst / 2) continue;
                for (double& share : std::span(shares).subspan(first, 2)) {
                    tightened = tightened || share > 0;
                    share = share > 0.1 ? share / 2 : 0;
                }
            }
        }
        Polyline curved{points_.front()};
        for (std::size_t first = 0; first + 1 < points_.size(); ++first) {
            const Polyline span = spanFrom(first, shares);
            curved.insert(curved.end(), span.begin() + 1, span.end());
        }
        points_ = std::move(curved);
    }

    Grid grid_;
    LineWalk lines_;
    ClosedEdges edges_;
    Polyline points_;
    double rawCost_;
    bool isReversed_ = false;
};

} // namespace

SmoothPath smooth(const CostMap& given, std::span<const Cell> cells, Smoothing stage) {
    const CostMap map = cells.empty() ? given : startingAt(given, cells.front());
    const PathMeasure measure(fieldOf(map));
    SmoothPath path{.isCut = !cells.empty() && !map.stepCost(cells.front())};
    Polyline stretch;
    for (std::size_t index = 0; index < cells.size() && !path.isCut; ++index) {
        stretch.push_back(map.grid().centre(cells[index]));
        const LinkEdge* link = nullptr;
        if (index + 1 < cells.size()) {
            const auto step = measure.step(cells[index], cells[index + 1]);
            if (step && step->link == nullptr) continue;
            if (step) link = step->link;
            path.isCut = !step;
        }

        Smoother smoother(fieldOf(map), std::exchange(stretch, {}));
        smoother.smoothUpTo(stage);
        const std::size_t first = path.points.size();
        for (const Point point : smoother.points()) {
            const bool isJoined =
                path.points.size() > first &&
                map.grid().floorAt(path.points.back().at) != map.grid().floorAt(point);
            path.points.push_back({point, false, isJoined});
        }
        path.points[first].byLink = first > 0;
        path.cost += smoother.cost() + (link != nullptr ? link->cost : 0);
    }
    return path;
}

} // namespace waysmith
