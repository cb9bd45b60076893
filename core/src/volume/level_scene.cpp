#include "base/powers.hpp"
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
          base_(elevationOf(level, 0)) {
        for (const Floor& floor : level.floors)
            base_ = std::min(base_, floor.elevation);
    }

    /// Some way above all that has a top.
    [[nodiscard]] double usualCeiling() const {
        constexpr double headroom = 4;
        double highest = base_;
        for (int floor = 0; floor < level_.grid.floors.count; ++floor) {
            forEachCell(area_, [&](Cell place) {
                const Cell cell = level_.grid.onFloor(place, floor);
                const double top = unboundedTop(cell);
                highest = std::max(highest, top < HUGE_VAL ? top : surfaceOf(level_, cell));
            });
        }
        return highest + headroom;
    }

    Result<VolumeScene> raise() && {
        const Point extent = grid_.extent();
        scene_.limits = Box3{{0, 0, base_}, {extent.x, extent.y, ceiling_}};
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
                         heightsOn(barrier.from, HUGE_VAL));
        }
        for (const LevelObject& object : level_.objects)
            addObject(object);
        if (grid_.isHex()) addHexRim();
        return std::move(scene_);
    }

private:
    struct Heights {
        double bottom = 0;
        double top = 0;

        friend bool operator==(Heights, Heights) = default;
    };

    /// What only stops walkers, such as water, is flown over.
    [[nodiscard]] double unboundedTop(Cell cell) const {
        const Terrain* terrain = level_.terrainAt(cell);
        if (terrain == nullptr) return HUGE_VAL;
        const bool stands = terrain->blocksMovement && (terrain->blocksSight || terrain->height);
        return surfaceOf(level_, cell) + (stands ? terrain->height.value_or(HUGE_VAL) : 0);
    }
    /// Of something that reaches up to `top` from a cell. With earth under it, it stands on the
    /// base.
    [[nodiscard]] Heights heightsOn(Cell cell, double top) const {
        const Grid& all = level_.grid;
        if (!all.hasFloors()) return {base_, std::min(top, ceiling_)};
        constexpr double slab = 0.25;
        const double ground = surfaceOf(level_, cell);
        Heights heights{
            base_,
            std::min(top < HUGE_VAL ? top : storeyTopOf(level_.floors, all.floorOf(cell), ground),
                     ceiling_)};
        for (int floor = 0; floor < all.floors.count; ++floor) {
            const Cell other = all.onFloor(cell, floor);
            if (level_.terrainAt(other) == nullptr) continue;
            const double surface = surfaceOf(level_, other);
            if (surface < ground) heights.bottom = ground - slab;
            if (surface > ground) heights.top = std::min(heights.top, surface);
        }
        return heights;
    }

    /// Off the map it is solid, unless another floor has a cell there.
    [[nodiscard]] Heights heightsOf(Cell place, int floor) const {
        const Cell cell = level_.grid.onFloor(place, floor);
        if (level_.terrainAt(cell) != nullptr) return heightsOn(cell, unboundedTop(cell));
        for (int other = 1; other < level_.grid.floors.count; ++other) {
            if (floor > 0 || level_.terrainAt(level_.grid.onFloor(place, other)) != nullptr)
                return {};
        }
        return {base_, ceiling_};
    }

    void addRow(int y, int floor) {
        for (int x = area_.left; x < area_.right; ++x) {
            const Heights heights = heightsOf({x, y}, floor);
            if (heights.top <= heights.bottom) continue;
            if (grid_.isHex()) {
                addPrism(grid_.corners({x, y}), heights);
                continue;
            }
            const int first = x;
            while (x + 1 < area_.right && heightsOf({x + 1, y}, floor) == heights)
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
                    addSides(grid_.corners({x, y}), {base_, ceiling_});
            }
        }
    }

    void addObject(const LevelObject& placed) {
        if (!isInTheWay(placed)) return;
        const Cell cell = level_.grid.cellAt(placed.at);
        const LevelObject object{.at = level_.grid.pointOnFloor(placed.at, 0),
                                 .facing = placed.facing,
                                 .body = placed.body};
        if (!cellsRound(object, grid_).overlaps(area_)) return;
        Figure figure = figureOf(object);
        constexpr int sides = 16;
        const double outer = figure.radius / headingOf(180.0 / sides).x;
        for (int corner = figure.isCircle() ? 0 : sides; corner < sides; ++corner)
            figure.corners.push_back(figure.centre + headingOf(360.0 * corner / sides) * outer);
        addPrism(figure.corners,
                 heightsOn(cell, surfaceOf(level_, cell) +
                                     solidityOf(object)->height.value_or(HUGE_VAL)));
    }

    static std::array<float, 3> lifted(Point point, double height) {
        return narrowed({point.x, point.y, height});
    }

    void addSides(std::span<const Point> corners, Heights heights) {
        const auto [bottom, top] = heights;
        for (std::size_t index = corners.size() > 2 ? 0 : 1; index < corners.size(); ++index) {
            const Point a = corners[index];
            const Point b = corners[(index + 1) % corners.size()];
            scene_.triangles.push_back({lifted(a, bottom), lifted(b, bottom), lifted(b, top)});
            scene_.triangles.push_back({lifted(a, bottom), lifted(b, top), lifted(a, top)});
        }
    }

    /// The lid is cut off an ear at a time, as the outline may be concave.
    void addPrism(std::vector<Point> corners, Heights heights) {
        addSides(corners, heights);
        const Figure outline{.corners = corners};
        for (std::size_t at = 0, misses = 0; corners.size() > 2; at = (at + 1) % corners.size()) {
            const Figure ear{.corners = {corners[at], corners[(at + 1) % corners.size()],
                                         corners[(at + 2) % corners.size()]}};
            const auto pokesIn = [&](Point corner) {
                return std::ranges::count(ear.corners, corner) == 0 && ear.contains(corner);
            };
            const bool isEar =
                outline.contains((ear.corners[0] + ear.corners[1] + ear.corners[2]) * (1.0 / 3)) &&
                std::ranges::none_of(corners, pokesIn);
            // An outline that crosses itself may have no ear.
            if (!isEar && ++misses <= corners.size()) continue;
            misses = 0;
            for (const double height : {heights.top, heights.bottom}) {
                if (height > base_ || height == heights.top)
                    scene_.triangles.push_back({lifted(ear.corners[0], height),
                                                lifted(ear.corners[1], height),
                                                lifted(ear.corners[2], height)});
            }
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>((at + 1) % corners.size()));
        }
    }

    const Level& level_;
    Grid grid_; ///< Of one floor.
    double ceiling_;
    CellRect area_;
    double base_; ///< The lowest elevation.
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
