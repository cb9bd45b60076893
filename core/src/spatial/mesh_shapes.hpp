// What a triangle BVH holds and is asked about.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace waysmith {

inline constexpr float meshInfinity = std::numeric_limits<float>::infinity();

using MeshPoint = std::array<float, 3>;
using MeshTriangle = std::array<MeshPoint, 3>;

/// Its faces belong to it. It starts empty.
struct MeshBox {
    MeshPoint low{meshInfinity, meshInfinity, meshInfinity};
    MeshPoint high{-meshInfinity, -meshInfinity, -meshInfinity};

    static MeshBox around(const MeshTriangle& triangle) {
        MeshBox box{triangle[0], triangle[0]};
        box.add({triangle[1], triangle[1]});
        box.add({triangle[2], triangle[2]});
        return box;
    }

    void add(const MeshBox& other) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }

    [[nodiscard]] bool touches(const MeshBox& other) const {
        const auto meets = [&](int axis) {
            return low[axis] <= other.high[axis] && other.low[axis] <= high[axis];
        };
        return meets(0) && meets(1) && meets(2);
    }

    bool operator==(const MeshBox&) const = default;
};

/// Distances are in multiples of `direction`, so a segment is its span with a maximum of 1.
/// A ray hits nothing if its origin or direction is not finite, or its direction is under 1e-18.
struct MeshRay {
    MeshPoint origin{};
    MeshPoint direction{};
    float maxDistance = meshInfinity; ///< A hit at just this distance counts.
};

struct MeshHit {
    std::uint32_t triangle = 0; ///< Its place in the list that the tree was built from.
    float distance = 0;

    bool operator==(const MeshHit&) const = default;
};

} // namespace waysmith
