// How an octree lies in memory, and how to find a node in it.
//
// A branch is eight slots. The last two levels are packed into bricks: a bit for each of 4³ voxels,
// x first. Children come before their parents, in order, so equal trees have equal arrays.
#pragma once

#include "search/cost.hpp"
#include "spatial/solid.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/volume/octree_nodes.hpp>

#include <bit>
#include <mutex>

namespace waysmith {

class VolumeRegions;

using Brick = std::uint64_t;

inline constexpr int brickLevel = 2;
inline constexpr std::size_t maxBricks = 4'000'000;
/// In voxels: how far inside its leaf a point of a path stays.
inline constexpr double leafInset = 1.0 / 64;

/// A whole cube that is free or blocked, or else the index of its branch or, at `brickLevel`,
/// brick.
enum class Slot : std::uint32_t { Free, Blocked };

inline Slot slotFor(std::size_t index) {
    return static_cast<Slot>(index + 2);
}
inline std::size_t indexIn(Slot slot) {
    WAYSMITH_ASSERT(slot > Slot::Blocked);
    return static_cast<std::size_t>(slot) - 2;
}

Error tooFine(double voxel);

inline int bitOf(const Voxel& voxel) {
    return (voxel[0] & 3) | (voxel[1] & 3) << 2 | (voxel[2] & 3) << 4;
}

/// The voxels of a brick that have one coordinate along an axis.
constexpr Brick brickPlane(int axis, int place) {
    constexpr std::array<Brick, 3> first{0x1111'1111'1111'1111, 0x000f'000f'000f'000f, 0xffff};
    return first[axis] << (place << 2 * axis);
}

class OctreeData {
public:
    /// A brick's 64 voxels, then its 8 cubes of 2³.
    static constexpr std::size_t idsInBrick = 72;

    /// `owner` keeps the arrays alive.
    OctreeData(const OctreeFrame& ownFrame, std::span<const Slot> ownSlots,
               std::span<const Brick> ownBricks, std::shared_ptr<const void> owner)
        : frame(ownFrame), branchSlots(ownSlots), bricks(ownBricks), owner_(std::move(owner)) {}

    /// The root is a branch even if it is all free or all blocked.
    [[nodiscard]] Slot root() const { return slotFor(branchSlots.size() / 8 - 1); }
    [[nodiscard]] Slot childOf(Slot slot, int index) const {
        return slot <= Slot::Blocked ? slot : branchSlots[indexIn(slot) * 8 + index];
    }
    [[nodiscard]] std::size_t nodeCount() const {
        return branchSlots.size() + bricks.size() * idsInBrick;
    }
    [[nodiscard]] const VolumeRegions& regions() const;
    /// Nothing else may be asked of a tree that has one.
    [[nodiscard]] std::optional<std::string> fault() const;

    OctreeFrame frame;
    std::span<const Slot> branchSlots;
    std::span<const Brick> bricks;

private:
    std::shared_ptr<const void> owner_;
    mutable std::once_flag labelling_;
    mutable std::shared_ptr<const VolumeRegions> regions_;
};

/// Finds nodes. It remembers the way to the last, so one near it is found in a step or two.
class OctreeCursor {
public:
    explicit OctreeCursor(const OctreeData& tree) : tree_(&tree), knownLevel_(tree.frame.depth) {
        branches_[knownLevel_] = static_cast<std::uint32_t>(indexIn(tree.root()));
    }

    [[nodiscard]] const OctreeData& tree() const { return *tree_; }

