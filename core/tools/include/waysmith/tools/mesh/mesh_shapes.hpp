// What a triangle BVH holds and is asked about.
#pragma once

#include <waysmith/spatial/bounds.hpp>

#include <limits>

namespace waysmith {

inline constexpr float meshInfinity = std::numeric_limits<float>::infinity();

using MeshPoint = std::array<float, 3>;
using MeshTriangle = std::array<MeshPoint, 3>;

using MeshBox = spatial::Bounds<3>;

inline MeshBox boxAround(const MeshTriangle& triangle) {
    const auto& [a, b, c] = triangle;
    return MeshBox{a, a}.joinedWith({b, b}).joinedWith({c, c});
}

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
