#include "tile_maps/outlines.hpp"

#include <numbers>

namespace waysmith::tile_maps {
namespace {

/// Few for a small one, as it may become a prop.
int sidesFor(const QRectF& box) {
    return std::max(std::abs(box.width()), std::abs(box.height())) <= 32 ? 16 : 64;
}

QPointF onUnitCircle(int side, int sides) {
    const double angle = 2 * std::numbers::pi * side / sides;
    return {std::cos(angle), std::sin(angle)};
}

} // namespace

SourceShape Outline::through(const QTransform& toCells) const {
    SourceShape shape{form, {}, properties};
    for (const QPointF point : toCells.map(points))
        shape.points.push_back({point.x(), point.y()});
    return shape;
}

std::vector<SourceShape> shapesThrough(const std::vector<Outline>& outlines,
                                       const QTransform& toCells) {
    std::vector<SourceShape> shapes;
    shapes.reserve(outlines.size());
    for (const Outline& outline : outlines)
        shapes.push_back(outline.through(toCells));
    return shapes;
}

QPolygonF cornersOf(const QRectF& box) {
    return QPolygonF({box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()});
}

QPolygonF ellipseIn(const QRectF& box) {
    QPolygonF outline;
    for (int side = 0; side < sidesFor(box); ++side) {
        const QPointF way = onUnitCircle(side, sidesFor(box));
        outline << box.center() + QPointF(box.width() * way.x(), box.height() * way.y()) / 2;
    }
    return outline;
}

QPolygonF capsuleIn(const QRectF& box) {
    const double radius = std::min(std::abs(box.width()), std::abs(box.height())) / 2;
    const QRectF core = box.normalized().adjusted(radius, radius, -radius, -radius);
    constexpr int sides = 128;
    QPolygonF outline;
    int quarter = 0;
    for (const QPointF corner :
         {core.bottomRight(), core.bottomLeft(), core.topLeft(), core.topRight()}) {
        for (int side = 0; side <= sides / 4; ++side)
            outline << corner + onUnitCircle(quarter * sides / 4 + side, sides) * radius;
        ++quarter;
    }
    return outline;
}

} // namespace waysmith::tile_maps
