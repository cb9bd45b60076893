// How a triangle BVH lies in memory: eight boxes or triangles side by side, a lane each.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/tools/mesh/mesh_shapes.hpp>

#include <optional>
#include <vector>

namespace waysmith {

inline constexpr int meshWidth = 8;
inline constexpr int meshIndexBits = 28;
/// No leaf lies deeper. The root's depth is 0.
inline constexpr int meshMaxDepth = 64;

using MeshRow = std::array<float, meshWidth>;

/// A branch, or a leaf with its count of triangles. Zero is the root, which is nobody's child, so
/// in a branch it marks an unused lane.
struct MeshLink {
    std::uint32_t bits;

    static MeshLink toBranch(std::uint32_t index) { return {index << 4U}; }
    static MeshLink toLeaf(std::uint32_t index, std::uint32_t count) {
        return {index << 4U | count};
    }

    [[nodiscard]] bool isUsed() const { return bits != 0; }
    [[nodiscard]] bool isLeaf() const { return count() != 0; }
    [[nodiscard]] std::uint32_t index() const { return bits >> 4U; }
    [[nodiscard]] int count() const { return static_cast<int>(bits & 15U); }
};

struct alignas(32) MeshBranch {
    /// Low x, high x, low y and so on. An unused lane has an empty box, which no ray enters.
    std::array<MeshRow, 6> planes{};
    std::array<MeshLink, meshWidth> children{};

    [[nodiscard]] MeshBox box(int lane) const {
        return {{planes[0][lane], planes[2][lane], planes[4][lane]},
                {planes[1][lane], planes[3][lane], planes[5][lane]}};
    }

    void setBox(int lane, const MeshBox& box) {
        for (int axis = 0; axis < 3; ++axis) {
            planes[2 * axis][lane] = box.low[axis];
            planes[2 * axis + 1][lane] = box.high[axis];
        }
    }
};

struct alignas(64) MeshLeaf {
    std::array<std::array<MeshRow, 3>, 3> corners{}; ///< By axis, then by corner.
    std::array<std::uint32_t, meshWidth> triangles{};

    [[nodiscard]] MeshPoint corner(int which, int lane) const {
        return {corners[0][which][lane], corners[1][which][lane], corners[2][which][lane]};
    }
    [[nodiscard]] MeshTriangle triangle(int lane) const {
        return {corner(0, lane), corner(1, lane), corner(2, lane)};
    }
};

struct MeshTree {
    std::vector<MeshBranch> branches{}; ///< The root comes first, even for an empty mesh.
    std::vector<MeshLeaf> leaves{};
    std::uint32_t triangleCount = 0;

    /// Branches are numbered first, then leaves.
    [[nodiscard]] std::uint32_t numberOf(MeshLink link) const {
        return link.index() + (link.isLeaf() ? static_cast<std::uint32_t>(branches.size()) : 0);
    }

    /// The first fault, if there is one.
    [[nodiscard]] std::optional<Error> validate() const;
};

} // namespace waysmith
