#include "volume/volume_regions.hpp"

#include <waysmith/volume/octree.hpp>

namespace waysmith {
namespace {

/// Checks that the nodes come in the one order that a build gives them.
struct OrderCheck {
    const OctreeData& tree;
    std::size_t branches = 0;
    std::size_t bricks = 0;

    bool passes(Slot slot, int level) {
        if (slot <= Slot::Blocked) return true;
        if (level == brickLevel) return indexIn(slot) == bricks++;
        if (indexIn(slot) < branches || indexIn(slot) >= tree.branchSlots.size() / 8) return false;
        for (int child = 0; child < 8; ++child) {
            if (!passes(tree.childOf(slot, child), level - 1)) return false;
        }
        return indexIn(slot) == branches++;
    }
};

struct NearestFree {
    OctreeCursor cursor;
    Point3 wanted;
    std::optional<Point3> best{};
    double bestGap = HUGE_VAL;

    void search(const Cube& cube) {
        const Point3 nearest = clampedTo(grownBy(cube.box(), -leafInset), wanted);
        const double gap = gapBetween(nearest, wanted);
        const Fill fill = gap < bestGap ? cursor.at(cube).fill : Fill::Blocked;
        if (fill == Fill::Free) std::tie(best, bestGap) = std::pair(nearest, gap);
        if (fill != Fill::Mixed) return;
        const int closest =
            Cube::indexOfChild(*cursor.tree().frame.voxelAt(nearest), cube.level - 1);
        for (const int flipped : {0, 1, 2, 4, 3, 5, 6, 7})
            search(cube.child(closest ^ flipped));
    }
};

} // namespace

const VolumeRegions& OctreeData::regions() const {
    std::call_once(labelling_, [this] { regions_ = std::make_shared<const VolumeRegions>(*this); });
    return *regions_;
}

std::optional<std::string> OctreeData::fault() const {
    if (frame.depth < minOctreeDepth || frame.depth > maxOctreeDepth || !(frame.voxel > 0) ||
        !(frame.radius >= 0) || !std::isfinite(normOf(frame.origin) + frame.voxel + frame.radius))
        return "its root cube is impossible";
    OrderCheck check{*this};
    const bool isWhole = !branchSlots.empty() && branchSlots.size() % 8 == 0 &&
                         bricks.size() <= maxBricks && check.passes(root(), frame.depth) &&
                         check.bricks == bricks.size();
    return isWhole ? std::nullopt : std::optional<std::string>("its nodes do not make a tree");
}

Box3 Octree::bounds() const {
    return data_->frame.toScene(data_->frame.root());
}

double Octree::voxelSize() const {
    return data_->frame.voxel;
}

double Octree::radius() const {
    return data_->frame.radius;
}

std::size_t Octree::bytes() const {
    return sizeof(OctreeData) + data_->branchSlots.size_bytes() + data_->bricks.size_bytes();
}

std::optional<OctreeLeaf> Octree::leafAt(const Point3& point) const {
    const OctreeFrame& frame = data_->frame;
    const auto voxel = frame.voxelAt(frame.toVoxels(point));
    if (!voxel) return std::nullopt;
    const OctreeNode leaf = OctreeCursor(*data_).at(*voxel);
    return OctreeLeaf{frame.toScene(leaf.cube), frame.depth - leaf.cube.level,
                      leaf.fill == Fill::Free};
}

std::optional<Point3> Octree::nearestFree(const Point3& point) const {
    if (!isInSceneRange(point)) return std::nullopt;
    if (const auto leaf = leafAt(point); leaf && leaf->isFree) return point;
    NearestFree nearest{OctreeCursor(*data_), data_->frame.toVoxels(point)};
    nearest.search(data_->frame.root());
    return nearest.best ? std::optional(data_->frame.toScene(*nearest.best)) : std::nullopt;
}

std::optional<double> Octree::firstBlocked(const Point3& from, const Point3& to) const {
    OctreeCursor cursor(*data_);
    const double share =
        shareUntilBlocked(cursor, data_->frame.toVoxels(from), data_->frame.toVoxels(to));
    if (share > 1) return std::nullopt;
    return share > 0 ? share * gapBetween(from, to) : 0;
}

std::optional<OctreeRegion> Octree::regionAt(const Point3& point) const {
    OctreeCursor cursor(*data_);
    const auto voxel = data_->frame.voxelAt(data_->frame.toVoxels(point));
    if (!voxel || cursor.at(*voxel).fill != Fill::Free) return std::nullopt;
    return OctreeRegion{data_->regions().at(cursor, *voxel)};
}

bool operator==(const Octree& a, const Octree& b) {
    return a.data_->frame == b.data_->frame &&
           std::ranges::equal(a.data_->branchSlots, b.data_->branchSlots) &&
           std::ranges::equal(a.data_->bricks, b.data_->bricks);
}

} // namespace waysmith
