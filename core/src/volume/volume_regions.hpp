// The connected regions of an octree's free space.
#pragma once

#include "volume/octree_data.hpp"

namespace waysmith {

/// Whether some voxels of a brick touch any of the next, across one of its faces.
inline bool meetAcross(Face face, Brick own, Brick theirs) {
    const auto onFace = [&](Brick voxels, bool isUpper) {
        return (isUpper ? voxels >> (3 << 2 * face.axis) : voxels) & brickPlane(face.axis, 0);
    };
    return (onFace(own, face.isUpper) & onFace(theirs, !face.isUpper)) != 0;
}

/// They are made of pieces: the free leaves down to the size of a brick, and each brick's pockets.
class VolumeRegions {
public:
    explicit VolumeRegions(const OctreeData& tree);

    /// The voxel is free. Regions are numbered from 0.
    [[nodiscard]] std::uint32_t at(OctreeCursor& cursor, const Voxel& voxel) const {
        return labels_[pieceAt(cursor, voxel)];
    }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] std::uint32_t pieceAt(OctreeCursor& cursor, const Voxel& voxel) const;
    [[nodiscard]] std::size_t pieceCount() const { return labels_.size(); }
    [[nodiscard]] Brick voxelsOf(const OctreeData& tree, std::uint32_t piece) const {
        return piece < tree.branchSlots.size() ? ~Brick{0}
                                               : pockets_[piece - tree.branchSlots.size()];
    }
    /// Calls `visit(piece, voxels)` for each piece of a free leaf or a brick.
    template <class Visit>
    void forEachPiece(const OctreeData& tree, const OctreeNode& node, const Visit& visit) const {
        if (node.fill == Fill::Free) visit(node.id, ~Brick{0});
        if (node.fill != Fill::Mixed || node.cube.level != brickLevel) return;
        const std::size_t brick = indexIn(tree.branchSlots[node.id]);
        for (std::uint32_t pocket = firstPockets_[brick]; pocket < firstPockets_[brick + 1];
             ++pocket)
            visit(static_cast<std::uint32_t>(tree.branchSlots.size()) + pocket, pockets_[pocket]);
    }

private:
    void joinBelow(OctreeCursor& cursor, const Cube& cube);
    std::uint32_t rootOf(std::uint32_t piece);

    std::vector<Brick> pockets_; ///< Each brick's connected sets of free voxels.
    std::vector<std::uint32_t> firstPockets_;
    std::vector<std::uint32_t> labels_; ///< For each slot, then each pocket.
    std::size_t count_ = 0;
};

} // namespace waysmith
