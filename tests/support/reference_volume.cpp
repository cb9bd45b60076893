#include "support/reference_volume.hpp"

#include "volume/octree_data.hpp"

#include <map>
#include <set>

namespace waysmith::test {
namespace {

double gapToSegment(const Point3& point, const Point3& a, const Point3& b) {
    const Point3 along = minus(b, a);
    const double squared = dotOf(along, along);
    return gapBetween(
        point,
        partWay(a, b,
                squared > 0 ? std::clamp(dotOf(minus(point, a), along) / squared, 0.0, 1.0) : 0));
}

double gapTo(const Triangle& triangle, const Point3& point) {
    const Point3 normal = normalOf(triangle);
    bool isOver = normOf(normal) > 1e-9;
    double gap = HUGE_VAL;
    for (int edge = 0; edge < 3; ++edge) {
        const Point3 a = widened(triangle[edge]);
        const Point3 b = widened(triangle[(edge + 1) % 3]);
        isOver = isOver && dotOf(crossOf(minus(b, a), minus(point, a)), normal) >= 0;
        gap = std::min(gap, gapToSegment(point, a, b));
    }
    return isOver ? std::abs(dotOf(minus(point, widened(triangle[0])), normal)) / normOf(normal)
                  : gap;
}

double gapTo(const Solid3& solid, const Point3& point) {
    if (solid.form == spatial::Form::Ball)
        return std::max(gapBetween(point, solid.centre) - solid.half[0], 0.0);
    return gapBetween(point, clampedTo(boxOf(solid), point));
}

/// The distance to a convex shape has one low point along a segment.
template <class Shape>
double leastGap(const Shape& shape, Point3 from, Point3 to, double known) {
    if (gapTo(shape, partWay(from, to, 0.5)) - gapBetween(from, to) / 2 > known) return known;
    while (gapBetween(from, to) > 1e-10) {
        const Point3 first = partWay(from, to, 0.4);
        const Point3 second = partWay(from, to, 0.6);
        if (gapTo(shape, first) < gapTo(shape, second)) {
            to = second;
        } else {
            from = first;
        }
    }
    return std::min(known, gapTo(shape, from));
}

/// By cutting away all of it that is outside.
bool touchesBox(const Triangle& triangle, const Box3& box) {
    std::vector<Point3> outline{widened(triangle[0]), widened(triangle[1]), widened(triangle[2])};
    for (const Face face : allFaces) {
        const auto inside = [&](const Point3& at) {
            return face.isUpper ? box.high[face.axis] - at[face.axis]
                                : at[face.axis] - box.low[face.axis];
        };
        std::vector<Point3> kept;
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const Point3& a = outline[index];
            const Point3& b = outline[(index + 1) % outline.size()];
            if (inside(a) >= 0) kept.push_back(a);
            if (inside(a) * inside(b) < 0)
                kept.push_back(partWay(a, b, inside(a) / (inside(a) - inside(b))));
        }
        outline = kept;
    }
    return !outline.empty();
}

std::vector<Voxel> everyVoxel(const Octree& octree) {
    const int side = dataOf(octree).frame.root().side();
    std::vector<Voxel> voxels;
    voxels.reserve(side * side * side);
    for (int index = 0; index < side * side * side; ++index)
        voxels.push_back({index % side, index / side % side, index / side / side});
    return voxels;
}

/// With a fresh cursor, so that nothing depends on what it remembers.
OctreeNode leafOf(const Octree& octree, const Voxel& voxel) {
    return OctreeCursor(dataOf(octree)).at(voxel);
}

Point3 centreOf(const Octree& octree, const Voxel& voxel) {
    return middleOf(dataOf(octree).frame.toScene(Cube{voxel}));
}

} // namespace

