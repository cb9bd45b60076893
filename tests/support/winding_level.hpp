// A level that is large and twisted enough for its long paths to use a speed-up.
#pragma once

#include "support/levels.hpp"

#include <waysmith/level/query.hpp>

namespace waysmith::test {

/// A winding hall with patches of a terrain, on which A* soon gives up.
inline Level windingLevel(TerrainId patches, const Grid& grid = {150, 60}) {
    Level level = *Level::create(grid);
    Dice dice(7);
    for (int patch = 0; patch < 40; ++patch)
        forEachCell(CellRect::of(dice.cellIn(grid)).grown(1).clippedTo(grid.bounds()),
                    [&](Cell cell) { level.cells.set(cell, patches); });
    for (int x = 20; x < grid.width; x += 20) {
        for (int y = 0; y < grid.height; ++y)
            level.cells.set({x, x % 40 == 0 ? y : grid.height - 1 - y},
                            y < grid.height - 6 ? wall : plain);
    }
    for (const Cell end : {Cell{1, 1}, Cell{grid.width - 2, grid.height - 2}})
        level.cells.set(end, plain);
    return level;
}

inline Query acrossOf(const Level& level) {
    return {{1, 1}, {level.grid.width - 2, level.grid.height - 2}};
}

} // namespace waysmith::test
