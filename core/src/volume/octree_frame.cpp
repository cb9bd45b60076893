// Checking a scene, and fitting a root cube to it.
#include "volume/octree_data.hpp"

#include <waysmith/volume/octree.hpp>

namespace waysmith {
namespace {

constexpr int usualOctreeDepth = 9;

std::optional<Error> settingsFault(const OctreeSettings& settings) {
    if (!isInSceneRange({settings.minSize, settings.radius, 0}) || settings.minSize < 0 ||
        settings.radius < 0)
        return Error{"the minimum size and the radius must be from 0 to 1e9"};
    if (settings.depthLimit < 0 || settings.depthLimit > maxOctreeDepth)
        return Error{"the depth limit must be from 0 to 12"};
    if (!std::ranges::all_of(settings.reach, isInSceneRange))
        return Error{"a position is not a number from -1e9 to 1e9"};
    return std::nullopt;
}

Result<OctreeFrame> frameAround(const Box3& box, const VolumeScene& scene,
                                const OctreeSettings& settings) {
    // An open scene gets two voxels of air all round, so that an agent can fly over and about it.
    const int spare = scene.limits ? 0 : 4;
    const double side =
        std::max(longestSideOf(box) + (scene.limits ? 0 : 2 * settings.radius), 1e-6);
    const auto voxelFor = [&](int depth) { return side / ((1 << depth) - spare); };
    const int limit =
        settings.depthLimit != 0 ? std::max(settings.depthLimit, minOctreeDepth) : maxOctreeDepth;
    OctreeFrame frame{box.low, settings.minSize > 0 ? settings.minSize : scene.voxelSize,
                      minOctreeDepth, settings.radius};
    if (!(frame.voxel > 0))
        frame.voxel = voxelFor(settings.depthLimit != 0 ? limit : usualOctreeDepth);
    while (frame.depth < limit && voxelFor(frame.depth) > frame.voxel)
        ++frame.depth;
    if (voxelFor(frame.depth) > frame.voxel && settings.minSize > 0 && settings.depthLimit == 0) {
        return Error{"a minimum size of " + shortNumber(settings.minSize) +
                     " passes the limit of 4096 voxels a side; this scene needs at least " +
                     shortNumber(voxelFor(limit) * 1.00001)};
    }
    frame.voxel = std::max(frame.voxel, voxelFor(frame.depth));
    if (!scene.limits)
        frame.origin = stepped(middleOf(box), {1, 1, 1}, -std::ldexp(frame.voxel, frame.depth - 1));
    return frame;
}

} // namespace

bool isInSceneRange(const Point3& point) {
    return std::ranges::all_of(point,
                               [](double value) { return std::abs(value) <= maxSceneCoordinate; });
}

std::optional<Error> solidsFault(std::span<const Solid3> solids) {
    for (std::size_t index = 0; index < solids.size(); ++index) {
        const Solid3& solid = solids[index];
        if (solid.form >= spatial::Form::Polygon || !isInSceneRange(solid.centre) ||
            !isInSceneRange(solid.half) || std::ranges::min(solid.half) < 0)
            return Error{"solid " + std::to_string(index) +
                         " is not a box or a ball with a place from -1e9 to 1e9 and a size from 0"};
    }
    return std::nullopt;
}

std::optional<Error> sceneFault(const VolumeScene& scene) {
    if (scene.triangles.empty() && scene.solids.empty() && !scene.limits)
        return Error{"the scene is empty: it has no triangles"};
    if (scene.triangles.size() + scene.solids.size() > maxSceneShapes)
        return Error{"the scene passes the limit of 20 million triangles and solids"};
    for (std::size_t index = 0; index < scene.triangles.size(); ++index) {
        for (const auto& corner : scene.triangles[index]) {
            if (!isInSceneRange(widened(corner)))
                return Error{"triangle " + std::to_string(index) + " has the vertex " +
                             pointName(widened(corner)) +
                             "; coordinates must be numbers from -1e9 to 1e9"};
        }
    }
    const Box3 limits = scene.limits.value_or(Box3{{}, {1, 1, 1}});
    if (!isInSceneRange(limits.low) || !isInSceneRange(limits.high) ||
        std::ranges::min(minus(limits.high, limits.low)) <= 0)
        return Error{"the scene's limits hold no space, or are not from -1e9 to 1e9"};
    if (!isInSceneRange({scene.voxelSize, 0, 0}))
        return Error{"the scene's voxel size is not a number up to 1e9"};
    return solidsFault(scene.solids);
}

Error tooFine(double voxel) {
    return {"voxels of " + shortNumber(voxel) +
            " would pass the limit of 4 million packed leaves; use a larger minimum size or a "
            "lower depth limit"};
}

Result<OctreeFrame> OctreeFrame::fitting(const VolumeScene& scene, const OctreeSettings& settings) {
    if (auto fault = sceneFault(scene)) return *fault;
    if (auto fault = settingsFault(settings)) return *fault;
    Box3 box = extentOf(scene);
    auto frame = frameAround(box, scene, settings);
    if (!frame) return frame;
    // The root stays put while the points move about inside it.
    const auto isHeld = [&](const Point3& point) {
        return frame->voxelAt(frame->toVoxels(point)).has_value();
    };
    if (!scene.limits && !std::ranges::all_of(settings.reach, isHeld)) {
        for (const Point3& point : settings.reach)
            box = joinedBox(box, {point, point});
        frame = frameAround(box, scene, settings);
        if (!frame) return frame;
    }
    double area = 0;
    for (const Triangle& triangle : scene.triangles)
        area += normOf(normalOf(triangle)) / 2;
    const double bricks = area / (16 * frame->voxel * frame->voxel);
    if (std::min(bricks, std::ldexp(1.0, 3 * (frame->depth - brickLevel))) > maxBricks)
        return tooFine(frame->voxel);
    return frame;
}

} // namespace waysmith
