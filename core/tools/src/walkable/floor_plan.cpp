#include "base/powers.hpp"
#include "walkable/storeys.hpp"
#include "walkable/strays.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/tools/authoring/floor_plan.hpp>
#include <waysmith/volume/level_scene.hpp>
#include <waysmith/volume/points.hpp>

namespace waysmith {
namespace {

Result<Grid> floorGrid(Point size, const FloorSettings& settings) {
    const bool isSane = settings.cellSize >= 0 && settings.maxSlope >= 0 &&
                        settings.maxSlope < 90 && settings.stepHeight >= 0 &&
                        settings.headroom >= 0 && settings.agentRadius >= 0;
    if (!isSane) return Error{"no length may be negative, and the slope must be under 90°"};
    const double longest = std::max({size.x, size.y, 1e-3});
    const double usual = std::max(
        powerOfTwoAtLeast(longest / 512),
        nearestPowerOfTwo(settings.agentRadius > 0 ? settings.agentRadius : longest / 200));
    const double cell = settings.cellSize > 0 ? settings.cellSize : usual;
    const double width = std::max(std::ceil(size.x / cell - 1e-4), 1.0);
    const double height = std::max(std::ceil(size.y / cell - 1e-4), 1.0);
    if (std::max(width, height) > maxGridSide || width * height > maxFloorCells)
        return Error{"cells of " + shortNumber(cell) +
                     " would pass the limit of 2048² cells in a grid from a mesh"};
    if (settings.agentRadius > maxRadius * cell)
        return Error{
            "the agent's radius is over 16 cells; check the scene's scale, or use larger cells"};
    return Grid{
        .width = static_cast<int>(width), .height = static_cast<int>(height), .cellSize = cell};
}

/// Four to the agent's radius, as far as memory allows.
int columnsInCellFor(const Grid& grid, double radius) {
    if (radius == 0) return 1;
    const double most =
        std::sqrt(static_cast<double>(maxFloorCells) / static_cast<double>(grid.cellCount()));
    return static_cast<int>(std::clamp(std::ceil(4 * grid.cellSize / radius - 0.2), 1.0, most));
}

/// Paints the patches on their floors, and walls round them.
class FloorPainter {
public:
    FloorPainter(Level& level, std::span<const SurfacePatch> patches, std::span<const int> floors)
        : level_(level), grid_(level.grid), patches_(patches), floors_(floors) {
        level.cells = Layer(grid_.width, grid_.height, TerrainId::Outside);
        measureHeights();
        for (PatchId id = 0; id < patches.size(); ++id) {
            if (floors[id] >= 0) put(cellOf(id), patches[id].terrain, patches[id].height);
        }
        for (PatchId id = 0; id < patches.size(); ++id) {
            if (floors[id] < 0) continue;
            for (const std::size_t side : {0, 1})
                addJoin(id, side);
        }
        addThinWalls();
    }

    /// Ground that is too near an edge to stand on, and beyond it any wall.
    void addMargins(const Columns& columns, int columnsInCell, int margin, double headroom) {
        const TerrainId wall = *level_.findTerrain("wall");
        const auto edge = static_cast<TerrainId>(level_.terrains.size());
        level_.terrains.push_back({.glyph = U':',
                                   .name = "margin",
                                   .blocksMovement = true,
                                   .colour = Colour{196, 188, 170}});
        const auto columnsOf = [&](Cell cell) {
            const Cell own = grid_.onFloor(cell, 0);
            return CellRect{own.x * columnsInCell, own.y * columnsInCell,
                            (own.x + 1) * columnsInCell, (own.y + 1) * columnsInCell};
        };
        std::vector<std::pair<Cell, float>> front = rim();
        for (int ring = 0; ring <= margin; ++ring) {
            for (const auto& from : std::exchange(front, {})) {
                forEachCell(CellRect::of(from.first).grown(1), [&](Cell cell) {
                    if (!grid_.isOnAFloor(cell) || level_.terrainAt(cell) != nullptr ||
                        hasCellNear(cell, from.second, headroom / 2))
                        return;
                    const Columns::Filling filling =
                        columns.fillingOf(columnsOf(cell), from.second);
                    if (filling == Columns::Filling::Air) return;
                    put(cell, filling == Columns::Filling::Wall ? wall : edge, from.second);
                    if (filling == Columns::Filling::Ground) front.emplace_back(cell, from.second);
                });
            }
        }
        // What is left of the mesh is too steep or too thick to be anything but wall.
        forEachCell(grid_.floorBounds(0), [&](Cell cell) {
            const CellRect own = columnsOf(cell);
            const auto [first, end] =
                columns.solidsIn({(own.left + own.right) / 2, (own.top + own.bottom) / 2});
            if (first != end && !hasCellNear(cell, 0, HUGE_VAL))
                put(cell, wall, columns.solid(first).bottom);
        });
    }

private:
    /// Each cell at an edge of the ground, with its height.
    [[nodiscard]] std::vector<std::pair<Cell, float>> rim() const {
        std::vector<std::pair<Cell, float>> cells;
        for (PatchId id = 0; id < patches_.size(); ++id) {
            if (floors_[id] >= 0 && std::ranges::count(patches_[id].beside, noPatch) > 0)
                cells.emplace_back(cellOf(id), patches_[id].height);
        }
        return cells;
    }

