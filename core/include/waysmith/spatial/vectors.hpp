// Arithmetic on vectors of two or three numbers.
#pragma once

#include <array>
#include <cmath>
#include <optional>

namespace waysmith::spatial {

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

} // namespace waysmith::spatial
