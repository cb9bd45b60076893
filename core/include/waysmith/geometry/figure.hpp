// Circles, segments and polygons in the plane, with exact tests against points and lines.
#pragma once

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/grid.hpp>

#include <vector>

namespace waysmith {

struct Extent {
    Point low{};
    Point high{};

    static Extent around(Point middle, double reach) {
        return {middle - Point{reach, reach}, middle + Point{reach, reach}};
    }
    static Extent between(Point a, Point b) {
        return {{(std::min)(a.x, b.x), (std::min)(a.y, b.y)},
                {(std::max)(a.x, b.x), (std::max)(a.y, b.y)}};
    }
    /// Touching counts.
    [[nodiscard]] bool overlaps(const Extent& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    /// A block that holds every cell that this touches. It may reach off the map.
    [[nodiscard]] CellRect cellsOn(const Grid& grid) const;
};

/// A circle while it has no corners, a segment with two, and otherwise a polygon, perhaps concave.
struct Figure {
    Point centre{};
    double radius = 0;
    std::vector<Point> corners{};

    [[nodiscard]] bool isCircle() const { return corners.empty(); }
    [[nodiscard]] Extent extent() const;
    [[nodiscard]] bool contains(Point point) const;
    /// 0 inside.
    [[nodiscard]] double distanceTo(Point point) const;

    template <class Visit>
    void forEachEdge(const Visit& visit) const {
        for (std::size_t index = 1; index < corners.size(); ++index)
            visit(corners[index - 1], corners[index]);
        if (corners.size() > 2) visit(corners.back(), corners.front());
    }

    /// Calls `visit(t)`, in no order, wherever the line `from + t × along` crosses the outline.
    template <class Visit>
    void forEachCrossing(Point from, Point along, const Visit& visit) const {
        forEachEdge([&](Point a, Point b) {
            const double sideOfA = cross(along, a - from);
            const double sideOfB = cross(along, b - from);
            if ((sideOfA < 0) == (sideOfB < 0)) return;
            const Point place = a - from + (b - a) * (sideOfA / (sideOfA - sideOfB));
            visit(dot(place, along) / dot(along, along));
        });
        if (!isCircle()) return;
        const double squared = dot(along, along);
        const double aside = cross(along, centre - from);
        const double room = radius * radius * squared - aside * aside;
        if (room <= 0) return;
        for (const double sign : {-1.0, 1.0})
            visit((dot(centre - from, along) + sign * std::sqrt(room)) / squared);
    }

    friend bool operator==(const Figure&, const Figure&) = default;
};

} // namespace waysmith
