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

/// From `a` to the point of the segment that is nearest.
inline Point alongSegment(Point point, Point a, Point b) {
    return a == b ? Point{}
                  : (b - a) * std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
}
inline double distanceToSegment(Point point, Point a, Point b) {
    return distanceBetween(point, a + alongSegment(point, a, b));
}

/// 0 if they cross.
inline double distanceBetweenSegments(Point a, Point b, Point c, Point d) {
    if (cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
        cross(d - c, a - c) * cross(d - c, b - c) < 0)
        return 0;
    return (std::min)({distanceToSegment(a, c, d), distanceToSegment(b, c, d),
                       distanceToSegment(c, a, b), distanceToSegment(d, a, b)});
}

/// The cosine and the sine, with the same bits on every platform.
Point headingOf(double degrees);
/// From −180 to 180, with the same bits on every platform.
double signedAngleOf(Point direction);
/// From 0 up to 360.
inline double wrappedAngle(double degrees) {
    return degrees - 360 * std::floor(degrees / 360);
}
inline double angleOf(Point direction) {
    return wrappedAngle(signedAngleOf(direction));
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
