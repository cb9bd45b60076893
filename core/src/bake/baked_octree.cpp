#include "bake/baked_octree.hpp"

#include "volume/octree_data.hpp"

namespace waysmith {

flatbuffers::Offset<wsnav::Octree> addOctree(flatbuffers::FlatBufferBuilder& builder,
                                             const Octree& octree) {
    const OctreeData& tree = dataOf(octree);
    const auto slotsAt = builder.CreateVector(
        reinterpret_cast<const std::uint32_t*>(tree.branchSlots.data()), tree.branchSlots.size());
    const auto bricksAt =
        tree.bricks.empty() ? 0 : builder.CreateVector(tree.bricks.data(), tree.bricks.size());
    const auto& [origin, voxel, depth, radius] = tree.frame;
    return wsnav::CreateOctree(builder, origin[0], origin[1], origin[2], voxel, depth, radius,
                               slotsAt, bricksAt);
}

Result<Octree> bakedOctree(std::shared_ptr<const void> file, const wsnav::Octree& stored) {
    const OctreeFrame frame{
        {stored.x(), stored.y(), stored.z()}, stored.voxel_size(), stored.depth(), stored.radius()};
    std::span<const Brick> bricks;
    if (const auto* list = stored.bricks()) {
        if (reinterpret_cast<std::uintptr_t>(list->Data()) % alignof(Brick) != 0)
            return Error{"its bricks are not aligned"};
        bricks = {list->data(), list->size()};
    }
    const std::span branches(reinterpret_cast<const Slot*>(stored.branches()->data()),
                             stored.branches()->size());
    const auto tree = std::make_shared<const OctreeData>(frame, branches, bricks, std::move(file));
    if (auto cause = tree->fault()) return Error{*cause};
    return octreeOver(tree);
}

} // namespace waysmith
