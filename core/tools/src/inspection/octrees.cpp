#include "volume/volume_regions.hpp"

#include <waysmith/tools/inspection/octrees.hpp>

namespace waysmith {

OctreeCounts countsOf(const Octree& octree) {
    const OctreeData& tree = dataOf(octree);
    const auto count = [&](Slot slot) {
        return static_cast<std::size_t>(std::ranges::count(tree.branchSlots, slot));
    };
    return {tree.branchSlots.size() / 8, tree.bricks.size(), count(Slot::Free),
            count(Slot::Blocked), tree.regions().count()};
}

const OctreeFrame& frameOf(const Octree& octree) {
    return dataOf(octree).frame;
}

OctreeNode nodeOf(const Octree& octree, const Cube& cube) {
    return OctreeCursor(dataOf(octree)).at(cube);
}

std::vector<Box3> linksOf(const Octree& octree, const Cube& leaf, double minOpening) {
    OctreeCursor cursor(dataOf(octree));
    const OctreeFrame& frame = frameOf(octree);
    std::vector<Box3> boxes;
    if (cursor.at(leaf).fill != Fill::Free) return boxes;
    forEachLink(cursor, leaf, levelForOpening(frame, minOpening),
                [&](const OctreeNode& other, Face) { boxes.push_back(frame.toScene(other.cube)); });
    return boxes;
}

} // namespace waysmith
