#include "base/powers.hpp"
#include "volume/level_heights.hpp"
#include "volume/raised_octree.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/volume/level_scene.hpp>
#include <waysmith/volume/points.hpp>

namespace waysmith {
namespace {

constexpr std::size_t mostRaisedShapes = 4'000'000;

class LevelRaiser {
public:
    LevelRaiser(const Level& level, double ceiling, CellRect area)
        : level_(level),
          grid_(level.grid.oneFloor()),
          ceiling_(ceiling),
          area_(area.clippedTo(grid_.bounds())),
          heights_(level, ceiling) {}

    /// Some way above all that has a top.
    [[nodiscard]] double usualCeiling() const {
        constexpr double headroom = 4;
        double highest = heights_.base();
        for (int floor = 0; floor < level_.grid.floors.count; ++floor) {
            forEachCell(area_, [&](Cell place) {
                const Cell cell = level_.grid.onFloor(place, floor);
                const double top = heights_.unboundedTop(cell);
                highest = std::max(highest, top < HUGE_VAL ? top : surfaceOf(level_, cell));
            });
        }
        return highest + headroom;
    }

    Result<VolumeScene> raise() && {
        const Point extent = grid_.extent();
        scene_.limits = Box3{{0, 0, heights_.base()}, {extent.x, extent.y, ceiling_}};
        const double side = longestSideOf(*scene_.limits);
        scene_.voxelSize = side <= 128 ? 0.25 : std::min(powerOfTwoAtLeast(side / 512), 1.0);
        for (int floor = 0; floor < level_.grid.floors.count; ++floor) {
            above_.assign(std::max(area_.right, 0), std::nullopt);
            for (int y = area_.top; y < area_.bottom; ++y) {
                addRow(y, floor);
                if (scene_.solids.size() + scene_.triangles.size() > mostRaisedShapes)
                    return Error{
                        "the raised level would pass the limit of 4 million boxes and triangles"};
            }
        }
        for (const Barrier& barrier : level_.barriers) {
            const Cell from = level_.grid.onFloor(barrier.from, 0);
            if (barrier.kind == Barrier::Kind::Wall && area_.contains(from))
                addSides(edgeBetween(grid_, from, level_.grid.onFloor(barrier.to, 0)),
                         heights_.reaching(barrier.from, HUGE_VAL), scene_.triangles);
        }
        for (const LevelObject& object : level_.objects)
            addObject(object);
        if (grid_.isHex()) addHexRim();
        return std::move(scene_);
    }

private:
    void addRow(int y, int floor) {
        for (int x = area_.left; x < area_.right; ++x) {
            const HeightRange heights = heights_.ofCell({x, y}, floor);
            if (heights.top <= heights.bottom) continue;
            if (grid_.isHex()) {
                addPrism(grid_.corners({x, y}), heights, heights_.base(), scene_.triangles);
                continue;
            }
            const int first = x;
            while (x + 1 < area_.right && heights_.ofCell({x + 1, y}, floor) == heights)
                ++x;
            const Box3 run{{1.0 * first, 1.0 * y, heights.bottom}, {x + 1.0, y + 1.0, heights.top}};
            Solid3* last = above_[first] ? &scene_.solids[*above_[first]] : nullptr;
            if (last != nullptr &&
                boxOf(*last).high == Point3{run.high[0], run.low[1], heights.top} &&
                boxOf(*last).low[2] == heights.bottom) {
                *last = solidOf(joinedBox(boxOf(*last), run));
            } else {
                above_[first] = scene_.solids.size();
                scene_.solids.push_back(solidOf(run));
            }
        }
    }

    /// Hexes leave notches inside the limits, which must not be a way round a wall.
    void addHexRim() {
        scene_.parts = {{}, {"rim", scene_.triangles.size()}};
        for (int y = -1; y <= grid_.height; ++y) {
            const bool isEdgeRow = y < 0 || y == grid_.height;
            for (int x = -1; x <= grid_.width; x += isEdgeRow ? 1 : grid_.width + 1) {
                if (area_.grown(1).contains({x, y}))
                    addSides(grid_.corners({x, y}), {heights_.base(), ceiling_}, scene_.triangles);
            }
        }
    }

    void addObject(const LevelObject& placed) {
        if (!isInTheWay(placed)) return;
        const LevelObject object = seenFromAbove(placed, level_.grid);
        if (cellsRound(object, grid_).overlaps(area_))
            addPrism(prismOutlineOf(object), heights_.ofObject(placed), heights_.base(),
                     scene_.triangles);
    }

