// A sparse octree of free and blocked space, for an agent of one radius.
#pragma once

#include <waysmith/base/detail.hpp>
#include <waysmith/base/executor.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/volume/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace waysmith {

class OctreeData;

/// 4096 voxels a side.
inline constexpr int maxOctreeDepth = 12;

/// Lengths are in the scene's units, here and in every query.
struct OctreeSettings {
    double minSize = 0; ///< The side of a voxel. With 0, the scene's own, or a 512th of the root.
    /// Voxels grow to keep within it, or within 3. With 0, a `minSize` past `maxOctreeDepth` is
    /// refused.
    int depthLimit = 0;
    double radius = 0; ///< Every point of a free leaf is at least this far from all geometry.
    std::vector<Point3> reach{}; ///< Points for the root to hold, if the scene has no limits.
};

/// Only to be compared with others of the same tree.
enum class OctreeRegion : std::uint32_t {};

struct OctreeLeaf {
    Box3 bounds{};
    int depth = 0;
    bool isFree = false;

    friend bool operator==(const OctreeLeaf&, const OctreeLeaf&) = default;
};

/// It never changes. Copies share it, and so may threads. All beyond the root is blocked.
class Octree {
public:
    /// Refuses an empty scene, values that are not finite, and a resolution past the limits.
    static Result<Octree> build(const VolumeScene& scene, const OctreeSettings& settings = {},
                                const WorkOptions& options = {});

    /// Of the root.
    [[nodiscard]] Box3 bounds() const;
    [[nodiscard]] double voxelSize() const;
    [[nodiscard]] double radius() const;
    /// The memory that its nodes take.
    [[nodiscard]] std::size_t bytes() const;

    /// Nothing beyond the root.
    [[nodiscard]] std::optional<OctreeLeaf> leafAt(const Point3& point) const;
    /// The point itself if it is free, or else one just inside the nearest free leaf.
    [[nodiscard]] std::optional<Point3> nearestFree(const Point3& point) const;
    /// How far from `from` the segment first meets a blocked leaf, if it does.
    [[nodiscard]] std::optional<double> firstBlocked(const Point3& from, const Point3& to) const;
    /// Free points have a path between them just when they have the same region. The first call
    /// labels the whole tree.
    [[nodiscard]] std::optional<OctreeRegion> regionAt(const Point3& point) const;

    friend bool operator==(const Octree& a, const Octree& b);

private:
    friend detail::Inside<Octree>;
    explicit Octree(std::shared_ptr<const OctreeData> data) : data_(std::move(data)) {}

    std::shared_ptr<const OctreeData> data_;
};

/// Adds obstacles that come, move and go to an octree, which may be a baked one.
class OctreeUpdater {
public:
    explicit OctreeUpdater(const Octree& fixed) : fixed_(fixed), latest_(fixed) {}

    /// Builds only the nodes that touch an obstacle unlike the last call's. The rest are copied.
    Result<Octree> update(std::span<const Solid3> obstacles);

private:
    Octree fixed_;
    Octree latest_;
    std::vector<Solid3> obstacles_;
};

} // namespace waysmith
