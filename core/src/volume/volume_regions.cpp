#include "volume/volume_regions.hpp"

namespace waysmith {
namespace {

/// The voxels of `free` that are connected to its lowest.
Brick firstPocketOf(Brick free) {
    Brick pocket = free & (~free + 1);
    for (Brick before = 0; pocket != before;) {
        before = pocket;
        for (int axis = 0; axis < 3; ++axis) {
            const int stride = 1 << 2 * axis;
            pocket |= free & ((pocket & ~brickPlane(axis, 3)) << stride |
                              (pocket & ~brickPlane(axis, 0)) >> stride);
        }
    }
    return pocket;
}

} // namespace

VolumeRegions::VolumeRegions(const OctreeData& tree) : firstPockets_{0} {
    firstPockets_.reserve(tree.bricks.size() + 1);
    for (const Brick brick : tree.bricks) {
        for (Brick free = ~brick; free != 0; free &= ~pockets_.back())
            pockets_.push_back(firstPocketOf(free));
        firstPockets_.push_back(static_cast<std::uint32_t>(pockets_.size()));
    }
    pockets_.shrink_to_fit();
    labels_.resize(tree.branchSlots.size() + pockets_.size());
    std::iota(labels_.begin(), labels_.end(), 0U);
    OctreeCursor cursor(tree);
    joinBelow(cursor, tree.frame.root());
    // A piece's parent comes before it, and so has its final label already.
    for (std::size_t piece = 0; piece < labels_.size(); ++piece) {
        if (piece < tree.branchSlots.size() && tree.branchSlots[piece] != Slot::Free) continue;
        labels_[piece] = labels_[piece] == piece ? static_cast<std::uint32_t>(count_++)
                                                 : labels_[labels_[piece]];
    }
}

std::uint32_t VolumeRegions::rootOf(std::uint32_t piece) {
    while (labels_[piece] != piece)
        piece = labels_[piece] = labels_[labels_[piece]];
    return piece;
}

void VolumeRegions::joinBelow(OctreeCursor& cursor, const Cube& cube) {
    const OctreeNode node = cursor.at(cube);
    if (node.fill == Fill::Blocked) return;
    if (node.fill == Fill::Mixed && cube.level > brickLevel) {
        for (int child = 0; child < 8; ++child)
            joinBelow(cursor, cube.child(child));
        return;
    }
    // Smaller neighbours make the join from their side.
    for (const Face face : allFaces) {
        const OctreeNode other = cursor.at(cubeBeyond(cube, face));
        if (other.cube.level == cube.level && !face.isUpper) continue;
        forEachPiece(cursor.tree(), node, [&](std::uint32_t own, Brick ownVoxels) {
            forEachPiece(cursor.tree(), other, [&](std::uint32_t theirs, Brick theirVoxels) {
                if (!meetAcross(face, ownVoxels, theirVoxels)) return;
                const auto [first, second] = std::minmax({rootOf(own), rootOf(theirs)});
                labels_[second] = first;
            });
        });
    }
}

std::uint32_t VolumeRegions::pieceAt(OctreeCursor& cursor, const Voxel& voxel) const {
    std::uint32_t found = 0;
    forEachPiece(cursor.tree(), cursor.at(voxel, brickLevel),
                 [&](std::uint32_t piece, Brick voxels) {
                     if ((voxels >> bitOf(voxel) & 1U) != 0) found = piece;
                 });
    return found;
}

std::size_t VolumeRegions::bytes() const {
    return spatial::bytesOf(pockets_) + spatial::bytesOf(firstPockets_) + spatial::bytesOf(labels_);
}

} // namespace waysmith
