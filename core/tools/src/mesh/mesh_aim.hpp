// A ray made ready for testing, and the one rule for whether it hits a triangle.
//
// Corners are sheared so that the ray runs along an axis (Woop, Benthin and Wald's watertight
// test). A shared corner lands on the same spot for each triangle, so no ray slips between two.
#pragma once

#include "mesh/mesh_quad.hpp"

#include <cmath>

namespace waysmith {

struct MeshAim {
    MeshQuad origin;
    /// 1 / direction, a little less for entering a box and a little more for leaving, to outweigh
    /// rounding. Always finite, so that 0 × ∞ cannot arise.
    MeshQuad entryRate;
    MeshQuad exitRate;
    std::array<int, 3> entryPlanes; ///< Rows of a branch. The exit is the other of each pair.
    std::array<int, 3> axes;        ///< The ray runs mostly along the last.
    MeshPoint start;                ///< The origin, in the order of `axes`.
    float shearX;
    float shearY;
    float pace; ///< The direction along the last axis.

    static bool accepts(const MeshRay& ray) {
        const MeshQuad direction(ray.direction);
        const MeshQuad origin(ray.origin);
        // Zero times anything is zero, unless it is infinite or not a number.
        const MeshQuad poison = direction * MeshQuad(0.0F) + origin * MeshQuad(0.0F);
        const MeshQuad squares = direction * direction + poison;
        return squares[0] + squares[1] + squares[2] >= 1e-36F && ray.maxDistance >= 0;
    }

    /// The ray must be one that `accepts` allows.
    explicit MeshAim(const MeshRay& ray) : origin(ray.origin) {
        const MeshPoint& d = ray.direction;
        const MeshQuad rate =
            greater(lesser(MeshQuad(1.0F) / MeshQuad(d, 1), MeshQuad(1e38F)), MeshQuad(-1e38F));
        entryRate = rate * MeshQuad(1 - 0x1p-20F);
        exitRate = rate * MeshQuad(1 + 0x1p-20F);
        for (int axis = 0; axis < 3; ++axis)
            entryPlanes[axis] = 2 * axis + static_cast<int>(std::signbit(d[axis]));

        // Looked up, because a branch here would be guessed wrongly half of the time.
        static constexpr std::array<std::array<int, 3>, 4> orders{
            {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};
        const float x = std::abs(d[0]);
        const float y = std::abs(d[1]);
        axes =
            orders[static_cast<int>(y > x) + 2 * static_cast<int>(std::abs(d[2]) > std::max(x, y))];
        start = {ray.origin[axes[0]], ray.origin[axes[1]], ray.origin[axes[2]]};
        pace = d[axes[2]];
        shearX = d[axes[0]] / pace;
        shearY = d[axes[1]] / pace;
    }

    /// Infinite for a miss. `coordinate(corner, axis)` reads the triangle.
    template <class Coordinate>
    [[nodiscard]] float distanceTo(const Coordinate& coordinate) const {
        // A product of two floats is exact as a double, so the signs below are exact too.
        std::array<double, 3> x{};
        std::array<double, 3> y{};
        std::array<double, 3> z{};
        MeshTriangle triangle{};
        for (int corner = 0; corner < 3; ++corner) {
            const float depth = coordinate(corner, axes[2]) - start[2];
            x[corner] = (coordinate(corner, axes[0]) - start[0]) - shearX * depth;
            y[corner] = (coordinate(corner, axes[1]) - start[1]) - shearY * depth;
            z[corner] = depth;
            triangle[corner] = {coordinate(corner, 0), coordinate(corner, 1),
                                coordinate(corner, 2)};
        }
        const double u = x[1] * y[2] - y[1] * x[2];
        const double v = x[2] * y[0] - y[2] * x[0];
        const double w = x[0] * y[1] - y[0] * x[1];
        if (std::min(std::min(u, v), w) * std::max(std::max(u, v), w) < 0) return meshInfinity;
        // Seen edge on, this is 0 / 0, which fails the test after it.
        const double distance = (u * z[0] + v * z[1] + w * z[2]) / ((u + v + w) * pace);
        if (distance >= 0 && distance <= std::numeric_limits<float>::max())
            return heldTo(MeshQuadBox::padded(triangle), static_cast<float>(distance));
        return meshInfinity;
    }

private:
    /// A hit never comes before the triangle's own box, as a branch would measure it. Pruning
    /// therefore cannot change an answer, however a grazing ray is rounded.
    [[nodiscard]] float heldTo(const MeshQuadBox& box, float distance) const {
        const MeshQuad low = box.low - origin;
        const MeshQuad high = box.high - origin;
        const MeshQuad in = lesser(low * entryRate, high * entryRate);
        const MeshQuad out = greater(low * exitRate, high * exitRate);
        const float entry = std::max(std::max(0.0F, in[0]), std::max(in[1], in[2]));
        if (entry > std::min(out[0], std::min(out[1], out[2]))) return meshInfinity;
        return std::max(entry, distance);
    }
};

} // namespace waysmith