    [[nodiscard]] Cell cellOf(PatchId id) const {
        return grid_.onFloor(patches_[id].cell, floors_[id]);
    }

    /// A flat level has no elevation, so its heights start at the mesh's lowest point.
    void measureHeights() {
        std::vector<std::pair<double, double>> reaches(grid_.floors.count,
                                                       {grid_.hasFloors() ? HUGE_VAL : 0, 0});
        for (PatchId id = 0; id < patches_.size(); ++id) {
            if (floors_[id] < 0) continue;
            auto& [lowest, highest] = reaches[floors_[id]];
            lowest = std::min(lowest, patches_[id].height / grid_.cellSize);
            highest = std::max(highest, patches_[id].height / grid_.cellSize);
        }
        double tallest = 0;
        for (std::size_t floor = 0; floor < reaches.size(); ++floor) {
            tallest = std::max(tallest, reaches[floor].second - reaches[floor].first);
            if (grid_.hasFloors())
                level_.floors[floor].elevation = std::round(reaches[floor].first * 1000) / 1000;
        }
        level_.sight.heightStep = std::clamp(std::ceil(tallest / 255 * 16) / 16, 0.25, 100.0);
    }

    void put(Cell cell, TerrainId terrain, double height) {
        const double above = height / grid_.cellSize - elevationOf(level_, grid_.floorOf(cell));
        level_.cells.set(cell, terrain);
        level_.heights.set(cell, static_cast<HeightSteps>(std::clamp(
                                     std::round(above / level_.sight.heightStep), 0.0, 255.0)));
    }

    [[nodiscard]] bool hasCellNear(Cell place, double height, double slack) const {
        for (int floor = 0; floor < grid_.floors.count; ++floor) {
            const Cell cell = grid_.onFloor(place, floor);
            if (level_.terrainAt(cell) != nullptr &&
                std::abs(surfaceOf(level_, cell) * grid_.cellSize - height) <= slack)
                return true;
        }
        return false;
    }

    void addJoin(PatchId id, std::size_t side) {
        const PatchId next = patches_[id].beside[side];
        if (next != noPatch && floors_[next] != floors_[id])
            level_.joins.push_back({cellOf(id), cellOf(next)});
    }

    /// Between cells that lie side by side on one floor, but are not joined in the mesh.
    void addThinWalls() {
        for (PatchId id = 0; id < patches_.size(); ++id) {
            for (const std::size_t side : {0, 1}) {
                if (floors_[id] < 0 || patches_[id].beside[side] != noPatch) continue;
                if (const Cell next = cellOf(id) + besideCell[side];
                    level_.terrainAt(next) != nullptr)
                    level_.barriers.push_back({cellOf(id), next});
            }
        }
    }

