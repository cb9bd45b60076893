#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/level/cost_map.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {
namespace {

using Rows = std::vector<std::string>;

Level withWalls(const Grid& grid, const Shape& shape) {
    Level level = valueOf(Level::create(grid));
    paint(level.cells, shape, wall);
    return level;
}

TEST_CASE("brushes are round on squares", "[painting]") {
    const Grid grid{5, 5};
    CHECK(brushShape(grid, {2, 2}, 1) == Shape{{2, 2, 3}});
    CHECK(brushShape(grid, {2, 2}, 2) == Shape{{2, 2, 4}, {3, 2, 4}});
    CHECK(rowsOf(withWalls(grid, brushShape(grid, {2, 2}, 3))) ==
          Rows{".....", "..#..", ".###.", "..#..", "....."});
    CHECK(rowsOf(withWalls(grid, brushShape(grid, {2, 2}, 5))) ==
          Rows{".###.", "#####", "#####", "#####", ".###."});
}

TEST_CASE("a hex brush is the same flower on every row", "[painting]") {
    for (const Grid& kind : std::span(gridKinds).last(4)) {
        const Grid grid = sized(kind, 8, 8);
        for (const Cell middle : cellsOf(grid)) {
            const Shape flower = brushShape(grid, middle, 2);
            for (const Cell cell : cellsOf(grid)) {
                REQUIRE(covers(flower, cell) == (grid.distance(middle, cell) <= 1));
            }
        }
    }
}

TEST_CASE("a stroke is the brush stamped on every cell of its line", "[painting]") {
    Dice dice(3);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 30, 24);
        Grid guide = grid;
        guide.diagonals =
            grid.diagonals == Diagonals::Always ? Diagonals::Never : Diagonals::Always;
        for (int trial = 0; trial < 40; ++trial) {
            const Cell from = dice.cellIn(sized(kind, 50, 44)) - Cell{10, 10};
            const Cell to = dice.cellIn(sized(kind, 50, 44)) - Cell{10, 10};
            const int size = dice.between(1, 7);
            Level stamped = valueOf(Level::create(grid));
            for (const Cell cell : guide.line(from, to)) {
                paint(stamped.cells, brushShape(grid, cell, size), wall);
            }
            REQUIRE(rowsOf(withWalls(grid, strokeShape(grid, from, to, size))) == rowsOf(stamped));
        }
    }
}

TEST_CASE("nothing steps through a thin stroke or an outline", "[painting]") {
    Dice dice(4);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 31, 31);
        const auto seals = [&](const Shape& shape, Cell a, Cell b) {
            const CostMap map = valueOf(CostMap::build(withWalls(grid, shape)));
            return map.stepCost(a) && map.stepCost(b) && !map.inSameRegion(a, b);
        };
        for (int trial = 0; trial < 30; ++trial) {
            const Cell a{dice.between(2, 11), dice.between(2, 11)};
            const Cell b = Cell{30, 30} - a;
            CAPTURE(kindName(grid), a);
            CHECK(seals(strokeShape(grid, {a.x, 0}, {a.y + 15, 30}, 1), {0, 15}, {30, 15}));
            CHECK(seals(ellipseShape(grid, a, b, ShapeStyle::Outline), {0, 0}, {15, 15}));
            CHECK(seals(rectangleShape(grid, b, a, ShapeStyle::Outline), {0, 0}, {15, 15}));
        }
    }
}

TEST_CASE("rectangles and ellipses fill the block that was dragged", "[painting]") {
    const Grid grid{7, 5};
    CHECK(rowsOf(withWalls(grid, rectangleShape(grid, {9, 3}, {4, 1}, ShapeStyle::Filled))) ==
          Rows{".......", "....###", "....###", "....###", "......."});
    CHECK(rowsOf(withWalls(grid, ellipseShape(grid, {0, 0}, {6, 4}, ShapeStyle::Filled))) ==
          Rows{".#####.", "#######", "#######", "#######", ".#####."});
    CHECK(ellipseShape(grid, {3, 3}, {3, 3}, ShapeStyle::Outline) == Shape{{3, 3, 4}});
}

TEST_CASE("fill equals a cell-by-cell flood across edges", "[painting]") {
    Dice dice(5);
    for (const Grid& kind : gridKinds) {
        Grid edges = sized(kind, 90, 70);
        edges.diagonals = Diagonals::Never;
        for (int trial = 0; trial < 8; ++trial) {
            Level level = valueOf(Level::create(sized(kind, 90, 70)));
            for (const Cell cell : cellsOf(edges)) {
                if (dice.chance(25 + 4 * trial)) level.cells.set(cell, wall);
            }
            const Cell seed = dice.cellIn(edges);
            Level expected = level;
            for (std::vector<Cell> pending{seed}; !pending.empty();) {
                const Cell cell = pending.back();
                pending.pop_back();
                if (!edges.contains(cell) || expected.cells.at(cell) != level.cells.at(seed))
                    continue;
                expected.cells.set(cell, swamp);
                std::ranges::copy(edges.neighbours(cell), std::back_inserter(pending));
            }
            paint(level.cells, joinedCells(level, seed), swamp);
            REQUIRE(rowsOf(level) == rowsOf(expected));
        }
    }
}

TEST_CASE("removing a terrain keeps the other cells and overrides as they were", "[painting]") {
    Level level = levelFrom({".#=~ "});
    level.profiles = {{"cavalry", {{road, {-7}}, {swamp, {0, true}}}}};
    removeTerrain(level, road);
    CHECK(rowsOf(level) == Rows{".#.~ "});
    REQUIRE(level.profiles[0].overrides.size() == 1);
    CHECK(level.profiles[0].overrides.begin()->first == level.findTerrain("swamp"));
}

TEST_CASE("there are glyphs for 255 terrains", "[painting]") {
    Level level = levelFrom({"."});
    while (level.terrains.size() < maxTerrains) {
        level.terrains.push_back({unusedGlyph(level), std::to_string(level.terrains.size())});
    }
    CHECK_FALSE(level.fault());
}

TEST_CASE("a copy of a layer keeps its values and knows which chunks changed", "[painting]") {
    Layer layer(200, 130, plain);
    const Layer snapshot = layer;
    layer.fillRow({60, 129}, 10, wall);
    layer.set({0, 0}, road);
    layer.set({0, 0}, plain);
    CHECK(snapshot.at({65, 129}) == plain);
    CHECK(layer.at({65, 129}) == wall);
    CHECK(layer.chunksUnlike(snapshot) == std::vector<std::size_t>{8, 9});
    CHECK(layer.chunkBounds(11) == CellRect{192, 128, 200, 130});
}

} // namespace
} // namespace waysmith::test
