#include <waysmith/geometry/figure.hpp>

namespace waysmith {

CellRect Extent::cellsOn(const Grid& grid) const {
    const Cell first = grid.cellAt(low);
    const Cell last = grid.cellAt(high);
    return CellRect{first.x, first.y, last.x + 1, last.y + 1}.grown(1);
}

Extent Figure::extent() const {
    if (isCircle()) return Extent::around(centre, radius);
    Extent box{corners.front(), corners.front()};
    for (const Point corner : corners)
        box = {Extent::between(box.low, corner).low, Extent::between(box.high, corner).high};
    return box;
}

bool Figure::contains(Point point) const {
    if (isCircle()) return distanceBetween(point, centre) < radius;
    if (corners.size() < 3) return false;
    bool inside = false;
    forEachCrossing(point, {1, 0}, [&](double distance) { inside = inside != (distance > 0); });
    return inside;
}

double Figure::distanceTo(Point point) const {
    if (contains(point)) return 0;
    double nearest = isCircle() ? distanceBetween(point, centre) - radius : HUGE_VAL;
    forEachEdge(
        [&](Point a, Point b) { nearest = std::min(nearest, distanceToSegment(point, a, b)); });
    return nearest;
}

} // namespace waysmith