    Level& level_;
    Grid grid_;
    std::span<const SurfacePatch> patches_;
    std::span<const int> floors_;
};

/// False if there is too much to hold.
bool addTriangles(Columns& columns, const VolumeScene& scene, std::span<const Triangle> triangles,
                  const std::vector<bool>& isStray, const Level& frame, int columnsInCell,
                  const FloorSettings& settings) {
    auto part = scene.parts.begin();
    TerrainId terrain{};
    const double leastUpright = headingOf(settings.maxSlope).x - 1e-6;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        for (; part != scene.parts.end() && part->first <= index; ++part) {
            const auto named = settings.terrains.find(part->name);
            terrain = named != settings.terrains.end() ? named->second
                                                       : terrainSuggestedBy(frame, part->name);
        }
        if (isStray[index]) continue;
        std::array<Point3, 3> corners{};
        std::ranges::transform(triangles[index], corners.begin(), [&](const auto& corner) {
            const Point place = frame.world.fromWorld(frame.grid, widened(corner)) * columnsInCell;
            return Point3{place.x, place.y,
                          frame.world.heightOf(frame.grid, widened(corner)) * frame.grid.cellSize};
        });
        const Point3 normal = normalOf(triangles[index]);
        if (!columns.add(corners, terrain,
                         std::abs(normal[settings.zIsUp ? 2 : 1]) > leastUpright * normOf(normal)))
            return false;
    }
    return true;
}

/// A blank floor that lies in the world where the mesh does.
Result<Level> frameRound(std::span<const Triangle> triangles, const std::vector<bool>& isStray,
                         const FloorSettings& settings) {
    std::optional<Box3> reach;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        for (const auto& corner : triangles[index]) {
            const Box3 own{widened(corner), widened(corner)};
            if (!isStray[index]) reach = joinedBox(reach.value_or(own), own);
        }
    }
    const Box3 box = reach.value_or(Box3());
    const Point3 size = minus(box.high, box.low);
    const auto grid = floorGrid({size[0], size[settings.zIsUp ? 1 : 2]}, settings);
    auto frame = grid ? Level::create(*grid) : grid.error();
    if (!frame) return frame;
    frame->world = {.origin = {box.low[0], settings.zIsUp ? box.high[1] : box.low[1], box.low[2]},
                    .axes = settings.zIsUp ? Placement::Axes::Blender : Placement::Axes::Godot,
                    .step = std::max(settings.stepHeight, grid->cellSize),
                    .snap =
                        settings.agentRadius > 0 ? settings.agentRadius + 1.5 * grid->cellSize : 0};
    return frame;
}

} // namespace

TerrainId terrainSuggestedBy(const Level& level, std::string_view partName) {
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const std::string& name = level.terrains[index].name;
        // The top of a mesh that is called a wall is as good a floor as any.
        for (std::size_t at = 0; name != "wall" && at + name.size() <= partName.size(); ++at) {
            if (equalsIgnoringCase(partName.substr(at, name.size()), name))
                return static_cast<TerrainId>(index);
        }
    }
    return TerrainId{0};
}

Result<Level> floorPlanOf(const VolumeScene& scene, const FloorSettings& settings,
                          std::vector<std::string>* warnings) {
    if (auto fault = sceneFault(scene)) return *fault;
    const std::vector<Triangle> triangles = surfaceOf(scene);
    const std::vector<bool> isStray = straysAmong(triangles);
    if (const auto strays = std::count(isStray.begin(), isStray.end(), true);
        strays > 0 && warnings != nullptr)
        warnings->push_back("triangles that lie far from the rest are left out of the floors: " +
                            std::to_string(strays));
    const auto frame = frameRound(triangles, isStray, settings);
    if (!frame) return frame.error();

    const Grid& grid = frame->grid;
    const int columnsInCell = columnsInCellFor(grid, settings.agentRadius);
    Columns columns({grid.width * columnsInCell, grid.height * columnsInCell},
                    grid.cellSize / columnsInCell, settings);
    if (!addTriangles(columns, scene, triangles, isStray, *frame, columnsInCell, settings))
        return Error{"the scene has too many layers for cells this small; use larger cells"};
    columns.settle();
    const std::vector<SurfacePatch> patches = patchesOf(columns, grid, columnsInCell, settings);

    const int margin = static_cast<int>(settings.agentRadius / grid.cellSize) + 2;
    const Point slope = headingOf(std::min(settings.maxSlope, 45.0));
    const double apart = std::max(settings.headroom,
                                  margin * grid.cellSize * slope.y / slope.x + settings.stepHeight);
    const auto floors = floorsFor(patches, grid, margin, apart);
    if (!floors) return floors.error();
    const int count = floors->empty() ? 0 : std::ranges::max(*floors) + 1;
    if (count == 0)
        return Error{"nothing in the scene can be walked on; check its up axis and scale, and the "
                     "slope, headroom and radius"};

    auto level = Level::create(grid.withFloors(count));
    if (!level) return level;
    level->world = frame->world;
    FloorPainter(*level, patches, *floors)
        .addMargins(columns, columnsInCell, margin, settings.headroom);
    if (auto fault = level->fault()) return Error{fault->cause + "; use larger cells"};
    return level;
}

} // namespace waysmith
