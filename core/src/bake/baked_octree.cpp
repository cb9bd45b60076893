#include "bake/baked_arrays.hpp"
#include "bake/baked_parts.hpp"
#include "volume/octree_data.hpp"

namespace waysmith {

flatbuffers::Offset<wsnav::Octree> addOctree(flatbuffers::FlatBufferBuilder& builder,
                                             const Octree& octree, double minOpening) {
    const OctreeData& tree = dataOf(octree);
    const auto slotsAt = addArray<std::uint32_t>(builder, tree.branchSlots);
    const auto bricksAt = addArray<Brick>(builder, tree.bricks);
    const auto& [origin, voxel, depth, radius] = tree.frame;
    return wsnav::CreateOctree(builder, origin[0], origin[1], origin[2], voxel, depth, radius,
                               slotsAt, bricksAt, minOpening);
}

Result<Octree> bakedOctree(std::shared_ptr<const void> file, const wsnav::Octree& stored) {
    const OctreeFrame frame{
        {stored.x(), stored.y(), stored.z()}, stored.voxel_size(), stored.depth(), stored.radius()};
    const auto bricks = spanOf<Brick>(stored.bricks());
    if (stored.bricks() != nullptr && bricks.size() != stored.bricks()->size())
        return Error{"its bricks are not aligned"};
    const auto branches = spanOf<Slot>(stored.branches());
    const auto tree = std::make_shared<const OctreeData>(frame, branches, bricks, std::move(file));
    if (auto cause = tree->fault()) return Error{*cause};
    return octreeOver(tree);
}

} // namespace waysmith
