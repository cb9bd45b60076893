// A ray against eight boxes or eight triangles, portably and with AVX2. Each returns a bit a lane.
//
// `entered` gives the boxes that the ray enters within `limit`, and how far off each is.
// `crossed` gives the triangles that the ray's line may cross: it only sifts, and never rejects
// one that `MeshAim::distanceTo` would accept, since rounding cannot reverse two products.
#pragma once

#include "mesh/mesh_aim.hpp"

#include <waysmith/tools/mesh/mesh_tree.hpp>

namespace waysmith {

struct MeshPortableLanes {
    static unsigned entered(const MeshBranch& branch, const MeshAim& aim, float limit,
                            MeshRow& entries) {
        std::array<unsigned, meshWidth> flags{};
        MeshRow nearest{};
#ifdef __GNUC__
#pragma GCC unroll 1
#endif
        for (int lane = 0; lane < meshWidth; ++lane) {
            float entry = 0;
            float exit = limit;
            for (int axis = 0; axis < 3; ++axis) {
                const int row = aim.entryPlanes[axis];
                const float from = aim.origin[axis];
                const float in = (branch.planes[row][lane] - from) * aim.entryRate[axis];
                const float out = (branch.planes[row ^ 1][lane] - from) * aim.exitRate[axis];
                entry = entry > in ? entry : in;
                exit = exit < out ? exit : out;
            }
            nearest[lane] = entry;
            flags[lane] = entry <= exit ? ~0U : 0U;
        }
        entries = nearest;
        return packed(flags);
    }

    static unsigned crossed(const MeshLeaf& leaf, const MeshAim& aim) {
        std::array<unsigned, meshWidth> flags{};
        for (int lane = 0; lane < meshWidth; ++lane) {
            MeshPoint x{};
            MeshPoint y{};
            for (int corner = 0; corner < 3; ++corner) {
                const auto along = [&](int axis) {
                    return leaf.corners[aim.axes[axis]][corner][lane] - aim.start[axis];
                };
                x[corner] = along(0) - aim.shearX * along(2);
                y[corner] = along(1) - aim.shearY * along(2);
            }
            unsigned left = 0;
            unsigned right = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const int next = (corner + 1) % 3;
                left |= x[corner] * y[next] > y[corner] * x[next] ? ~0U : 0U;
                right |= x[corner] * y[next] < y[corner] * x[next] ? ~0U : 0U;
            }
            flags[lane] = ~(left & right);
        }
        return packed(flags);
    }

private:
    static unsigned packed(const std::array<unsigned, meshWidth>& flags) {
        static constexpr std::array<unsigned, meshWidth> bits{1, 2, 4, 8, 16, 32, 64, 128};
        unsigned mask = 0;
        for (int lane = 0; lane < meshWidth; ++lane)
            mask |= flags[lane] & bits[lane];
        return mask;
    }
};

#ifdef WAYSMITH_MESH_X86

/// No vector appears in a public signature, so code compiled without AVX2 can call these.
struct MeshAvx2Lanes {
    [[gnu::target("avx2")]] static unsigned entered(const MeshBranch& branch, const MeshAim& aim,
                                                    float limit, MeshRow& entries) {
        const __m256 entry = _mm256_max_ps(_mm256_max_ps(in(branch, aim, 0), _mm256_setzero_ps()),
                                           _mm256_max_ps(in(branch, aim, 1), in(branch, aim, 2)));
        const __m256 exit = _mm256_min_ps(_mm256_min_ps(out(branch, aim, 0), _mm256_set1_ps(limit)),
                                          _mm256_min_ps(out(branch, aim, 1), out(branch, aim, 2)));
        _mm256_storeu_ps(entries.data(), entry);
        return _mm256_movemask_ps(_mm256_cmp_ps(entry, exit, _CMP_LE_OQ));
    }

    [[gnu::target("avx2")]] static unsigned crossed(const MeshLeaf& leaf, const MeshAim& aim) {
        Flat from = sheared(leaf, aim, 2);
        __m256 left = _mm256_setzero_ps();
        __m256 right = _mm256_setzero_ps();
        for (int corner = 0; corner < 3; ++corner) {
            const Flat to = sheared(leaf, aim, corner);
            left = _mm256_or_ps(left, _mm256_cmp_ps(from.x * to.y, from.y * to.x, _CMP_GT_OQ));
            right = _mm256_or_ps(right, _mm256_cmp_ps(from.x * to.y, from.y * to.x, _CMP_LT_OQ));
            from = to;
        }
        return ~_mm256_movemask_ps(_mm256_and_ps(left, right));
    }

private:
    struct Flat {
        __m256 x;
        __m256 y;
    };

    [[gnu::target("avx2")]] static __m256 minus(const MeshRow& row, float value) {
        return _mm256_loadu_ps(row.data()) - _mm256_set1_ps(value);
    }
    [[gnu::target("avx2")]] static __m256 in(const MeshBranch& branch, const MeshAim& aim,
                                             int axis) {
        return minus(branch.planes[aim.entryPlanes[axis]], aim.origin[axis]) * aim.entryRate[axis];
    }
    [[gnu::target("avx2")]] static __m256 out(const MeshBranch& branch, const MeshAim& aim,
                                              int axis) {
        return minus(branch.planes[aim.entryPlanes[axis] ^ 1], aim.origin[axis]) *
               aim.exitRate[axis];
    }
    [[gnu::target("avx2")]] static Flat sheared(const MeshLeaf& leaf, const MeshAim& aim,
                                                int corner) {
        const __m256 depth = minus(leaf.corners[aim.axes[2]][corner], aim.start[2]);
        return {minus(leaf.corners[aim.axes[0]][corner], aim.start[0]) - depth * aim.shearX,
                minus(leaf.corners[aim.axes[1]][corner], aim.start[1]) - depth * aim.shearY};
    }
};

#endif

} // namespace waysmith
