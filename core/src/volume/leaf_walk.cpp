// Following a segment from leaf to leaf.
#include "volume/octree_data.hpp"

namespace waysmith {
namespace {

/// In voxels. Well under `leafInset`, and well over any rounding.
constexpr double grazing = 1.0 / 1024;

/// Whether all the voxels that come within `grazing` of a point are free.
bool isFreeAround(OctreeCursor& cursor, const Point3& point) {
    for (int corner = 0; corner < 8; ++corner) {
        Voxel voxel{};
        for (int axis = 0; axis < 3; ++axis)
            voxel[axis] = static_cast<int>(
                std::floor(point[axis] + ((corner >> axis & 1) != 0 ? grazing : -grazing)));
        if (cursor.at(voxel).fill != Fill::Free) return false;
    }
    return true;
}

struct LeafExit {
    int axis = 0;
    double share = HUGE_VAL;
};

/// `inverse` is 1 over each part of the segment's direction, or 0 where it has none.
LeafExit exitFrom(const Cube& cube, const Point3& from, const Point3& inverse) {
    LeafExit first;
    for (int axis = 0; axis < 3; ++axis) {
        const int face = cube.corner[axis] + (inverse[axis] > 0 ? cube.side() : 0);
        const double share = inverse[axis] == 0 ? HUGE_VAL : (face - from[axis]) * inverse[axis];
        first = {share < first.share ? axis : first.axis, std::min(first.share, share)};
    }
    return first;
}

} // namespace

double shareUntilBlocked(OctreeCursor& cursor, const Point3& from, const Point3& to,
                         int lowestLevel) {
    const auto first = cursor.tree().frame.voxelAt(from);
    const Point3 along = minus(to, from);
    if (!first || !std::isfinite(along[0] + along[1] + along[2])) return 0;
    Point3 inverse{};
    for (int axis = 0; axis < 3; ++axis)
        inverse[axis] = std::abs(along[axis]) > 1e-100 ? 1 / along[axis] : 0;

    Voxel voxel = *first;
    for (double entered = 0;;) {
        const OctreeNode leaf = cursor.at(voxel, lowestLevel);
        if (leaf.fill != Fill::Free) return entered;
        const Voxel& low = leaf.cube.corner;
        const int side = leaf.cube.side();
        const auto [through, share] = exitFrom(leaf.cube, from, inverse);
        entered = share;
        if (entered >= 1) return HUGE_VAL;

        const Point3 exit = stepped(from, along, entered);
        bool isNearEdge = false;
        for (const int axis : {(through + 1) % 3, (through + 2) % 3}) {
            const int at =
                std::clamp(static_cast<int>(exit[axis]), low[axis], low[axis] + side - 1);
            // Rounding must never take the walk back to a leaf that it has left.
            voxel[axis] = along[axis] > 0 ? std::max(at, voxel[axis]) : std::min(at, voxel[axis]);
            isNearEdge = isNearEdge || std::abs(exit[axis] - at - 0.5) > 0.5 - grazing;
        }
        voxel[through] = low[through] + (along[through] > 0 ? side : -1);
        if (isNearEdge && !isFreeAround(cursor, exit)) return entered;
    }
}

} // namespace waysmith
