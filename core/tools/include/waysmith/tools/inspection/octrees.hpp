// Looking inside an octree.
#pragma once

#include <waysmith/volume/octree_nodes.hpp>

namespace waysmith {

struct OctreeCounts {
    std::size_t branches = 0;
    std::size_t bricks = 0; ///< Leaves of 4³ voxels, packed a bit for each.
    std::size_t free = 0;   ///< These two are the other leaves.
    std::size_t blocked = 0;
    std::size_t regions = 0;
};

/// The first call labels the whole tree's regions.
OctreeCounts countsOf(const Octree& octree);
const OctreeFrame& frameOf(const Octree& octree);
/// The cube itself if it is a node, or else the leaf that holds it.
OctreeNode nodeOf(const Octree& octree, const Cube& cube);
/// The free leaves that a flight can enter from this one, in the scene's units.
std::vector<Box3> linksOf(const Octree& octree, const Cube& leaf, double minOpening);

} // namespace waysmith
