// Levels with floors for tests: drawn as text, or made at random from a seed.
#pragma once

#include "support/levels.hpp"

#include <waysmith/grid/compass.hpp>
#include <waysmith/level/floors.hpp>

#include <algorithm>

namespace waysmith::test {

inline Cell cellAt(const Level& level, int x, int y, int floor) {
    return level.grid.cellOn({x, y}, floor).value();
}

/// The rows of each floor, as for `levelFrom`. The floors are 3 cells apart.
inline Level floorsFrom(const std::vector<std::vector<std::string>>& floors, Grid kind = {}) {
    Level level =
        *Level::create(levelFrom(floors[0], kind).grid.withFloors(static_cast<int>(floors.size())));
    for (int floor = 0; floor < std::ssize(floors); ++floor) {
        const Level own = levelFrom(floors[floor], kind);
        for (const Cell cell : cellsOf(own.grid))
            level.cells.set(level.grid.onFloor(cell, floor), own.cells.at(cell));
    }
    return level;
}

inline std::vector<std::string> rowsOn(const Level& level, int floor) {
    const CellRect area = level.grid.floorBounds(floor);
    std::vector<std::string> rows;
    for (const std::string& row : rowsOf(level))
        rows.push_back(row.substr(area.left, area.width()));
    return {rows.begin() + area.top, rows.begin() + area.bottom};
}

inline Cell cellOnAFloor(Dice& dice, const Grid& grid) {
    const Cell place = dice.cellIn(grid.oneFloor());
    return grid.onFloor(place, dice.between(0, grid.floors.count - 1));
}

/// It may share its edge with another, or end on a wall.
inline Join randomJoin(Dice& dice, const Grid& grid) {
    const Compass compass(grid.layout);
    for (;;) {
        const Cell from = cellOnAFloor(dice, grid);
        const Cell beside = compass.beyond(grid.onFloor(from, 0),
                                           dice.between(0, static_cast<int>(compass.edges()) - 1));
        const int floor =
            (grid.floorOf(from) + dice.between(1, grid.floors.count - 1)) % grid.floors.count;
        if (const auto to = grid.cellOn(beside, floor)) return {from, *to};
    }
}

/// Side by side, so that wide units can cross too.
inline void addRowOfJoins(Dice& dice, Level& level) {
    const Grid& grid = level.grid;
    const Join first = randomJoin(dice, grid);
    const Cell aside =
        grid.onFloor(first.from, 0).x == grid.onFloor(first.to, 0).x ? Cell{1, 0} : Cell{0, 1};
    level.joins.push_back(first);
    for (int more = grid.isHex() ? 0 : dice.between(0, 3); more > 0; --more) {
        const Join next{level.joins.back().from + aside, level.joins.back().to + aside};
        if (grid.isOnAFloor(next.from) && grid.isOnAFloor(next.to)) level.joins.push_back(next);
    }
}

/// With terrain, holes, heights, joins, links and barriers, and a profile for each step rule.
inline Level randomFloors(Dice& dice, const Grid& floor, int count) {
    Level level = *Level::create(floor.withFloors(count));
    const Grid& grid = level.grid;
    level.profiles = {{.name = "goat", .maxClimb = 1, .maxDrop = 2, .climbCost = 0.7},
                      {.name = "cart", .radius = 0.8}};
    if (!grid.isHex()) level.profiles.push_back({.name = "ogre", .size = 2});
    const int walls = dice.between(0, 25);
    const int painted = dice.chance(50) ? 30 : 0;
    for (const Cell cell : cellsOf(grid)) {
        if (!grid.isOnAFloor(cell)) continue;
        if (dice.chance(painted)) level.cells.set(cell, static_cast<TerrainId>(dice.between(2, 5)));
        if (dice.chance(walls)) level.cells.set(cell, dice.chance(50) ? wall : TerrainId::Outside);
        if (dice.chance(8)) level.heights.set(cell, static_cast<HeightSteps>(dice.between(1, 4)));
    }
    for (int rows = dice.between(1, 4 * count); rows > 0; --rows)
        addRowOfJoins(dice, level);
    for (int links = dice.chance(70) ? dice.between(1, 9) : 0; links > 0; --links)
        level.links.push_back({cellOnAFloor(dice, grid), cellOnAFloor(dice, grid),
                               dice.between(1, 900) / 97.0, dice.chance(40)});
    if (dice.chance(50)) addRandomBarriers(dice, level, 80);
    return level;
}

/// Two floors with a wall in one cell of ten, and stairs between them at random places.
inline Level floorsWithStairs(Dice& dice, const Grid& floor, int stairs) {
    Level level = *Level::create(floor.withFloors(2));
    for (const Cell cell : cellsOf(level.grid)) {
        if (level.grid.isOnAFloor(cell) && dice.chance(10)) level.cells.set(cell, wall);
    }
    while (std::ssize(level.links) < stairs) {
        const Cell foot = dice.cellIn(floor);
        const auto head = level.grid.cellOn(foot + Cell{3, 0}, 1);
        if (head && level.cells.at(foot) == plain && level.cells.at(*head) == plain)
            level.links.push_back({foot, *head, 1});
    }
    return level;
}

} // namespace waysmith::test
