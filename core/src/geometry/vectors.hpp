// Points as vectors, and angles in degrees: 0 along +x, 90 along +y.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cmath>
#include <numbers>

namespace waysmith {

inline constexpr double radiansPerDegree = std::numbers::pi / 180;

constexpr Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}
/// Above 0 when `b` lies clockwise of `a` on the screen.
constexpr double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
constexpr Point perpendicular(Point a) {
    return {-a.y, a.x};
}
inline double lengthOf(Point a) {
    return std::sqrt(dot(a, a));
}
inline double distanceBetween(Point a, Point b) {
    return lengthOf(b - a);
}

inline double distanceToSegment(Point point, Point a, Point b) {
    const Point along = b - a;
    if (a == b) return distanceBetween(point, a);
    const double share = std::clamp(dot(point - a, along) / dot(along, along), 0.0, 1.0);
    return distanceBetween(point, a + along * share);
}

inline Point headingOf(double degrees) {
    return {std::cos(degrees * radiansPerDegree), std::sin(degrees * radiansPerDegree)};
}
/// From 0 up to 360.
inline double wrappedAngle(double degrees) {
    return degrees - 360 * std::floor(degrees / 360);
}
inline double angleOf(Point direction) {
    return wrappedAngle(std::atan2(direction.y, direction.x) / radiansPerDegree);
}
/// The shorter way round, from −180 up to 180.
inline double turnBetween(double from, double to) {
    return wrappedAngle(to - from + 180) - 180;
}
/// Turns a vector as far as `heading` is turned from +x.
constexpr Point turned(Point a, Point heading) {
    return heading * a.x + perpendicular(heading) * a.y;
}

} // namespace waysmith
