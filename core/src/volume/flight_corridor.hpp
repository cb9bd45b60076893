// A rough way for a long flight, so that its search can leave out the rest of the octree. Most
// leaves are crumbs along surfaces, and this takes all of a brick's that touch each other as one.
#pragma once

#include "search/best_first.hpp"
#include "volume/volume_regions.hpp"

namespace waysmith {

/// The points a hair inside `next` from the square that it shares with `leaf`.
inline Box3 doorway(const Cube& leaf, const Cube& next, Face face) {
    Box3 box = grownBy((leaf.level < next.level ? leaf : next).box(), -leafInset);
    box.low[face.axis] = box.high[face.axis] =
        next.corner[face.axis] + (face.isUpper ? leafInset : next.side() - leafInset);
    return box;
}

/// About the point of a doorway that makes the way from one point to another shortest.
inline Point3 crossing(const Box3& door, int axis, const Point3& from, const Point3& to) {
    const double before = std::abs(door.low[axis] - from[axis]);
    const double after = std::abs(door.low[axis] - to[axis]);
    return clampedTo(door, partWay(from, to, before / (before + after + 1e-12)));
}

class FlightCorridor {
public:
    /// In voxels. Both ends are free, and in one region.
    void begin(const OctreeData& tree, const Point3& start, const Point3& goal);
    /// Takes what it expands off `expansions`. True once the corridor is known.
    bool run(std::size_t& expansions);
    /// For a free leaf. Those that it holds join the ends.
    [[nodiscard]] bool holds(OctreeCursor& cursor, const OctreeNode& leaf) const {
        return isIn_[leaf.cube.level >= brickLevel ? leaf.id
                                                   : cursor.at(leaf.cube.corner, brickLevel).id];
    }

private:
    class Graph;
    struct Entry {
        Cube cube{};
        Point3 at{};
        double g = 0;
    };

    const OctreeData* tree_ = nullptr;
    Point3 goal_{};
    BestFirst engine_;
    std::vector<std::uint32_t> places_; ///< Of each reached piece's entry.
    std::vector<Entry> entries_;
    std::vector<bool> isIn_; ///< For each slot.
};

} // namespace waysmith
