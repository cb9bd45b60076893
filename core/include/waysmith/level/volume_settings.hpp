// What a level says about flying: its 3D scene, its octree, and what is placed in the air.
#pragma once

#include <waysmith/base/point3.hpp>
#include <waysmith/level/unknown_keys.hpp>

#include <optional>
#include <string>

namespace waysmith {

/// A box or a sphere in the air, in the scene's units. `at` is its centre.
struct Obstacle {
    std::string name{};
    bool isSphere = false;
    Point3 at{};
    Point3 size{2, 2, 2}; ///< Of a box.
    double radius = 1;    ///< Of a sphere.
    UnknownKeys unknown{};

    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

struct VolumeSettings {
    /// A file of meshes or voxels. Without one, the painted level is raised: x and y are its
    /// positions in cells, and z is the height.
    std::string scene{};
    double scale = 1;   ///< Of the file.
    bool zIsUp = false; ///< In the file; otherwise y is.
    double ceiling = 0; ///< Of the painted level. With 0, it is 4 above all that has a top.
    /// As in `OctreeSettings` and `FlightQuery`.
    double minSize = 0;
    int depthLimit = 0;
    double radius = 0;
    double minOpening = 0;
    bool isBaked = false; ///< Whether the baked file holds the octree.
    std::optional<Point3> start{};
    std::optional<Point3> goal{};
    UnknownKeys unknown{};
    /// Whether a file that states its unit and its up axis is first brought to metres, with y up.
    bool usesFileUnits = false;

    friend bool operator==(const VolumeSettings&, const VolumeSettings&) = default;
};

} // namespace waysmith
