#include "authoring/placed_things.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

namespace waysmith {

namespace {

Floor flatFloor() {
    return {"ground"};
}

/// New cells are 0 on what was the first floor, and `higher` on the others.
template <class T>
Layer<T> relaid(const Layer<T>& layer, const Grid& from, const Grid& to, CellRect area,
                std::span<const FloorSource> floors, T higher) {
    if (!from.hasFloors() && !to.hasFloors() && floors[0].old) return cutFrom(layer, area);
    Layer fresh(to.width, to.height, higher);
    const CellRect shared = area.clippedTo(from.floorBounds(0));
    std::vector<T> row(std::max(shared.width(), 0));
    for (int floor = 0; floor < std::ssize(floors); ++floor) {
        const std::optional<int> old = floors[floor].old;
        const CellRect own = to.floorBounds(floor);
        for (int y = own.top; y < own.bottom && old == 0; ++y)
            fresh.fillRow({own.left, y}, own.width(), T{});
        for (int y = shared.top; y < shared.bottom && old && !row.empty(); ++y) {
            layer.readRow(from.onFloor({shared.left, y}, *old), row);
            fresh.writeRow({own.left + shared.left - area.left, own.top + y - area.top}, row);
        }
    }
    return fresh;
}

/// Those floors of the level, and of each the part in `area`.
Result<Level> relaid(const Level& level, CellRect area, std::span<const FloorSource> floors) {
    if (floors.empty()) return Error{"a level needs at least one floor"};
    const Grid& grid = level.grid;
    Level next = level;
    const Grid fresh = gridOver(grid, area).withFloors(static_cast<int>(floors.size()));
    if (auto cause = gridFault(fresh)) return Error{*cause};

    std::vector<std::optional<Motion>> motions(grid.floors.count);
    next.floors.clear();
    next.import.floor = -1;
    for (const auto& [floor, old] : floors) {
        const int number = static_cast<int>(next.floors.size());
        next.floors.push_back(floor);
        if (old == level.import.floor) next.import.floor = number;
        if (old)
            motions.at(*old).emplace(grid, grid.onFloor({}, *old) + Cell{area.left, area.top},
                                     fresh, fresh.onFloor({}, number));
    }
    if (next.floors == std::vector{flatFloor()} && (level.floors.empty() || grid.hasFloors()))
        next.floors.clear();
    keepThings(
        next,
        [&](Cell cell) {
            return motions[grid.floorOf(cell)] && area.contains(grid.onFloor(cell, 0));
        },
        LayerSet::all());
    moveThings(
        next, grid, [&](Cell cell) { return &*motions[grid.floorOf(cell)]; }, LayerSet::all());

    next.grid = fresh;
    next.cells = relaid(level.cells, grid, fresh, area, floors, TerrainId::Outside);
    next.heights = relaid(level.heights, grid, fresh, area, floors, HeightSteps{0});
    next.penalties = relaid(level.penalties, grid, fresh, area, floors, ExtraPenalty{0});
    if (level.import.source.empty()) next.import.floor = 0;
    if (next.import.floor < 0) next.import = {};
    if (!next.import.source.empty())
        next.import.cells =
            relaid(level.import.cells, grid, fresh, area, floors, TerrainId::Outside);
    return next;
}

} // namespace

Grid gridOver(const Grid& grid, CellRect area) {
    constexpr std::array others{Layout::Square, Layout::EvenR, Layout::OddR, Layout::EvenQ,
                                Layout::OddQ};
    const bool startsOnOddLine = ((isFlatTop(grid.layout) ? area.left : area.top) & 1) != 0;
    return {area.width(), area.height(),
            startsOnOddLine ? others.at(static_cast<std::size_t>(grid.layout)) : grid.layout,
            grid.diagonals, grid.cellSize};
}

std::vector<FloorSource> floorSourcesOf(const Level& level) {
    std::vector<FloorSource> sources;
    for (const Floor& floor : level.floors.empty() ? std::vector{flatFloor()} : level.floors)
        sources.push_back({floor, static_cast<int>(sources.size())});
    return sources;
}

Result<Level> withFloors(const Level& level, std::span<const FloorSource> floors) {
    return relaid(level, level.grid.floorBounds(0), floors);
}

Result<Level> reshaped(const Level& level, CellRect area) {
    if (area == level.grid.floorBounds(0)) return level;
    auto made = relaid(level, area, floorSourcesOf(level));
    if (!made) return made;
    Level next = *std::move(made);
    const Cell corner{area.left, area.top};
    if (!level.import.source.empty()) {
        next.import.origin = level.import.origin + corner;
        // The source's cells stay where they are in the game.
        if (level.import.isPlaced || level.import.origin == Cell{}) {
            const Grid flat = level.grid.oneFloor();
            next.world.origin =
                level.world.toWorld(flat, flat.centre(corner) - next.grid.centre({}));
            next.import.isPlaced = true;
        }
    }
    const Motion motion(level.grid, corner, next.grid, {});
    if (!level.volume.scene.empty()) return next;
    const auto move = [&](Point3& point) {
        const Point moved = motion(Point{point[0], point[1]});
        point = {moved.x, moved.y, point[2]};
    };
    for (Obstacle& obstacle : next.obstacles)
        move(obstacle.at);
    for (auto* end : {&next.volume.start, &next.volume.goal}) {
        if (*end) move(**end);
    }
    return next;
}

} // namespace waysmith