    /// The leaf that holds a voxel, or the mixed node at `lowestLevel` if the leaf is smaller.
    OctreeNode at(const Voxel& voxel, int lowestLevel = 0) {
        const OctreeFrame& frame = tree_->frame;
        if (!frame.holds(voxel)) return {Cube::holding(voxel, frame.depth)};
        if (lowestLevel >= frame.depth) return {frame.root(), Fill::Mixed};
        const auto unlike = static_cast<unsigned>((voxel[0] ^ last_[0]) | (voxel[1] ^ last_[1]) |
                                                  (voxel[2] ^ last_[2]));
        int level =
            std::max({knownLevel_, static_cast<int>(std::bit_width(unlike)), lowestLevel + 1});
        last_ = voxel;
        for (;;) {
            knownLevel_ = level--;
            const NodeId id = branches_[knownLevel_] * 8 + Cube::indexOfChild(voxel, level);
            const Slot slot = tree_->branchSlots[id];
            if (slot <= Slot::Blocked)
                return {Cube::holding(voxel, level), static_cast<Fill>(slot), id};
            if (level == lowestLevel) return {Cube::holding(voxel, level), Fill::Mixed, id};
            if (level == brickLevel) return inBrick(indexIn(slot), voxel, lowestLevel);
            branches_[level] = static_cast<std::uint32_t>(indexIn(slot));
        }
    }
    OctreeNode at(const Cube& cube) { return at(cube.corner, cube.level); }

private:
    [[nodiscard]] OctreeNode inBrick(std::size_t index, const Voxel& voxel, int lowestLevel) const {
        constexpr Brick firstOctant = 0x0033'0033;
        WAYSMITH_ASSERT(index < tree_->bricks.size());
        const Brick brick = tree_->bricks[index];
        const auto firstId =
            static_cast<NodeId>(tree_->branchSlots.size() + index * OctreeData::idsInBrick);
        const int bit = bitOf(voxel);
        const Brick octant = brick >> (bit & 0b10'10'10) & firstOctant;
        if (octant == 0 || octant == firstOctant)
            return {Cube::holding(voxel, 1), octant == 0 ? Fill::Free : Fill::Blocked,
                    firstId + 64 + Cube::indexOfChild(voxel, 1)};
        if (lowestLevel == 1) return {Cube::holding(voxel, 1), Fill::Mixed};
        return {{voxel, 0}, static_cast<Fill>(brick >> bit & 1U), firstId + bit};
    }

    const OctreeData* tree_;
    std::array<std::uint32_t, maxOctreeDepth + 1> branches_{};
    Voxel last_{};
    int knownLevel_; ///< From here up, `branches_` hold `last_`.
};

/// One of a cube's six faces.
struct Face {
    int axis = 0;
    bool isUpper = false;
};

inline constexpr std::array<Face, 6> allFaces{
    {{0, false}, {0, true}, {1, false}, {1, true}, {2, false}, {2, true}}};

inline Cube cubeBeyond(Cube cube, Face face) {
    cube.corner[face.axis] += face.isUpper ? cube.side() : -cube.side();
    return cube;
}

/// Calls `visit(neighbour, face)` for each free leaf, and each mixed node of `lowestLevel`, that
/// shares a face or part of one with a cube.
template <class Visit>
void forEachNeighbour(OctreeCursor& cursor, const Cube& cube, int lowestLevel, const Visit& visit) {
    std::array<Cube, 3 * maxOctreeDepth + 1> waiting;
    for (const Face face : allFaces) {
        waiting[0] = cubeBeyond(cube, face);
        for (std::size_t count = 1; count > 0;) {
            const OctreeNode node = cursor.at(waiting[--count]);
            if (node.fill == Fill::Blocked) continue;
            if (node.fill == Fill::Free || node.cube.level == lowestLevel) {
                visit(node, face);
                continue;
            }
            for (int child = 0; child < 8; ++child) {
                if (((child >> face.axis & 1) == 0) == face.isUpper)
                    waiting[count++] = node.cube.child(child);
            }
        }
    }
}

/// Likewise for free leaves alone. The shared square must be of `lowestLevel` at least.
template <class Visit>
void forEachLink(OctreeCursor& cursor, const Cube& leaf, int lowestLevel, const Visit& visit) {
    if (leaf.level < lowestLevel) return;
    forEachNeighbour(cursor, leaf, lowestLevel, [&](const OctreeNode& node, Face face) {
        if (node.fill == Fill::Free) visit(node, face);
    });
}

/// The lowest level whose faces have this area, in the scene's units.
inline int levelForOpening(const OctreeFrame& frame, double area) {
    int level = 0;
    while (level < frame.depth &&
           std::ldexp(frame.voxel * frame.voxel, 2 * level) < area * (1 - 1e-9))
        ++level;
    return level;
}

/// The share of a segment, in voxels, that it goes before it meets a blocked leaf or one below
/// `lowestLevel`, or grazes the edge of one. Infinite if it is clear.
double shareUntilBlocked(OctreeCursor& cursor, const Point3& from, const Point3& to,
                         int lowestLevel = 0);

template <>
struct detail::Inside<Octree> {
    static Octree make(std::shared_ptr<const OctreeData> data) { return Octree(std::move(data)); }
    static const OctreeData& data(const Octree& octree) { return *octree.data_; }
};

inline Octree octreeOver(std::shared_ptr<const OctreeData> data) {
    return detail::Inside<Octree>::make(std::move(data));
}
inline const OctreeData& dataOf(const Octree& octree) {
    return detail::Inside<Octree>::data(octree);
}

} // namespace waysmith
