#include "support/catch.hpp"
#include "support/levels.hpp"
#include "support/reference_search.hpp"

#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/cost_map.hpp>
#include <waysmith/tools/authoring/generators.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>
#include <waysmith/tools/authoring/shapes.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

namespace waysmith::test {
namespace {

Shape scatteredShape(Dice& dice, const Grid& grid, CellRect within) {
    std::vector<Span> spans;
    for (int count = dice.between(1, 12); count > 0; --count) {
        const int left = dice.between(within.left, within.right - 1);
        spans.push_back({dice.between(within.top, within.bottom - 1), left,
                         dice.between(left + 1, within.right)});
    }
    return tidied(grid, spans);
}

/// What does not change when a shape is moved, flipped or turned.
std::multiset<std::tuple<long, TerrainId, TerrainId>> gapsWithin(const Level& level,
                                                                 const Shape& shape) {
    std::vector<Cell> cells = cellsOf(level.grid);
    std::erase_if(cells, [&](Cell cell) { return !covers(shape, cell); });
    std::multiset<std::tuple<long, TerrainId, TerrainId>> gaps;
    for (const Cell a : cells) {
        for (const Cell b : cells)
            gaps.emplace(
                std::lround(1000 * distanceBetween(level.grid.centre(a), level.grid.centre(b))),
                level.cells.at(a), level.cells.at(b));
    }
    return gaps;
}

Level guardedYard(const Grid& kind) {
    Level level = valueOf(Level::create(sized(kind, 20, 20)));
    level.cells.set({8, 8}, wall);
    level.heights.set({9, 8}, 3);
    level.penalties.set({9, 9}, 40);
    level.markers = {{"well", {8, 9}}, {"far", {0, 0}}};
    level.links = {{{8, 8}, {10, 10}}, {{9, 9}, {0, 0}}};
    level.barriers = {{{9, 9}, {10, 9}, Barrier::Kind::Ledge}};
    level.objects = {
        {ObjectId{7}, "guard", level.grid.centre({10, 8}), 0, Unit{.patrol = {{{{10, 10}}}}}}};
    return level;
}

} // namespace

TEST_CASE("shapes join, overlap and subtract as sets of cells do", "[stamps]") {
    Dice dice(1);
    const Grid grid{12, 5};
    for (int trial = 0; trial < 300; ++trial) {
        const Shape a = scatteredShape(dice, grid, grid.bounds());
        const Shape b = scatteredShape(dice, grid, grid.bounds());
        std::array<std::vector<Span>, 3> wanted;
        for (const Cell cell : cellsOf(grid)) {
            const Span one{cell.y, cell.x, cell.x + 1};
            if (covers(a, cell) || covers(b, cell)) wanted[0].push_back(one);
            if (covers(a, cell)) wanted.at(covers(b, cell) ? 1 : 2).push_back(one);
        }
        REQUIRE((
            std::array{unionOf(a, b), overlapOf(a, b), without(a, b)} ==
            std::array{tidied(grid, wanted[0]), tidied(grid, wanted[1]), tidied(grid, wanted[2])}));
    }
}

TEST_CASE("a lasso takes the cells whose centres it holds", "[stamps]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 15, 12);
    Dice dice(2);
    for (int trial = 0; trial < 40; ++trial) {
        Figure loop;
        for (int corner = dice.between(3, 9); corner > 0; --corner)
            loop.corners.push_back(
                {dice.between(-3000, 18000) / 997.0, dice.between(-3000, 15000) / 997.0});
        const Shape lasso = lassoShape(grid, loop.corners);
        REQUIRE(lasso == tidied(grid, lasso));
        REQUIRE(std::ranges::all_of(cellsOf(grid), [&](Cell cell) {
            return covers(lasso, cell) == loop.contains(grid.centre(cell));
        }));
    }
}

TEST_CASE("a flower of seven hexes is the same flower on any row or column", "[stamps]") {
    const Grid grid = sized(gridKinds.at(GENERATE(4, 5, 6, 7)), 12, 12);
    const Cell target{GENERATE(6, 7), GENERATE(4, 5)};
    Level level = valueOf(Level::create(grid));
    paint(level.cells, brushShape(grid, {1, 1}, 2), swamp);
    const Level stamp = stampOf(level, brushShape(grid, {1, 1}, 2), LayerSet::all());
    CHECK(valueOf(placeStamp(level, stamp, target, LayerSet::all())) ==
          brushShape(grid, target, 2));
    CHECK(cellsOfTerrain(level, swamp) ==
          unionOf(brushShape(grid, {1, 1}, 2), brushShape(grid, target, 2)));
}

TEST_CASE("flips and turns keep a stamp's shape, and come full circle", "[stamps]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 24, 24);
    Dice dice(3);
    for (int trial = 0; trial < 10; ++trial) {
        Level level = valueOf(Level::create(grid));
        for (const Cell cell : cellsOf(grid))
            level.cells.set(cell, static_cast<TerrainId>(dice.between(1, 6)));
        const Shape shape = scatteredShape(dice, grid, {9, 9, 15, 14});
        const Level first = stampOf(level, shape, LayerSet::all());
        const auto placed = [&](const Level& stamp) {
            Level blank = valueOf(Level::create(grid));
            const Shape covered = valueOf(placeStamp(blank, stamp, {12, 12}, LayerSet::all()));
            REQUIRE((gapsWithin(blank, covered) == gapsWithin(level, shape)));
            return rowsOf(blank);
        };
        for (const Turn turn :
             {Turn::FlipAcross, Turn::FlipDown, Turn::Clockwise, Turn::Anticlockwise}) {
            Level stamp = first;
            const int circle = grid.isHex() ? 6 : 4;
            for (int step = turn < Turn::Clockwise ? 2 : circle; step > 0; --step)
                placed(stamp = valueOf(turnedStamp(stamp, turn)));
            REQUIRE(placed(stamp) == placed(first));
            Level turned = level;
            const Shape now =
                moveCells(turned, shape, Motion::inPlace(grid, shape, turn), LayerSet::all());
            REQUIRE((gapsWithin(turned, now) == gapsWithin(level, shape)));
        }
    }
}

TEST_CASE("motions joined into one do what they do in turn", "[stamps]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 30, 30);
    Dice dice(6);
    const Cell first = dice.cellIn(grid);
    Motion all(grid, {}, grid, {});
    Cell cell = first;
    double facing = 10;
    for (int step = 0; step < 40; ++step) {
        const Motion next(grid, dice.cellIn(grid), grid, dice.cellIn(grid),
                          static_cast<Turn>(dice.between(0, 4)));
        all = all.then(next);
        REQUIRE(all(first) == (cell = next(cell)));
        REQUIRE(all.facing(10) == Approx(facing = next.facing(facing)));
        REQUIRE(distanceBetween(all(grid.centre(first) + headingOf(10)),
                                grid.centre(cell) + headingOf(facing)) < 1e-9);
    }
}

TEST_CASE("a block turns clockwise where it stands, and does not creep", "[stamps]") {
    const Level first = levelFrom({".....", ".#~=.", ".w,^.", ".....", "....."});
    Level level = first;
    Shape shape = blockShape({1, 1, 4, 3});
    const auto turn = [&](Turn how) {
        shape = moveCells(level, shape, Motion::inPlace(level.grid, shape, how), LayerSet::all());
    };
    turn(Turn::Clockwise);
    CHECK(rowsOf(stampOf(level, shape, LayerSet::all())) ==
          std::vector<std::string>{"w#", ",~", "^="});
    for (int more = 0; more < 3; ++more)
        turn(Turn::Clockwise);
    CHECK(level == first);
    turn(Turn::FlipAcross);
    CHECK(rowsOf(level)[1] == ".=~#.");
}

TEST_CASE("what stands on cells moves, turns and is copied with them", "[stamps]") {
    const Level first = guardedYard(GENERATE(from_range(gridKinds)));
    const Grid& grid = first.grid;
    const Shape yard = blockShape({8, 8, 11, 11});
    Level level = first;
    SECTION("moved and turned") {
        const Motion motion(grid, {9, 9}, grid, {14, 4}, Turn::Clockwise);
        moveCells(level, yard, motion, LayerSet::all());
        CHECK_FALSE(level.fault());
        CHECK(level.penalties.at({14, 4}) == 40);
        CHECK(level.heights.at(motion(Cell{9, 8})) == 3);
        CHECK(level.markers[0].at == motion(Cell{8, 9}));
        CHECK(level.links[1] == Link{{14, 4}, {0, 0}});
        CHECK(grid.cellAt(level.objects[0].at) == motion(Cell{10, 8}));
        CHECK(level.objects[0].facing == (grid.isHex() ? 60 : 90));
        CHECK(level.objects[0].as<Unit>()->patrol.stops[0].at == motion(Cell{10, 10}));
    }
    SECTION("but not on a locked layer") {
        moveCells(level, yard, {grid, {9, 9}, grid, {3, 3}}, {MapLayer::Markers});
        CHECK(level.markers[0].at == Cell{2, 3});
        level.markers = first.markers;
        CHECK(level == first);
    }
    SECTION("pasted") {
        valueOf(placeStamp(level, stampOf(level, yard, LayerSet::all()), {3, 15}, LayerSet::all()));
        CHECK_FALSE(level.fault());
        CHECK(level.markers.back() == Marker{"well 2", {2, 15}});
        CHECK(level.links.size() == 3);
        CHECK(level.barriers.size() == 2);
        CHECK(level.objects.back().id == ObjectId{8});
    }
    SECTION("cleared") {
        clearCells(level, yard, LayerSet::all());
        Level blank = valueOf(Level::create(grid));
        blank.markers = {first.markers[1]};
        CHECK(level == blank);
    }
}

TEST_CASE("a stamp brings the terrains that another level lacks", "[stamps]") {
    Level other = levelFrom({"~#"});
    other.terrains[5] = {U'=', "lava", 900};
    Level level = levelFrom({"...", "..."}, gridKinds.at(GENERATE(0, 4)));
    valueOf(placeStamp(level, other, {1, 1}, LayerSet::all()));
    CHECK(rowsOf(level)[1] == ".a#");
    CHECK(level.terrains.back() == Terrain{U'a', "lava", 900});
}

TEST_CASE("cropping and shifting by any number of rows keep every path's cost", "[stamps]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 14, 11);
    Dice dice(4);
    for (int trial = 0; trial < 8; ++trial) {
        const Level level = randomLevel(dice, grid);
        const Cell margin{dice.between(0, 70), dice.between(0, 5)};
        Level wider = valueOf(reshaped(level, {-margin.x, -margin.y, 15, 13}));
        REQUIRE_FALSE(wider.fault());
        CHECK(valueOf(reshaped(wider, {margin.x, margin.y, margin.x + 14, margin.y + 11})) ==
              level);
        paint(wider.cells,
              without(blockShape(wider.grid.bounds()),
                      blockShape({margin.x, margin.y, margin.x + 14, margin.y + 11})),
              TerrainId::Outside);
        const Cell start = dice.cellIn(grid);
        const auto before = ReferenceSearch(level, "default").costsFrom(start);
        const auto after = ReferenceSearch(wider, "default").costsFrom(start + margin);
        REQUIRE(std::ranges::equal(cellsOf(grid), before, [&](Cell cell, double cost) {
            const double now = after[(cell.y + margin.y) * wider.grid.width + cell.x + margin.x];
            return now == cost || now == Approx(cost);
        }));
    }
    CHECK_THAT(errorOf(reshaped(levelFrom({"."}), {0, 0, 16'384, 16'384})), has("100"));
}

TEST_CASE("generators repeat for a seed, and leave all their floor joined", "[stamps]") {
    const Grid grid = sized(gridKinds.at(GENERATE(0, 3, 4, 7)), 47, 34);
    Dice dice(5);
    for (const auto kind : {Generator::Kind::Caves, Generator::Kind::Rooms, Generator::Kind::Maze,
                            Generator::Kind::Country}) {
        Generator generator = Generator::usual(kind);
        const Level usual = valueOf(generate(grid, generator));
        CHECK(cellCountOf(cellsOfTerrain(usual, plain)) > grid.cellCount() / 6);
        if (kind == Generator::Kind::Country)
            CHECK(cellCountOf(cellsOfTerrain(usual, water)) >
                  4 * cellCountOf(cellsOfTerrain(usual, wall)));
        CHECK(cellCountOf(cellsOfTerrain(usual, plain)) < grid.cellCount() * 5 / 6);
        CHECK(valueOf(generate(grid, generator)) == usual);
        ++generator.seed;
        CHECK(valueOf(generate(grid, generator)) != usual);
        for (int trial = 0; trial < 25 && kind != Generator::Kind::Country; ++trial) {
            generator = {kind, static_cast<std::uint32_t>(trial),
                         dice.between(1, trial % 2 == 0 ? 8 : 64), dice.between(0, 100)};
            const Level level =
                valueOf(generate(sized(grid, dice.between(1, 40), dice.between(1, 40)), generator));
            const Shape floor = cellsOfTerrain(level, plain);
            REQUIRE((floor.empty() || joinedCells(level, {floor[0].left, floor[0].y}) == floor));
        }
    }
}

} // namespace waysmith::test
