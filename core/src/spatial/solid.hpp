// A shape as the exact tests read it, and those tests.
#pragma once

#include <waysmith/geometry/figure.hpp>
#include <waysmith/spatial/bounds.hpp>
#include <waysmith/spatial/vectors.hpp>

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