    const Level& level_;
    Grid grid_; ///< Of one floor.
    double ceiling_;
    CellRect area_;
    LevelHeights heights_;
    VolumeScene scene_;
    std::vector<std::optional<std::size_t>>
        above_; ///< For each column, the box that last began there.
};

void addQuad(const std::array<Point3, 4>& corners, std::vector<Triangle>& triangles) {
    triangles.push_back({narrowed(corners[0]), narrowed(corners[1]), narrowed(corners[2])});
    triangles.push_back({narrowed(corners[0]), narrowed(corners[2]), narrowed(corners[3])});
}

} // namespace

double ceilingOf(const Level& level) {
    return level.volume.ceiling > 0 ? level.volume.ceiling
                                    : LevelRaiser(level, 0, level.grid.bounds()).usualCeiling();
}

Result<VolumeScene> raisedPart(const Level& level, double ceiling, CellRect area) {
    return LevelRaiser(level, ceiling, area).raise();
}

Result<VolumeScene> raisedScene(const Level& level) {
    return raisedPart(level, ceilingOf(level), level.grid.bounds());
}

VolumeScene scaledBy(VolumeScene scene, double factor) {
    const auto scaled = [factor](const Point3& point) { return stepped({}, point, factor); };
    for (Triangle& triangle : scene.triangles) {
        for (auto& corner : triangle)
            corner = narrowed(scaled(widened(corner)));
    }
    for (Solid3& solid : scene.solids)
        solid = {solid.form, scaled(solid.centre), scaled(solid.half)};
    if (scene.limits) scene.limits = Box3{scaled(scene.limits->low), scaled(scene.limits->high)};
    scene.voxelSize *= factor;
    return scene;
}

Solid3 solidOf(const Obstacle& obstacle) {
    return obstacle.isSphere ? Solid3::ball(obstacle.at, obstacle.radius)
                             : Solid3::box(obstacle.at, stepped({}, obstacle.size, 0.5));
}

std::vector<Solid3> obstaclesOf(const Level& level) {
    std::vector<Solid3> solids;
    solids.reserve(level.obstacles.size());
    for (const Obstacle& obstacle : level.obstacles)
        solids.push_back(solidOf(obstacle));
    return solids;
}

OctreeSettings octreeSettingsOf(const Level& level) {
    const VolumeSettings& volume = level.volume;
    OctreeSettings settings{volume.minSize, volume.depthLimit, volume.radius};
    for (const Solid3& solid : obstaclesOf(level))
        settings.reach.insert(settings.reach.end(), {boxOf(solid).low, boxOf(solid).high});
    for (const auto& end : {volume.start, volume.goal}) {
        if (end) settings.reach.push_back(*end);
    }
    return settings;
}

Result<Octree> octreeOf(const Level& level, const VolumeScene& scene, const WorkOptions& options) {
    const auto fixed = Octree::build(scene, octreeSettingsOf(level), options);
    return fixed ? OctreeUpdater(*fixed).update(obstaclesOf(level)) : fixed;
}

void addSurface(const Solid3& solid, std::vector<Triangle>& triangles) {
    const bool isBall = solid.form == spatial::Form::Ball;
    const int cuts = isBall ? 5 : 1;
    for (int side = 0; side < 6; ++side) {
        const auto corner = [&](int u, int v) {
            Point3 offset{};
            offset[side / 2] = side % 2 == 0 ? -1 : 1;
            offset[(side / 2 + 1) % 3] = 2.0 * u / cuts - 1;
            offset[(side / 2 + 2) % 3] = 2.0 * v / cuts - 1;
            const double shrink = isBall ? normOf(offset) : 1;
            for (int axis = 0; axis < 3; ++axis)
                offset[axis] = solid.centre[axis] + offset[axis] * solid.half[axis] / shrink;
            return offset;
        };
        for (int u = 0; u < cuts; ++u) {
            for (int v = 0; v < cuts; ++v)
                addQuad({corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)},
                        triangles);
        }
    }
}

std::vector<Triangle> surfaceOf(const VolumeScene& scene) {
    std::vector<Triangle> triangles = scene.triangles;
    for (const Solid3& solid : scene.solids)
        addSurface(solid, triangles);
    return triangles;
}

} // namespace waysmith
