// Which cubes of a small array a shape comes near. All is in voxels.
#pragma once

#include "volume/octree_data.hpp"

namespace waysmith {

/// `Count`³ cubes, numbered x first.
template <int Count>
struct CubeArray {
    Point3 first{}; ///< The centre of the lowest.
    double pitch = 1;
    double half = 0.5; ///< Of a cube's side.
};

using Corners = std::array<Point3, 3>;

/// A box with its edges rounded off by `reach`; so also a ball.
struct RoundedBox {
    Point3 centre{};
    Point3 half{};
    double reach = 0;

    /// Grown by the frame's radius.
    static RoundedBox of(const Solid3& solid, const OctreeFrame& frame);
};

/// A bit for each cube that no plane parts from the triangle by more than `reach`. With no reach
/// that is just those that touch it; otherwise a few more may be counted round its corners.
template <int Count>
Brick cubesNear(const CubeArray<Count>& cubes, const Corners& triangle, double reach);
/// A bit for each cube that overlaps it. Touching does not count, so voxels block only themselves.
template <int Count>
Brick cubesNear(const CubeArray<Count>& cubes, const RoundedBox& box);

} // namespace waysmith
