// The connected regions of an octree's free space.
#pragma once

#include "volume/octree_data.hpp"

namespace waysmith {

class VolumeRegions {
public:
    explicit VolumeRegions(const OctreeData& tree);

    /// The voxel is free. Regions are numbered from 0.
    [[nodiscard]] std::uint32_t at(OctreeCursor& cursor, const Voxel& voxel) const;
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// Calls `visit(piece, voxels)` for each connected piece of a free leaf or a brick.
    template <class Visit>
    void forEachPiece(const OctreeData& tree, const OctreeNode& node, const Visit& visit) const;
    void joinBelow(OctreeCursor& cursor, const Cube& cube);
    std::uint32_t rootOf(std::uint32_t piece);

    std::vector<Brick> pockets_; ///< Each brick's connected sets of free voxels.
    std::vector<std::uint32_t> firstPockets_;
    std::vector<std::uint32_t> labels_; ///< For each slot, then each pocket.
    std::size_t count_ = 0;
};

} // namespace waysmith
