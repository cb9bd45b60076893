// The boxes that indexes sort bodies by: in floats, rounded outwards, so they only ever err large.
#pragma once

#include <waysmith/spatial/spatial_index.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace waysmith::spatial {

template <int N>
struct Bounds {
    using Corner = std::array<float, N>;

    static constexpr Corner filled(float value) {
        Corner corner{};
        corner.fill(value);
        return corner;
    }

    /// It starts empty.
    Corner low = filled(HUGE_VALF);
    Corner high = filled(-HUGE_VALF);

    static Bounds everything() { return {filled(-HUGE_VALF), filled(HUGE_VALF)}; }
    static Bounds around(const Vector<N>& centre, const Vector<N>& half) {
        Bounds box;
        for (int axis = 0; axis < N; ++axis) {
            const double reach =
                half[axis] + (std::abs(centre[axis]) + half[axis]) * 1.3e-7 + 1e-30;
            box.low[axis] = static_cast<float>(centre[axis] - reach);
            box.high[axis] = static_cast<float>(centre[axis] + reach);
        }
        return box;
    }

    /// Without a branch, which would often be mispredicted.
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        int all = 1;
        for (int axis = 0; axis < N; ++axis)
            all &= static_cast<int>(low[axis] <= other.high[axis]) &
                   static_cast<int>(other.low[axis] <= high[axis]);
        return all != 0;
    }
    [[nodiscard]] bool holds(const Bounds& other) const { return joinedWith(other) == *this; }
    [[nodiscard]] Bounds joinedWith(const Bounds& other) const {
        Bounds both;
        for (int axis = 0; axis < N; ++axis) {
            both.low[axis] = (std::min)(low[axis], other.low[axis]);
            both.high[axis] = (std::max)(high[axis], other.high[axis]);
        }
        return both;
    }
    [[nodiscard]] Bounds grown(float margin) const {
        Bounds box = *this;
        for (int axis = 0; axis < N; ++axis) {
            box.low[axis] -= margin;
            box.high[axis] += margin;
        }
        return box;
    }

    [[nodiscard]] float middle(int axis) const { return (low[axis] + high[axis]) / 2; }
    [[nodiscard]] Corner middle() const {
        Corner corner{};
        for (int axis = 0; axis < N; ++axis)
            corner[axis] = middle(axis);
        return corner;
    }
    [[nodiscard]] float side(int axis) const { return high[axis] - low[axis]; }
    [[nodiscard]] int longestAxis() const {
        int longest = 0;
        for (int axis = 1; axis < N; ++axis)
            longest = side(axis) > side(longest) ? axis : longest;
        return longest;
    }
    [[nodiscard]] float longestSide() const {
        float longest = side(0);
        for (int axis = 1; axis < N; ++axis)
            longest = (std::max)(longest, side(axis));
        return longest;
    }
    /// Half its perimeter or surface: how likely a ray is to meet it.
    [[nodiscard]] float surface() const {
        if constexpr (N == 2) {
            return side(0) + side(1);
        } else {
            return side(0) * side(1) + side(2) * (side(0) + side(1));
        }
    }

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

template <int N>
struct Entry {
    Bounds<N> box{};
    BodyId body{};

    friend bool operator==(const Entry&, const Entry&) = default;
};

inline std::size_t indexOf(BodyId body) {
    return static_cast<std::size_t>(body);
}

template <class Value>
std::size_t bytesOf(const std::vector<Value>& values) {
    return values.capacity() * sizeof(Value);
}

} // namespace waysmith::spatial
