#include "support/catch.hpp"
#include "support/cost_map_updater.hpp"
#include "support/levels.hpp"
#include "support/reference_search.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {
namespace {

void dabPenalty(Level& level, Cell from, Cell to, int size, int amount) {
    paintPenalty(level.penalties, Layer(level.penalties), level.grid,
                 strokeShape(level.grid, from, to, size), {from, to}, size, amount);
}

/// The same costs with no cost near walls: it is painted instead, from every wall in turn.
Level withWallCostPainted(Level level) {
    const Grid& grid = level.grid;
    for (const Cell cell : cellsOf(grid)) {
        double nearest = HUGE_VAL;
        for (const Cell place : cellsOf({grid.width + 2, grid.height + 2})) {
            const Terrain* terrain = level.terrainAt(place - Cell{1, 1});
            if (terrain == nullptr || terrain->blocksMovement)
                nearest =
                    std::min(nearest, distanceToCell(grid, grid.centre(cell), place - Cell{1, 1}));
        }
        const double share = std::clamp(1 - (nearest - 0.5) / level.wallCost.reach, 0.0, 1.0);
        level.penalties.set(
            cell, static_cast<ExtraPenalty>(level.penalties.at(cell) +
                                            std::lround(level.wallCost.penalty * share + 0.01)));
    }
    level.wallCost = {};
    return level;
}

} // namespace

TEST_CASE("the soft brush adds most in its middle, once a stroke", "[penalties]") {
    Level level = levelFrom(std::vector<std::string>(7, "......."));
    const Layer<ExtraPenalty> before = level.penalties;
    for (int pass = 0; pass < 3; ++pass)
        paintPenalty(level.penalties, before, level.grid, brushShape(level.grid, {3, 3}, 5),
                     {{3, 3}, {3, 3}}, 5, 100);
    std::array<ExtraPenalty, 7> row{};
    level.penalties.readRow({0, 3}, row);
    CHECK(row == std::array<ExtraPenalty, 7>{0, 31, 79, 100, 79, 31, 0});
    dabPenalty(level, {3, 3}, {3, 3}, 1, 200);
    CHECK(level.penalties.at({3, 3}) == 255);
    dabPenalty(level, {3, 3}, {3, 3}, 13, -255);
    dabPenalty(level, {3, 3}, {3, 3}, 13, -255);
    CHECK(level.penalties == before);
}

TEST_CASE("a sum of penalties stops at the limit, and opens no wall", "[penalties]") {
    Level level = levelFrom({"~#="});
    level.terrains[5].penalty = maxPenalty - 1;
    dabPenalty(level, {0, 0}, {2, 0}, 1, 20);
    const CostMap map = valueOf(CostMap::build(level));
    CHECK(map.stepCost({0, 0}) == 1001);
    CHECK_FALSE(map.stepCost({1, 0}));
    CHECK(map.stepCost({2, 0}) == 2.5);
}

TEST_CASE("a path keeps to the middle of a corridor when walls cost", "[penalties]") {
    Level level = levelFrom(std::vector<std::string>(5, "............"));
    level.wallCost = {20, 2};
    const CostMap map = valueOf(CostMap::build(level));
    CHECK(std::array{map.stepCost({5, 0}), map.stepCost({5, 1}), map.stepCost({5, 2})} ==
          std::array<std::optional<double>, 3>{3, 2, 1});
    CHECK(std::ranges::count(PathFinder().find(map, {{0, 0}, {11, 0}}).cells, Cell{6, 2}) == 1);
}

TEST_CASE("every search and the bake honour both kinds of extra penalty", "[penalties]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 22, 17);
    Dice dice(1);
    for (int trial = 0; trial < 4; ++trial) {
        Level level = roomyLevel(dice, grid, trial == 0 ? wall : water);
        for (int stroke = 0; stroke < 3; ++stroke)
            dabPenalty(level, dice.cellIn(grid), dice.cellIn(grid), dice.between(1, 9),
                       dice.between(1, 50));
        level.wallCost = {dice.between(0, 100), dice.between(10, 50) / 10.0};
        REQUIRE(valueOf(parseLevel(valueOf(levelText(level)))) == level);
        const ReferenceSearch reference(withWallCostPainted(level), "default");
        const Cell start = dice.cellIn(grid);
        const Cell goal = dice.cellIn(grid);
        const double best = reference.costsFrom(start)[goal.y * grid.width + goal.x];
        for (const CostMap& map :
             {valueOf(CostMap::build(level)),
              valueOf(valueOf(Navigation::fromBytes(valueOf(bake(level)))).costMap())}) {
            for (const Algorithm algorithm :
                 {Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra, Algorithm::BreadthFirst,
                  Algorithm::Greedy, Algorithm::Weighted, Algorithm::Hierarchical}) {
                const Path path = PathFinder().find(map, {start, goal, algorithm});
                REQUIRE(path.found() == std::isfinite(best));
                if (path.found())
                    REQUIRE(path.cost == Approx(algorithm <= Algorithm::Dijkstra
                                                    ? best
                                                    : reference.costAlong(path.cells)));
            }
            if (!std::isfinite(best)) continue;
            CHECK_FALSE(PathFinder().find(map, {start, goal, Algorithm::JumpPoints}).found());
            const Path straight = PathFinder().find(map, {start, goal, Algorithm::Theta});
            CHECK(straight.cost == Approx(reference.costAlong(straight.points)).epsilon(0.02));
        }
    }
}

TEST_CASE("costs that are updated through edits to penalties and walls equal fresh ones",
          "[penalties]") {
    const Grid grid = sized(gridKinds.at(GENERATE(0, 4, 7)), 140, 75);
    Dice dice(2);
    Level level = roomyLevel(dice, grid);
    CostMapUpdater updater;
    for (int edit = 0; edit < 30; ++edit) {
        const Cell nearSeam{dice.between(60, 68), dice.between(58, 70)};
        if (dice.chance(40))
            dabPenalty(level, nearSeam, dice.cellIn(grid), 5, dice.between(-30, 60));
        if (dice.chance(50)) level.cells.set(nearSeam, dice.chance(60) ? wall : plain);
        if (dice.chance(20)) addRandomBarriers(dice, level, 10);
        if (dice.chance(20))
            level.wallCost = {dice.between(0, 3) * 10, dice.between(10, 80) / 10.0};
        REQUIRE(std::ranges::equal(fieldOf(updater.update(level, {})).view().factors,
                                   fieldOf(valueOf(CostMap::build(level))).view().factors));
    }
}

} // namespace waysmith::test
