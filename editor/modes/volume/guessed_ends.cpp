#include "modes/volume/guessed_ends.hpp"

#include <waysmith/volume/points.hpp>

#include <map>

namespace waysmith::editor {
namespace {

FlightEnds cornersOf(const Box3& extent, int up) {
    const auto corner = [&](double share) {
        Point3 point = partWay(extent.low, extent.high, share);
        point.at(up) = std::lerp(extent.low.at(up), extent.high.at(up), 0.25);
        return point;
    };
    return {corner(0.1), corner(0.9)};
}

/// The floor under one region of the air.
struct Footing {
    double area = 0;
    std::vector<Point3> perches{};
};

std::map<OctreeRegion, Footing> floorsOf(const VolumeScene& scene, const Octree& octree, int up) {
    constexpr std::size_t mostSamples = 20'000;
    constexpr double cosineOfSteepest = 0.7;
    const double lift =
        octree.radius() + std::max(3 * octree.voxelSize(), longestSideOf(octree.bounds()) / 100);
    std::map<OctreeRegion, Footing> floors;
    for (std::size_t index = 0; index < scene.triangles.size();
         index += 1 + scene.triangles.size() / mostSamples) {
        const Triangle& triangle = scene.triangles[index];
        const Point3 normal = normalOf(triangle);
        if (std::abs(normal.at(up)) <= cosineOfSteepest * normOf(normal)) continue;
        Point3 perch = partWay(partWay(widened(triangle[0]), widened(triangle[1]), 0.5),
                               widened(triangle[2]), 1.0 / 3);
        perch.at(up) += lift;
        if (const auto region = octree.regionAt(perch)) {
            floors[*region].area += normOf(normal) / 2;
            floors[*region].perches.push_back(perch);
        }
    }
    return floors;
}

} // namespace

Point3 hoverOver(const Point3& ground, const Octree& octree, int upAxis) {
    constexpr int voxelsOfAir = 4;
    std::optional<Point3> found;
    Point3 point = ground;
    for (int voxel = 0; voxel < voxelsOfAir; ++voxel) {
        point.at(upAxis) = ground.at(upAxis) + octree.radius() + (voxel + 0.5) * octree.voxelSize();
        const auto leaf = octree.leafAt(point);
        if (leaf && leaf->isFree) {
            found = point;
        } else if (found) {
            break;
        }
    }
    return found ? *found : octree.nearestFree(point).value_or(point);
}

FlightEnds endsInCorners(const VolumeScene& scene, const Octree& octree, int upAxis) {
    const auto [start, goal] = cornersOf(extentOf(scene), upAxis);
    return {octree.nearestFree(start).value_or(start), octree.nearestFree(goal).value_or(goal)};
}

std::optional<FlightEnds> endsOverFloors(const VolumeScene& scene, const Octree& octree,
                                         int upAxis) {
    const auto floors = floorsOf(scene, octree, upAxis);
    const auto widest =
        std::ranges::max_element(floors, {}, [](const auto& entry) { return entry.second.area; });
    if (widest == floors.end()) return std::nullopt;
    std::vector<Point3> perches = widest->second.perches;
    const auto nearest = [&](const Point3& corner) {
        return std::ranges::min(perches, {},
                                [&](const Point3& perch) { return gapBetween(perch, corner); });
    };
    const FlightEnds corners = cornersOf(extentOf(scene), upAxis);
    const Point3 start = nearest(corners.start);
    std::erase(perches, start);
    if (perches.empty()) return std::nullopt;
    return FlightEnds{start, nearest(corners.goal)};
}

} // namespace waysmith::editor
