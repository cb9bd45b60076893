// An octree's nodes as cubes of voxels, and where those lie in the scene.
#pragma once

#include <waysmith/volume/octree.hpp>
#include <waysmith/volume/points.hpp>

#include <compare>
#include <tuple>

namespace waysmith {

using Voxel = std::array<int, 3>;

inline constexpr int minOctreeDepth = 3;

/// Its side is 2 to the power of `level`, in voxels.
struct Cube {
    Voxel corner{};
    int level = 0;

    [[nodiscard]] int side() const { return 1 << level; }
    /// Bit 0 of `index` chooses the upper half along x, bit 1 along y, and bit 2 along z.
    [[nodiscard]] Cube child(int index) const {
        const int half = side() / 2;
        return {{corner[0] + (index & 1) * half, corner[1] + (index >> 1 & 1) * half,
                 corner[2] + (index >> 2) * half},
                level - 1};
    }
    static Cube holding(const Voxel& voxel, int level) {
        return {
            {voxel[0] >> level << level, voxel[1] >> level << level, voxel[2] >> level << level},
            level};
    }
    static int indexOfChild(const Voxel& voxel, int childLevel) {
        return (voxel[0] >> childLevel & 1) | (voxel[1] >> childLevel & 1) << 1 |
               (voxel[2] >> childLevel & 1) << 2;
    }
    [[nodiscard]] Box3 box() const {
        const Point3 low{1.0 * corner[0], 1.0 * corner[1], 1.0 * corner[2]};
        return {low, stepped(low, {1, 1, 1}, side())};
    }

    friend bool operator==(const Cube&, const Cube&) = default;
    // libc++ 16 cannot default this, as its arrays have no `<=>`.
    friend std::strong_ordering operator<=>(const Cube& a, const Cube& b) {
        return std::tie(a.corner[0], a.corner[1], a.corner[2], a.level) <=>
               std::tie(b.corner[0], b.corner[1], b.corner[2], b.level);
    }
};

enum class Fill : std::uint8_t { Free, Blocked, Mixed };

struct OctreeNode {
    Cube cube{};
    Fill fill = Fill::Blocked;
    std::uint32_t id = 0; ///< Of a leaf: its number in a search.
};

struct OctreeFrame {
    Point3 origin{};
    double voxel = 1;
    int depth = minOctreeDepth;
    double radius = 0;

    /// Refuses what `Octree::build` refuses before it starts.
    static Result<OctreeFrame> fitting(const VolumeScene& scene, const OctreeSettings& settings);

    [[nodiscard]] Cube root() const { return {{}, depth}; }
    [[nodiscard]] Point3 toVoxels(const Point3& point) const {
        return {(point[0] - origin[0]) / voxel, (point[1] - origin[1]) / voxel,
                (point[2] - origin[2]) / voxel};
    }
    [[nodiscard]] Point3 toScene(const Point3& voxels) const {
        return stepped(origin, voxels, voxel);
    }
    [[nodiscard]] Box3 toScene(const Cube& cube) const {
        return {toScene(cube.box().low), toScene(cube.box().high)};
    }
    /// Of a point in voxels. Nothing beyond the root.
    [[nodiscard]] std::optional<Voxel> voxelAt(const Point3& voxels) const {
        if (!std::ranges::all_of(voxels,
                                 [this](double at) { return at >= 0 && at < root().side(); }))
            return std::nullopt;
        return Voxel{static_cast<int>(voxels[0]), static_cast<int>(voxels[1]),
                     static_cast<int>(voxels[2])};
    }
    [[nodiscard]] bool holds(const Voxel& at) const {
        return static_cast<unsigned>(at[0] | at[1] | at[2]) >> depth == 0;
    }

    friend bool operator==(const OctreeFrame&, const OctreeFrame&) = default;
};

} // namespace waysmith
