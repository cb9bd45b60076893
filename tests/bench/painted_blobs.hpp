// The public maps as a designer might go on with them: painted, on hexes, or with doors.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/level.hpp>

namespace waysmith::bench {

inline Cell randomCellOf(const Grid& grid, Random& random) {
    return {static_cast<int>(random.below(grid.width)),
            static_cast<int>(random.below(grid.height))};
}

inline bool isFloor(const Level& level, Cell cell) {
    const Terrain* terrain = level.terrainAt(cell);
    return terrain != nullptr && !terrain->blocksMovement;
}

/// Discs 8 to 32 cells wide of road, grass, forest and swamp, over 40% of the floor.
inline Level withBlobs(const Level& source, Layout layout) {
    constexpr TerrainId plain{0};
    constexpr TerrainId wall{1};
    Level level = *Level::create({source.grid.width, source.grid.height, layout});
    const Grid& grid = level.grid;
    std::size_t floor = 0;
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            floor += static_cast<std::size_t>(isFloor(source, {x, y}));
            if (!isFloor(source, {x, y})) level.cells.set({x, y}, wall);
        }
    }
    Random random(1);
    for (std::size_t painted = 0; painted * 10 < floor * 4;) {
        const Cell middle = randomCellOf(grid, random);
        const double radius = 4 + 12 * random.fraction();
        const auto terrain = static_cast<TerrainId>(2 + random.below(4));
        const CellRect area = CellRect::of(middle).grown(19).clippedTo(grid.bounds());
        for (int y = area.top; y < area.bottom; ++y) {
            for (Cell cell{area.left, y}; cell.x < area.right; ++cell.x) {
                if (!isFloor(level, cell) ||
                    distanceBetween(grid.centre(cell), grid.centre(middle)) > radius)
                    continue;
                painted += static_cast<std::size_t>(level.cells.at(cell) == plain);
                level.cells.set(cell, terrain);
            }
        }
    }
    return level;
}

/// Twenty open doors, each from wall to wall across a passage of up to 12 cells.
inline Level withDoors(Level level) {
    constexpr int widest = 12;
    Random random(2);
    for (int tries = 0; level.objects.size() < 20 && tries < 1'000'000; ++tries) {
        const Cell first = randomCellOf(level.grid, random);
        if (!isFloor(level, first) || isFloor(level, first - Cell{1, 0})) continue;
        int width = 1;
        while (width <= widest && isFloor(level, first + Cell{width, 0}))
            ++width;
        if (width > widest) continue;
        level.objects.push_back({.id = static_cast<ObjectId>(level.objects.size() + 1),
                                 .at = level.grid.centre(first) + Point{(width - 1) / 2.0, 0},
                                 .facing = 90,
                                 .body = Door{static_cast<double>(width), true}});
    }
    return level;
}

} // namespace waysmith::bench
