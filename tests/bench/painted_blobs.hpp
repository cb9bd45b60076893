// The public maps as a designer might go on with them: painted, on hexes, with links, or edited.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/edits.hpp>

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

inline Cell randomFloorOf(const Level& level, Random& random) {
    for (;;) {
        if (const Cell cell = randomCellOf(level.grid, random); isFloor(level, cell)) return cell;
    }
}

/// Up to 40 cells each way. It costs as much as open ground would, so the peer's estimate holds.
inline Link randomLinkOn(const Level& level, Random& random) {
    for (;;) {
        const Cell from = randomFloorOf(level, random);
        const Cell gap = randomCellOf({81, 81}, random) - Cell{40, 40};
        const auto [shorter, longer] = std::minmax({std::abs(gap.x), std::abs(gap.y)});
        if (longer > 1 && isFloor(level, from + gap))
            return {from, from + gap, longer + 0.4143 * shorter};
    }
}

inline Barrier randomThinWallOn(const Level& level, Random& random) {
    for (;;) {
        const Cell from = randomFloorOf(level, random);
        const Cell to = from + (random.below(2) == 0 ? Cell{1, 0} : Cell{0, 1});
        if (isFloor(level, to)) return {from, to};
    }
}

inline Level withLinksAndThinWalls(Level level) {
    Random random(2);
    while (level.links.size() < 20)
        level.links.push_back(randomLinkOn(level, random));
    while (level.barriers.size() < 200)
        level.barriers.push_back(randomThinWallOn(level, random));
    return level;
}

inline Level withOnePaintedCell(Level level) {
    constexpr TerrainId swamp{5};
    Random random(3);
    level.cells.set(randomFloorOf(level, random), swamp);
    return level;
}

/// Five cells by five of plain ground, wall, road, grass, forest or swamp.
inline std::vector<WorldEdit> randomStampOn(const Level& level, Random& random) {
    const auto terrain = static_cast<TerrainId>(random.below(6));
    std::vector<WorldEdit> edits;
    forEachCell(CellRect::of(randomFloorOf(level, random)).grown(2).clippedTo(level.grid.bounds()),
                [&](Cell cell) {
                    edits.emplace_back(SetTerrain{cell, terrain});
                });
    return edits;
}

/// In turn: a stamp, a penalty, a link, a thin wall or a ledge, and an obstacle.
inline std::vector<WorldEdit> nthEditOn(const Level& level, int number, Random& random) {
    const bool isOneWay = number % 2 == 0;
    switch (number % 5) {
    case 0: return randomStampOn(level, random);
    case 1: return {SetPenalty{randomFloorOf(level, random), 20}};
    case 2: {
        Link link = randomLinkOn(level, random);
        link.oneWay = isOneWay;
        return {AddLink{link}};
    }
    case 3: {
        Barrier barrier = randomThinWallOn(level, random);
        barrier.kind = isOneWay ? Barrier::Kind::Ledge : Barrier::Kind::Wall;
        return {AddBarrier{barrier}};
    }
    default:
        return {AddObstacle{{Prop::Form::Circle, 1.5},
                            level.grid.centre(randomFloorOf(level, random))}};
    }
}

} // namespace waysmith::bench
