#include "support/levels.hpp"

#include <waysmith/grid/compass.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {

Grid sized(Grid kind, int width, int height) {
    kind.width = width;
    kind.height = height;
    return kind;
}

std::string kindName(const Grid& grid) {
    return std::string(grid.isHex() ? nameOf(grid.layout) : nameOf(grid.diagonals));
}

std::vector<Cell> cellsOf(const Grid& grid) {
    std::vector<Cell> cells;
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x)
            cells.push_back({x, y});
    }
    return cells;
}

Level levelFrom(const std::vector<std::string>& rows, Grid kind) {
    Level level = *Level::create(
        sized(kind, static_cast<int>(rows.front().size()), static_cast<int>(rows.size())));
    for (const Cell cell : cellsOf(level.grid)) {
        const auto glyph = static_cast<char32_t>(rows.at(cell.y).at(cell.x));
        const auto terrain = std::ranges::find(level.terrains, glyph, &Terrain::glyph);
        level.cells.set(cell, terrain == level.terrains.end()
                                  ? TerrainId::Outside
                                  : static_cast<TerrainId>(terrain - level.terrains.begin()));
    }
    return level;
}

std::vector<std::string> rowsOf(const Level& level) {
    std::vector<std::string> rows(level.grid.height);
    for (const Cell cell : cellsOf(level.grid)) {
        const Terrain* terrain = level.terrainAt(cell);
        rows[cell.y] += terrain != nullptr ? static_cast<char>(terrain->glyph) : ' ';
    }
    return rows;
}

Level randomLevel(Dice& dice, const Grid& grid) {
    Level level = *Level::create(grid);
    level.terrains[static_cast<int>(road)].penalty = dice.between(minPenalty, 0);
    level.terrains[static_cast<int>(forest)].penalty = dice.between(0, 300);
    level.terrains[static_cast<int>(swamp)].penalty = dice.chance(30) ? maxPenalty : 50;
    level.profiles = {{"scout", {{water, {dice.between(minPenalty, 40)}}, {grass, {0, true}}}}};

    const int wallPercent = dice.between(0, 50);
    const int paintedPercent = dice.between(0, 100);
    for (const Cell cell : cellsOf(grid)) {
        if (dice.chance(wallPercent)) {
            level.cells.set(cell, dice.chance(10) ? TerrainId::Outside : wall);
        } else if (dice.chance(paintedPercent)) {
            level.cells.set(cell, static_cast<TerrainId>(dice.between(2, 6)));
        }
    }
    for (int links = dice.chance(40) ? dice.between(1, 12) : 0; links > 0; --links) {
        level.links.push_back(
            {dice.cellIn(grid), dice.cellIn(grid), dice.between(1, 4000) / 97.0, dice.chance(50)});
    }
    if (!level.links.empty() && dice.chance(50)) level.links.front().profiles = {"scout"};
    if (dice.chance(40))
        addRandomBarriers(dice, level, dice.between(1, static_cast<int>(grid.cellCount()) / 3 + 1));
    return level;
}

void addRandomBarriers(Dice& dice, Level& level, int tries) {
    for (; tries > 0; --tries) {
        const Cell from = dice.cellIn(level.grid);
        const Cell to = from + Cell{dice.between(-1, 1), dice.between(-1, 1)};
        if (!level.grid.isOnAFloor(from) || !level.grid.isOnAFloor(to) ||
            !Compass(level.grid.layout).shareEdge(from, to))
            continue;
        level.barriers.push_back(
            {from, to, dice.chance(50) ? Barrier::Kind::Wall : Barrier::Kind::Ledge});
    }
}

Level roomyLevel(Dice& dice, const Grid& grid, TerrainId lastTerrain) {
    Level level = *Level::create(grid);
    for (int strokes = dice.between(0, 25); strokes > 0; --strokes) {
        const Cell from = dice.cellIn(grid);
        const Cell to = from + Cell{dice.between(-12, 12), dice.between(-12, 12)};
        const Shape stroke = strokeShape(grid, from, to, dice.between(1, 3));
        paint(level.cells, stroke,
              static_cast<TerrainId>(dice.between(1, static_cast<int>(lastTerrain))));
    }
    return level;
}

} // namespace waysmith::test