double realBetween(Dice& dice, double lowest, double highest) {
    return lowest + (highest - lowest) * dice.between(0, 999'983) / 999'983;
}

Point3 pointIn(Dice& dice, const Box3& box) {
    Point3 point{};
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = realBetween(dice, box.low[axis], box.high[axis]);
    return point;
}

Solid3 randomSolid(Dice& dice, const Box3& box, double largest) {
    const Point3 centre = pointIn(dice, box);
    const Point3 half = pointIn(dice, {{}, {largest, largest, largest}});
    return dice.chance(50) ? Solid3::ball(centre, half[0]) : Solid3::box(centre, half);
}

VolumeScene randomScene(Dice& dice, const Point3& middle) {
    const Box3 room = grownBy({middle, middle}, 10);
    VolumeScene scene;
    for (int count = dice.between(8, 24); count > 0; --count) {
        const Point3 near = pointIn(dice, room);
        const Box3 around = dice.chance(50) ? room : grownBy({near, near}, 1);
        Triangle& triangle = scene.triangles.emplace_back();
        for (auto& corner : triangle)
            corner = narrowed(pointIn(dice, around));
        if (dice.chance(10)) triangle[2] = triangle[dice.between(0, 1)];
    }
    for (int count = dice.between(0, 4); count > 0; --count)
        scene.solids.push_back(randomSolid(dice, room, 4));
    if (dice.chance(40)) scene.limits = Box3{room.low, stepped(room.high, {0, 1, 2}, -1.3)};
    return scene;
}

double clearanceOf(const VolumeScene& scene, std::span<const Point3> points) {
    double least = HUGE_VAL;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Point3& from = points[index > 0 ? index - 1 : 0];
        for (const Triangle& triangle : scene.triangles)
            least = leastGap(triangle, from, points[index], least);
        for (const Solid3& solid : scene.solids)
            least = leastGap(solid, from, points[index], least);
        if (scene.limits)
            least = std::min({least, std::ranges::min(minus(points[index], scene.limits->low)),
                              std::ranges::min(minus(scene.limits->high, points[index]))});
    }
    return least;
}

std::string flightFault(const VolumeScene& scene, const Octree& octree, const FlightQuery& query,
                        const Flight& flight) {
    const auto region = octree.regionAt(query.start);
    if (flight.found() != (region && region == octree.regionAt(query.goal)))
        return "the regions say otherwise";
    if (!flight.found()) return {};
    if (flight.points.front() != query.start || flight.points.back() != query.goal)
        return "it has other ends";
    if (std::abs(flight.length - lengthAlong(flight.points)) > 1e-9) return "it has another length";
    const double clearance = clearanceOf(scene, flight.points);
    return clearance < std::max(octree.radius() - 1e-6, 1e-9)
               ? "it comes within " + shortNumber(clearance)
               : "";
}

std::string occupancyFault(const VolumeScene& scene, const Octree& octree) {
    const double halfDiagonal = octree.voxelSize() * std::sqrt(0.75);
    for (const Voxel& voxel : everyVoxel(octree)) {
        const Box3 box = dataOf(octree).frame.toScene(Cube{voxel});
        const bool isFree = leafOf(octree, voxel).fill == Fill::Free;
        const double gap = clearanceOf(scene, std::vector<Point3>{middleOf(box)});
        if (isFree ? gap < octree.radius() + octree.voxelSize() / 2 - 1e-6
                   : gap > 1.5 * octree.radius() + halfDiagonal + 1e-6)
            return "the voxel at " + pointName(middleOf(box)) + " is " + shortNumber(gap) +
                   " from the geometry";
        if (octree.radius() > 0 || !scene.solids.empty() || scene.limits || gap > 2 * halfDiagonal)
            continue;
        const Box3 tested = grownBy(box, isFree ? 0 : 1e-6);
        if (std::ranges::any_of(scene.triangles, [&](const Triangle& triangle) {
                return touchesBox(triangle, tested);
            }) == isFree)
            return "the voxel at " + pointName(middleOf(box)) + " is not exact";
    }
    return {};
}

