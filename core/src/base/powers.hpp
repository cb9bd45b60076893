// Powers and roots with the same bits on every platform, which `pow` and `log2` do not promise.
#pragma once

#include <cmath>
#include <numbers>

namespace waysmith {

/// The value is above 0.
inline double powerOfTwoAtLeast(double value) {
    int exponent = 0;
    return std::frexp(value, &exponent) == 0.5 ? value : std::ldexp(1.0, exponent);
}

/// By ratio. The value is above 0.
inline double nearestPowerOfTwo(double value) {
    return powerOfTwoAtLeast(value / std::numbers::sqrt2);
}

/// `degree` is 1, 2 or 3, and the value is not negative.
inline double rootOf(double value, int degree) {
    if (degree == 1 || value == 0) return value;
    if (degree == 2) return std::sqrt(value);
    double root = std::ldexp(1.0, std::ilogb(value) / 3);
    for (int round = 0; round < 8; ++round)
        root = (2 * root + value / (root * root)) / 3;
    return root;
}

} // namespace waysmith
