// A shape as the exact tests read it, and those tests.
#pragma once

#include "geometry/figure.hpp"
#include "spatial/bounds.hpp"

namespace waysmith::spatial {

template <int N>
struct Solid {
    Vector<N> centre{};
    Vector<N> half{};
    Form form = Form::Ball;
    const Figure* outline = nullptr; ///< Of a polygon, from its centre.

    static Solid of(const Bounds<N>& box) {
        Solid solid{.form = Form::Box};
        for (int axis = 0; axis < N; ++axis) {
            solid.centre[axis] = (double{box.low[axis]} + box.high[axis]) / 2;
            solid.half[axis] = (double{box.high[axis]} - box.low[axis]) / 2;
        }
        return solid;
    }
};

template <std::size_t N>
std::array<double, N> minus(std::array<double, N> a, const std::array<double, N>& b) {
    for (std::size_t axis = 0; axis < N; ++axis)
        a[axis] -= b[axis];
    return a;
}
/// `from + along × factor`.
template <std::size_t N>
std::array<double, N> stepped(std::array<double, N> from, const std::array<double, N>& along,
                              double factor) {
    for (std::size_t axis = 0; axis < N; ++axis)
        from[axis] += along[axis] * factor;
    return from;
}
template <std::size_t N>
double dotOf(const std::array<double, N>& a, const std::array<double, N>& b) {
    double sum = 0;
    for (std::size_t axis = 0; axis < N; ++axis)
        sum += a[axis] * b[axis];
    return sum;
}
template <std::size_t N>
double normOf(const std::array<double, N>& a) {
    return std::sqrt(dotOf(a, a));
}

/// Of length 1, or nothing.
template <std::size_t N>
std::optional<std::array<double, N>> unitOf(std::array<double, N> direction) {
    const double length = normOf(direction);
    if (!(length > 0) || std::isinf(length)) return std::nullopt;
    for (double& part : direction)
        part /= length;
    return direction;
}

/// So that shapes which touch in decimal numbers still do in binary ones.
template <std::size_t N>
double roundingAt(const std::array<double, N>& place, double size) {
    for (const double coordinate : place)
        size += std::abs(coordinate);
    return size * 1e-15;
}

template <std::size_t N>
bool ballsOverlap(const std::array<double, N>& a, const std::array<double, N>& b, double radii) {
    const auto gap = minus(a, b);
    const double reach = radii + roundingAt(a, radii);
    return dotOf(gap, gap) <= reach * reach;
}

template <int N>
bool overlap(const Solid<N>& a, const Solid<N>& b);
/// 0 inside.
template <int N>
double distanceTo(const Solid<N>& solid, const std::type_identity_t<Vector<N>>& point);
/// The ray's direction has length 1. Infinite for a miss.
template <int N>
double distanceAlong(const Ray<N>& ray, const Solid<N>& solid);
/// The sector's direction has length 1.
template <int N>
bool touches(const Sector<N>& sector, const Solid<N>& solid);
template <int N>
bool touches(const Frustum<N>& frustum, const Solid<N>& solid);

} // namespace waysmith::spatial
