// Between the C API's values and the core's.
#pragma once

#include "capi/call.hpp"

#include <waysmith/level/edits.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/spatial/shapes.hpp>

#include <cmath>

namespace waysmith::capi {

static_assert(sizeof(WsCell) == sizeof(Cell) && sizeof(WsPoint) == sizeof(Point3));

/// No coordinate, time or amount is larger.
inline constexpr double hugeAmount = 1e12;

inline WsCell inC(Cell cell) {
    return {cell.x, cell.y};
}
inline WsPosition inC(Point position) {
    return {position.x, position.y};
}
inline WsPoint inC(const Point3& place) {
    return {place[0], place[1], place[2]};
}
inline WsBool inC(bool flag) {
    return flag ? 1 : 0;
}
inline std::uint32_t inC(ObjectId id) {
    return static_cast<std::uint32_t>(id);
}
inline std::uint32_t countInC(std::size_t count) {
    return static_cast<std::uint32_t>(std::min<std::size_t>(count, UINT32_MAX));
}

inline Cell fromC(WsCell cell) {
    return {cell.x, cell.y};
}
inline double readFinite(Call& call, double value, std::string_view name) {
    return call.number(value, name, -hugeAmount, hugeAmount);
}
inline Point fromC(Call& call, WsPosition position) {
    return {readFinite(call, position.x, "x"), readFinite(call, position.y, "y")};
}
inline Point3 fromC(Call& call, const WsPoint& place) {
    return {readFinite(call, place.x, "x"), readFinite(call, place.y, "y"),
            readFinite(call, place.z, "z")};
}
inline LayerMask allLayersBut(std::uint32_t ignored) {
    return LayerMask{~ignored};
}

/// A member that is 0 has its usual value. NaN stays, to be refused.
template <class Number>
Number orUsual(Number value, Number usual) {
    return value == 0 ? usual : value;
}
/// Likewise, where 0 is a value too, which a negative number then stands for.
inline double orUsualOrZero(double value, double usual) {
    return value < 0 ? 0 : orUsual(value, usual);
}

/// Refuses one that is on no floor.
Cell cellOnMap(Call& call, const Grid& grid, WsCell cell);
/// In the grid. It is empty if the call fails.
CellRect blockOnMap(Call& call, const Grid& grid, const WsRect* block);
void readCells(Call& call, const WsCell* cells, std::size_t count, std::vector<Cell>& read);

std::vector<WorldEdit> readEdits(Call& call, const WsEdit* edits, std::uint32_t count);

/// Of an agent or a target.
Vitals readVitals(Call& call, const auto& given) {
    return {call.number(orUsualOrZero(given.health, Vitals().health), "health", 0, hugeAmount),
            readFinite(call, given.threat, "threat"), given.priority, given.isInvulnerable != 0};
}

double readEyeHeight(Call& call, double height);
Cone readCone(Call& call, double range, double facing, double angle);
ViewQuery readView(Call& call, const Grid& grid, const WsView& view);

template <int N>
spatial::Vector<N> readVector(Call& call, const WsPoint& point) {
    if constexpr (N == 2) {
        return {readFinite(call, point.x, "x"), readFinite(call, point.y, "y")};
    } else {
        return fromC(call, point);
    }
}

/// A ball, a box or a polygon.
template <int N>
spatial::Shape<N> readShape(Call& call, const WsShape& shape) {
    using Shape = spatial::Shape<N>;
    if constexpr (N == 2) {
        if (shape.kind == WsShapePolygon) {
            std::vector<Point> corners;
            for (const WsPoint& corner : call.span(shape.corners, shape.cornerCount))
                corners.push_back(fromC(call, WsPosition{corner.x, corner.y}));
            const bool isSound = call.expect(corners.size() >= 2, "a polygon needs two corners");
            return isSound ? spatial::polygon(std::move(corners)) : Shape();
        }
    }
    const auto centre = readVector<N>(call, shape.centre);
    if (shape.kind == WsShapeBall)
        return Shape::ball(centre, call.number(shape.radius, "radius", 0, hugeAmount));
    call.expect(shape.kind == WsShapeBox, "a shape must be a ball, a box, or in 2D a polygon");
    const auto half = readVector<N>(call, shape.half);
    for (const double side : half)
        call.number(side, "half", 0, hugeAmount);
    return Shape::box(centre, half);
}

} // namespace waysmith::capi