std::string linkFault(const Octree& octree, int lowestLevel) {
    std::map<Cube, std::set<Cube>> wanted;
    std::map<NodeId, Cube> numbered;
    for (const Voxel& voxel : everyVoxel(octree)) {
        const OctreeNode leaf = leafOf(octree, voxel);
        if (leaf.fill != Fill::Free) continue;
        if (numbered.try_emplace(leaf.id, leaf.cube).first->second != leaf.cube)
            return "two leaves have one number";
        std::set<Cube>& links = wanted[leaf.cube];
        for (const Face face : allFaces) {
            const OctreeNode other = leafOf(octree, cubeBeyond({voxel}, face).corner);
            if (other.fill == Fill::Free && other.cube != leaf.cube &&
                std::min(leaf.cube.level, other.cube.level) >= lowestLevel)
                links.insert(other.cube);
        }
    }
    OctreeCursor cursor(dataOf(octree));
    for (const auto& [leaf, links] : wanted) {
        std::multiset<Cube> found;
        forEachLink(cursor, leaf, lowestLevel,
                    [&](const OctreeNode& other, Face /*face*/) { found.insert(other.cube); });
        if (!std::ranges::equal(found, links))
            return "the leaf at " + pointName(leaf.box().low) + " has other links";
    }
    return {};
}

std::string regionFault(const Octree& octree) {
    const int side = dataOf(octree).frame.root().side();
    std::vector<bool> isFlooded(side * side * side);
    const auto floods = [&](const Voxel& voxel) {
        if (leafOf(octree, voxel).fill != Fill::Free) return false;
        const int index = voxel[0] + side * (voxel[1] + side * voxel[2]);
        const bool isNew = !isFlooded[index];
        isFlooded[index] = true;
        return isNew;
    };
    std::set<OctreeRegion> regions;
    for (const Voxel& seed : everyVoxel(octree)) {
        if (!floods(seed)) continue;
        const auto region = octree.regionAt(centreOf(octree, seed));
        if (!region || !regions.insert(*region).second) return "separate spaces share a region";
        for (std::vector<Voxel> waiting{seed}; !waiting.empty();) {
            const Voxel voxel = waiting.back();
            waiting.pop_back();
            if (octree.regionAt(centreOf(octree, voxel)) != region)
                return "one space has two regions";
            for (const Face face : allFaces) {
                if (floods(cubeBeyond({voxel}, face).corner))
                    waiting.push_back(cubeBeyond({voxel}, face).corner);
            }
        }
    }
    return {};
}

std::string lookupFault(const Octree& octree, Dice& dice) {
    const double voxel = octree.voxelSize();
    for (int round = 0; round < 10; ++round) {
        const Point3 from = pointIn(dice, octree.bounds());
        const Point3 to = pointIn(dice, octree.bounds());
        const spatial::Ray<3> ray{from, *spatial::unitOf(minus(to, from)), gapBetween(from, to)};
        std::array<double, 2> hits{HUGE_VAL, HUGE_VAL}; // Of the voxels, and of them a hair larger.
        double nearest = HUGE_VAL;
        for (const Voxel& each : everyVoxel(octree)) {
            const Box3 box = dataOf(octree).frame.toScene(Cube{each});
            if (leafOf(octree, each).fill == Fill::Free) {
                nearest = std::min(nearest, gapBetween(from, clampedTo(box, from)));
                continue;
            }
            for (int grown = 0; grown < 2; ++grown) {
                const Solid3 solid = solidOf(grownBy(box, grown * voxel / 500));
                hits[grown] = std::min(
                    hits[grown],
                    distanceAlong(ray, spatial::Solid<3>{solid.centre, solid.half, solid.form}));
            }
        }
        const double hit = octree.firstBlocked(from, to).value_or(HUGE_VAL);
        if (hit > hits[0] + 1e-6 || hit < hits[1] - 1e-6)
            return "a ray stops at " + shortNumber(hit) + ", not " + shortNumber(hits[0]);
        const auto free = octree.nearestFree(from);
        if (!free || !octree.leafAt(*free)->isFree ||
            gapBetween(*free, from) > nearest + 2 * leafInset * voxel)
            return "a nearer point is free";
    }
    return {};
}

} // namespace waysmith::test
