// Arithmetic on points and boxes in 3D.
#pragma once

#include <waysmith/base/text.hpp>
#include <waysmith/spatial/vectors.hpp>
#include <waysmith/volume/scene.hpp>

#include <algorithm>
#include <span>

namespace waysmith {

using spatial::dotOf, spatial::minus, spatial::normOf, spatial::stepped;

inline constexpr Box3 emptyBox{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

inline Point3 widened(const std::array<float, 3>& corner) {
    return {corner[0], corner[1], corner[2]};
}
inline std::array<float, 3> narrowed(const Point3& point) {
    return {static_cast<float>(point[0]), static_cast<float>(point[1]),
            static_cast<float>(point[2])};
}
inline Point3 crossOf(const Point3& a, const Point3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline double gapBetween(const Point3& a, const Point3& b) {
    return normOf(minus(a, b));
}
inline Point3 partWay(const Point3& from, const Point3& to, double share) {
    return stepped(from, minus(to, from), share);
}
inline Point3 clampedTo(const Box3& box, Point3 point) {
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = (std::min)((std::max)(point[axis], box.low[axis]), box.high[axis]);
    return point;
}
inline Box3 joinedBox(Box3 box, const Box3& other) {
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] = (std::min)(box.low[axis], other.low[axis]);
        box.high[axis] = (std::max)(box.high[axis], other.high[axis]);
    }
    return box;
}
inline Box3 grownBy(const Box3& box, double margin) {
    return {stepped(box.low, {1, 1, 1}, -margin), stepped(box.high, {1, 1, 1}, margin)};
}
inline Point3 middleOf(const Box3& box) {
    return partWay(box.low, box.high, 0.5);
}
inline double longestSideOf(const Box3& box) {
    return (std::ranges::max)(minus(box.high, box.low));
}
inline Box3 boxOf(const Solid3& solid) {
    return {minus(solid.centre, solid.half), stepped(solid.centre, solid.half, 1)};
}
inline Solid3 solidOf(const Box3& box) {
    return Solid3::box(middleOf(box), minus(box.high, middleOf(box)));
}
/// Twice as long as the triangle's area.
inline Point3 normalOf(const Triangle& triangle) {
    const Point3 first = widened(triangle[0]);
    return crossOf(minus(widened(triangle[1]), first), minus(widened(triangle[2]), first));
}

/// Its limits, or else the box round its geometry.
inline Box3 extentOf(const VolumeScene& scene) {
    if (scene.limits) return *scene.limits;
    Box3 box = emptyBox;
    for (const Triangle& triangle : scene.triangles) {
        for (const auto& corner : triangle)
            box = joinedBox(box, {widened(corner), widened(corner)});
    }
    for (const Solid3& solid : scene.solids)
        box = joinedBox(box, boxOf(solid));
    return box;
}

inline double lengthAlong(std::span<const Point3> points) {
    double length = 0;
    for (std::size_t index = 1; index < points.size(); ++index)
        length += gapBetween(points[index - 1], points[index]);
    return length;
}

/// "1,2.5,3".
inline std::string pointName(const Point3& point) {
    return shortNumber(point[0]) + "," + shortNumber(point[1]) + "," + shortNumber(point[2]);
}

} // namespace waysmith
