#include "search/estimate.hpp"
#include "support/cost_map_updater.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/level/choices.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <cmath>

namespace waysmith::test {
namespace {

void checkAnswer(const Path& path, const Query& query, const ReferenceSearch& reference,
                 double best) {
    REQUIRE(path.found() == std::isfinite(best));
    if (!path.found()) return;
    REQUIRE(path.cells.front() == query.start);
    REQUIRE(path.cells.back() == query.goal);
    const double stepped = reference.costAlong(path.cells);
    REQUIRE(std::isfinite(stepped));
    if (query.algorithm == Algorithm::Theta) {
        REQUIRE(path.cost == Approx(reference.costAlong(path.points)).epsilon(0.02));
        return;
    }
    REQUIRE(path.cost == Approx(stepped).epsilon(1e-9));
    if (query.algorithm <= Algorithm::JumpPoints) REQUIRE(path.cost == Approx(best).epsilon(1e-6));
    if (query.algorithm == Algorithm::Weighted) REQUIRE(path.cost <= best * query.weight + 1e-5);
}

Level wallsOnly(Dice& dice, const Grid& grid) {
    Level level = roomyLevel(dice, grid, wall);
    const int percent = dice.chance(50) ? dice.between(0, 35) : 0;
    for (const Cell cell : cellsOf(grid)) {
        if (dice.chance(percent)) level.cells.set(cell, wall);
    }
    return level;
}

} // namespace

TEST_CASE("each algorithm is legal, exact if it says so, and the same from a bake",
          "[algorithms]") {
    Dice dice(31);
    PathFinder finder;
    int found = 0;
    for (int trial = 0; trial < 160; ++trial) {
        const Grid grid = sized(gridKinds[trial % 8], dice.between(1, 55), dice.between(1, 55));
        const Level level = trial % 24 < 16 ? randomLevel(dice, grid) : roomyLevel(dice, grid);
        const std::string profile = level.profileNames().back();
        const CostMap map = mapOf(level, profile);
        const CostMap baked =
            valueOf(valueOf(Navigation::fromBytes(valueOf(bake(level)))).costMap(profile));
        const ReferenceSearch reference(level, profile);
        const Cell start = openCellIn(dice, map);
        const std::vector<double> costs = reference.costsFrom(start);
        for (int goals = 0; goals < 3; ++goals) {
            const Cell goal = openCellIn(dice, map);
            const double best = costs[goal.y * grid.width + goal.x];
            for (const Algorithm algorithm : everyAlgorithm) {
                CAPTURE(trial, kindName(grid), spellingOf(algorithm), start, goal);
                const Query query{
                    start, goal, algorithm, {}, static_cast<TieBreak>(dice.between(0, 3))};
                const Path path = finder.find(map, query);
                if (algorithm != Algorithm::Auto)
                    REQUIRE(finder.find(baked, query).cells == path.cells);
                if (path.outcome == Outcome::Refused && algorithm == Algorithm::JumpPoints)
                    continue;
                checkAnswer(path, query, reference, best);
                found += static_cast<int>(path.found());
            }
            finder.beginBackward(map, {start, goal});
            checkAnswer(finder.finish(), {start, goal}, reference, best);
        }
    }
    CHECK(found > 1500);
}

TEST_CASE("jump point search equals Dijkstra on maps of one cost, through edits", "[algorithms]") {
    Dice dice(32);
    PathFinder finder;
    for (int trial = 0; trial < 60; ++trial) {
        const Grid grid{trial < 3 ? 64 * (trial + 1) : dice.between(1, 150),
                        trial < 3 ? 64 : dice.between(1, 150)};
        Level level = wallsOnly(dice, grid);
        level.terrains[0].penalty = dice.between(-9, 20);
        CostMapUpdater updater;
        for (int round = 0; round < 3; ++round) {
            const CostMap map = updater.update(level, {});
            const ReferenceSearch reference(level, defaultProfile);
            const Cell start = openCellIn(dice, map);
            const std::vector<double> costs = reference.costsFrom(start);
            for (int goals = 0; goals < 25; ++goals) {
                const Query query{start, dice.cellIn(grid), Algorithm::JumpPoints};
                CAPTURE(trial, round, query.start, query.goal);
                checkAnswer(finder.find(map, query), query, reference,
                            costs[query.goal.y * grid.width + query.goal.x]);
            }
            paint(level.cells, strokeShape(grid, dice.cellIn(grid), dice.cellIn(grid), 2),
                  dice.chance(50) ? wall : plain);
        }
    }
}

TEST_CASE("jump point search refuses a map that it would get wrong, and auto falls back",
          "[algorithms]") {
    Level level = levelFrom({"...", "..."});
    CHECK(pathOn(level, {0, 0}, {2, 0}, Algorithm::Auto).algorithm == Algorithm::JumpPoints);
    const std::string cause = GENERATE("hexes", "no-corners", "one cost", "links", "thin walls");
    if (cause == "hexes") level.grid.layout = Layout::OddR;
    if (cause == "no-corners") level.grid.diagonals = Diagonals::Never;
    if (cause == "one cost") level.cells.set({1, 0}, swamp);
    if (cause == "links") level.links = {{{0, 0}, {2, 0}}};
    if (cause == "thin walls") level.barriers = {{{0, 0}, {1, 0}}};
    const Path refused = pathOn(level, {0, 0}, {2, 0}, Algorithm::JumpPoints);
    CHECK(refused.outcome == Outcome::Refused);
    CHECK_THAT(refused.refusal, has(cause));
    CHECK(pathOn(level, {0, 0}, {2, 0}, Algorithm::Auto).algorithm == Algorithm::AStar);
}

TEST_CASE("jump point search never opens the cell where a run turns", "[algorithms]") {
    const Path path =
        pathOn(valueOf(Level::create({200, 100})), {0, 0}, {199, 60}, Algorithm::JumpPoints);
    CHECK(path.expanded == 2);
    CHECK(path.cells.size() == 200);
}

TEST_CASE("a heuristic is flagged exactly when it can overestimate", "[algorithms]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 9, 9);
    const auto heuristic = static_cast<Heuristic>(GENERATE(range(0, 7)));
    CAPTURE(kindName(grid), spellingOf(heuristic));
    const CostMap map = mapOf(valueOf(Level::create(grid)));
    PathFinder finder;
    bool overestimated = false;
    for (const Cell start : cellsOf(grid)) {
        const double best = finder.find(map, {start, {4, 4}}).cost;
        finder.begin(map, {start, {4, 4}, Algorithm::AStar, heuristic});
        overestimated = overestimated || finder.visit(start)->h > best + 1e-6;
    }
    CHECK(canOverestimate(grid, {.algorithm = Algorithm::AStar, .heuristic = heuristic}) ==
          overestimated);
}

TEST_CASE("with any heuristic that is not flagged, A* stays exact through teleporters",
          "[algorithms]") {
    Dice dice(33);
    PathFinder finder;
    for (int trial = 0; trial < 160; ++trial) {
        Level level = randomLevel(dice, sized(gridKinds[trial % 8], 30, 30));
        level.links.push_back({dice.cellIn(level.grid), dice.cellIn(level.grid), 0.1});
        const CostMap map = mapOf(level);
        Query query{openCellIn(dice, map), openCellIn(dice, map), Algorithm::Dijkstra};
        const double best = finder.find(map, query).cost;
        query.algorithm = Algorithm::AStar;
        for (int kind = 0; kind < 7; ++kind) {
            query.heuristic = static_cast<Heuristic>(kind);
            if (!canOverestimate(level.grid, query))
                REQUIRE(finder.find(map, query).cost == Approx(best));
        }
    }
}

TEST_CASE("breadth-first takes the fewest steps, and greedy and weighted expand less",
          "[algorithms]") {
    const Level level = levelFrom({".~~~.", ".###.", "....."});
    CHECK(pathOn(level, {0, 0}, {4, 0}).cost == 8);
    const Path fewest = pathOn(level, {0, 0}, {4, 0}, Algorithm::BreadthFirst);
    CHECK(fewest.cells.size() == 5);
    CHECK(fewest.cost == 19);
    CHECK(pathOn(level, {0, 0}, {4, 0}, Algorithm::Greedy).expanded == 5);

    Level roaded = valueOf(Level::create({60, 60}));
    roaded.cells.set({0, 59}, road);
    const CostMap map = mapOf(roaded);
    CHECK(PathFinder()
              .find(map, {.goal = {50, 20}, .algorithm = Algorithm::Weighted, .weight = 3})
              .expanded == 51);
    CHECK(pathOn(roaded, {0, 0}, {50, 20}).expanded > 500);
}

TEST_CASE("the tie-break chooses among paths of one cost", "[algorithms]") {
    const CostMap map = mapOf(valueOf(Level::create({21, 21, Layout::Square, Diagonals::Never})));
    const auto with = [&](TieBreak tieBreak) {
        return PathFinder().find(map, {{0, 0}, {20, 20}, Algorithm::AStar, {}, tieBreak});
    };
    CHECK(with(TieBreak::Oldest).expanded == 441);
    CHECK(with(TieBreak::NearestGoal).expanded == 41);
    CHECK(std::ranges::all_of(with(TieBreak::Straightest).cells,
                              [](Cell cell) { return std::abs(cell.x - cell.y) <= 1; }));
}

TEST_CASE("Theta* crosses open ground in one line, and goes round a swamp", "[algorithms]") {
    Level level = valueOf(Level::create({30, 20, GENERATE(Layout::Square, Layout::OddQ)}));
    const Path straight = pathOn(level, {0, 0}, {29, 9}, Algorithm::Theta);
    REQUIRE(straight.points.size() == 2);
    const Point from = level.grid.centre({0, 0});
    const Point to = level.grid.centre({29, 9});
    CHECK(straight.cost == Approx(std::hypot(to.x - from.x, to.y - from.y)));

    paint(level.cells, rectangleShape(level.grid, {10, 0}, {18, 9}, ShapeStyle::Filled), swamp);
    const Path round = pathOn(level, {0, 0}, {29, 9}, Algorithm::Theta);
    CHECK(round.cost < pathOn(level, {0, 0}, {29, 9}).cost);
}

TEST_CASE("a search stops at its limit, however it is sliced", "[algorithms]") {
    const CostMap map = mapOf(valueOf(Level::create({50, 1})));
    PathFinder finder;
    Query query{.goal = {49, 0}, .algorithm = Algorithm::AStar, .maxExpansions = 10};
    finder.begin(map, query);
    CHECK(finder.run(7).outcome == Outcome::Searching);
    CHECK(finder.run(7).outcome == Outcome::LimitReached);
    CHECK(finder.path().expanded == 10);
    query.orClosest = true;
    CHECK(finder.find(map, query).outcome == Outcome::Closest);
    CHECK(finder.path().cells.back() == Cell{9, 0});
    query.maxExpansions = 50;
    CHECK(finder.find(map, query).found());
}

TEST_CASE("the closest option goes to the nearest cell that can be reached", "[algorithms]") {
    Dice dice(34);
    PathFinder finder;
    int stoppedShort = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const Level level = randomLevel(dice, sized(gridKinds[trial % 8], 20, 20));
        const CostMap map = mapOf(level);
        const Query query{
            .start = openCellIn(dice, map), .goal = dice.cellIn(level.grid), .orClosest = true};
        if (!map.isOnMap(query.goal) || !map.stepCost(query.start)) continue;
        const auto gap = [&](Cell cell) {
            const Point a = level.grid.centre(cell);
            const Point b = level.grid.centre(query.goal);
            return std::hypot(a.x - b.x, a.y - b.y);
        };
        const std::vector<double> costs =
            ReferenceSearch(level, defaultProfile).costsFrom(query.start);
        double nearest = HUGE_VAL;
        for (const Cell cell : cellsOf(level.grid))
            nearest =
                std::isfinite(costs[cell.y * 20 + cell.x]) ? std::min(nearest, gap(cell)) : nearest;
        const Path& path = finder.find(map, query);
        REQUIRE(path.outcome == (nearest == 0 ? Outcome::Found : Outcome::Closest));
        REQUIRE(gap(path.cells.back()) == Approx(nearest));
        REQUIRE(path.cost == Approx(costs[path.cells.back().y * 20 + path.cells.back().x]));
        Query coarse = query;
        coarse.algorithm = Algorithm::Hierarchical;
        REQUIRE(gap(finder.find(map, coarse).cells.back()) == Approx(nearest));
        stoppedShort += static_cast<int>(nearest > 0);
    }
    CHECK(stoppedShort > 100);
}

} // namespace waysmith::test
