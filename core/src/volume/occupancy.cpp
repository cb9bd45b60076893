#include "volume/occupancy.hpp"

#include <waysmith/base/hints.hpp>

namespace waysmith {
namespace {

/// In voxels: more than converting from the scene's units can move a point.
constexpr double voxelRounding = 1e-7;

template <int Count>
constexpr Brick latticePlane(int axis, int place) {
    constexpr std::array<Brick, 3> halves{0x55, 0x33, 0x0f};
    return Count == 4 ? brickPlane(axis, place) : halves[axis] << (place << axis);
}

Brick allIf(bool condition) {
    return Brick{0} - static_cast<Brick>(condition);
}

/// The cubes that are not parted from a triangle along one direction.
struct Slab {
    double middle = 0;
    double half = 0;

    Slab(double one, double other, double margin)
        : middle((one + other) / 2), half(std::abs(one - other) / 2 + margin) {}

    [[nodiscard]] bool holds(double place) const { return std::abs(place - middle) <= half; }
};

/// The triangle is relative to the first cube's centre.
template <int Count>
class TriangleTest {
public:
    TriangleTest(const CubeArray<Count>& cubes, const Corners& triangle, double reach)
        : corners_{minus(triangle[0], cubes.first), minus(triangle[1], cubes.first),
                   minus(triangle[2], cubes.first)},
          pitch_(cubes.pitch),
          half_(cubes.half + voxelRounding),
          reach_(reach) {}

    [[nodiscard]] Brick alongAxis(int axis) const {
        const auto [low, high] =
            std::minmax({corners_[0][axis], corners_[1][axis], corners_[2][axis]});
        const Slab slab(low, high, half_ + reach_);
        Brick nearby = 0;
        for (int place = 0; place < Count; ++place)
            nearby |= allIf(slab.holds(place * pitch_)) & latticePlane<Count>(axis, place);
        return nearby;
    }

    [[nodiscard]] Brick alongNormal() const {
        const Point3 normal =
            crossOf(minus(corners_[1], corners_[0]), minus(corners_[2], corners_[0]));
        // A sliver's normal is mostly rounding, so its corners may not lie level along it.
        const auto [low, high] = std::minmax(
            {dotOf(normal, corners_[0]), dotOf(normal, corners_[1]), dotOf(normal, corners_[2])});
        const Slab slab(low, high, margin(normal));
        Brick nearby = 0;
        for (int row = 0; row < Count * Count; ++row) {
            const int z = row / Count;
            const double start = (normal[1] * (row % Count) + normal[2] * z) * pitch_;
            for (int x = 0; x < Count; ++x)
                nearby |= static_cast<Brick>(slab.holds(start + normal[0] * pitch_ * x))
                          << (row * Count + x);
        }
        return nearby;
    }

    /// Across each edge, as seen down an axis.
    [[nodiscard]] Brick acrossEdges(int axis) const {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        Brick all = ~Brick{0};
        for (int edge = 0; edge < 3; ++edge) {
            const Point3& from = corners_[edge];
            const Point3& to = corners_[(edge + 1) % 3];
            const Point3& apex = corners_[(edge + 2) % 3];
            const double a = to[v] - from[v];
            const double b = from[u] - to[u];
            const Slab slab(a * from[u] + b * from[v], a * apex[u] + b * apex[v],
                            margin({a, b, 0}));
            // Most edges pass nowhere near a small array.
            const double toMiddle = (Count - 1) * pitch_ / 2;
            if (std::abs((a + b) * toMiddle - slab.middle) +
                    (std::abs(a) + std::abs(b)) * toMiddle <=
                slab.half)
                continue;
            Brick nearby = 0;
            for (int i = 0; i < Count; ++i) {
                for (int j = 0; j < Count; ++j)
                    nearby |= allIf(slab.holds(a * pitch_ * i + b * pitch_ * j)) &
                              latticePlane<Count>(u, i) & latticePlane<Count>(v, j);
            }
            all &= nearby;
        }
        return all;
    }

private:
    [[nodiscard]] double margin(const Point3& direction) const {
        return half_ * (std::abs(direction[0]) + std::abs(direction[1]) + std::abs(direction[2])) +
               (reach_ > 0 ? reach_ * normOf(direction) : 0);
    }

    Corners corners_;
    double pitch_;
    double half_;
    double reach_;
};

} // namespace

RoundedBox RoundedBox::of(const Solid3& solid, const OctreeFrame& frame) {
    const bool isBall = solid.form == spatial::Form::Ball;
    RoundedBox box{frame.toVoxels(solid.centre),
                   {},
                   (frame.radius + (isBall ? solid.half[0] : 0)) / frame.voxel};
    // Even a box with no thickness blocks.
    for (int axis = 0; axis < 3; ++axis)
        box.half[axis] = std::max(isBall ? 0 : solid.half[axis] / frame.voxel, 2 * voxelRounding);
    return box;
}

template <int Count>
WAYSMITH_FLATTEN Brick cubesNear(const CubeArray<Count>& cubes, const Corners& triangle,
                                 double reach) {
    const TriangleTest<Count> test(cubes, triangle, reach);
    Brick nearby = test.alongAxis(0) & test.alongAxis(1) & test.alongAxis(2);
    if (nearby != 0) nearby &= test.alongNormal();
    return nearby != 0 ? nearby & test.acrossEdges(0) & test.acrossEdges(1) & test.acrossEdges(2)
                       : 0;
}

template <int Count>
Brick cubesNear(const CubeArray<Count>& cubes, const RoundedBox& box) {
    std::array<std::array<double, Count>, 3> squaredGaps{};
    Brick overlapping = ~Brick{0};
    for (int axis = 0; axis < 3; ++axis) {
        Brick planes = 0;
        for (int place = 0; place < Count; ++place) {
            const double gap =
                std::abs(cubes.first[axis] + place * cubes.pitch - box.centre[axis]) - cubes.half -
                box.half[axis];
            planes |= allIf(gap < -voxelRounding) & latticePlane<Count>(axis, place);
            squaredGaps[axis][place] = gap > 0 ? gap * gap : 0;
        }
        overlapping &= planes;
    }
    const double reach = box.reach - voxelRounding;
    for (int cube = 0; cube < Count * Count * Count && reach > 0; ++cube) {
        const double squared = squaredGaps[0][cube % Count] + squaredGaps[1][cube / Count % Count] +
                               squaredGaps[2][cube / Count / Count];
        overlapping |= static_cast<Brick>(squared < reach * reach) << cube;
    }
    return overlapping;
}

template Brick cubesNear(const CubeArray<2>&, const Corners&, double);
template Brick cubesNear(const CubeArray<4>&, const Corners&, double);
template Brick cubesNear(const CubeArray<2>&, const RoundedBox&);
template Brick cubesNear(const CubeArray<4>&, const RoundedBox&);

} // namespace waysmith
