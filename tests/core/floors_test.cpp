// Paths on levels with floors, held to a slow search: as built, as baked, and after edits.
#include "support/crowds.hpp"
#include "support/floors.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/sight/field_of_view.hpp>
#include <waysmith/volume/flight.hpp>
#include <waysmith/volume/level_scene.hpp>
#include <waysmith/waysmith.h>

#include <cmath>

namespace waysmith::test {
namespace {

/// A bridge `width` wide from west to east, over a walled road from north to south.
Level bridgeOverRoad(int width) {
    Level level = *Level::create(Grid{24, 24}.withFloors(2));
    fillBlock(level, level.grid.floorBounds(1), TerrainId::Outside);
    for (const int x : {8, 15})
        fillBlock(level, {x, 0, x + 1, 24}, wall);
    for (int y = 10; y < 10 + width; ++y) {
        level.cells.fillRow(cellAt(level, 8, y, 1), 8, plain);
        level.joins.push_back({{7, y}, cellAt(level, 8, y, 1)});
        level.joins.push_back({{16, y}, cellAt(level, 15, y, 1)});
    }
    return level;
}

WorldEdit randomFloorEdit(Dice& dice, const Level& level) {
    const Cell cell = cellOnAFloor(dice, level.grid);
    switch (dice.between(0, 7)) {
    case 0: return AddJoin{randomJoin(dice, level.grid)};
    case 1:
        return AddLink{
            {cell, cellOnAFloor(dice, level.grid), dice.between(1, 900) / 97.0, dice.chance(50)}};
    case 2: return SetHeight{cell, static_cast<HeightSteps>(dice.between(0, 3))};
    case 3:
    case 4: {
        if (level.joins.empty()) break;
        const Join& join = level.joins[dice.between(0, static_cast<int>(level.joins.size()) - 1)];
        if (dice.chance(50)) return RemoveJoin{join.to, join.from};
        return SetTerrain{join.to,
                          dice.chance(30) ? wall : static_cast<TerrainId>(dice.between(2, 5))};
    }
    default: break;
    }
    return SetTerrain{cell, dice.chance(25) ? wall : plain};
}

/// To each cell in reading order. Wide units are held to Dijkstra's search on a map built anew.
std::vector<double> trueCostsFrom(const Level& level, const std::string& profile, Cell start) {
    if (profile != "cart" && profile != "ogre")
        return ReferenceSearch(level, profile).costsFrom(start);
    PathFinder finder;
    finder.beginRange(mapOf(level, profile), start, 1e6);
    finder.finish();
    std::vector<double> costs;
    for (const Cell cell : cellsOf(level.grid))
        costs.push_back(finder.visit(cell) ? finder.visit(cell)->g : HUGE_VAL);
    return costs;
}

void checkExactSearches(const CostMap& map, Cell start, Cell goal, double cost) {
    PathFinder finder;
    const auto check = [&](const Path& path) {
        REQUIRE(path.found() == std::isfinite(cost));
        if (!path.found()) return;
        REQUIRE(path.cost == Approx(cost));
        REQUIRE(pathCost(map, path.cells).value_or(-1) == Approx(cost));
    };
    for (const Algorithm algorithm : {Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra,
                                      Algorithm::JumpPoints, Algorithm::Baked}) {
        CAPTURE(algorithm);
        const Path& path = finder.find(map, {start, goal, algorithm});
        if (path.outcome != Outcome::Refused || algorithm != Algorithm::JumpPoints) check(path);
    }
    finder.beginBackward(map, {start, goal});
    check(finder.finish());
    finder.beginNearest(map, start, std::array{goal, goal});
    check(finder.finish());
    finder.beginFlow(map, std::array{goal});
    finder.finish();
    REQUIRE(finder.visit(start).has_value() == std::isfinite(cost));
    if (std::isfinite(cost)) REQUIRE(finder.visit(start)->g == Approx(cost));
    REQUIRE(canReach(finder, map, start, goal) == std::isfinite(cost));
}

void checkRoughSearches(const CostMap& map, Cell start, Cell goal, bool hasWay) {
    for (const Algorithm algorithm :
         {Algorithm::BreadthFirst, Algorithm::Greedy, Algorithm::Weighted, Algorithm::Theta,
          Algorithm::Hierarchical}) {
        CAPTURE(algorithm);
        const Path path = PathFinder().find(map, {start, goal, algorithm});
        if (path.outcome == Outcome::Refused) continue;
        REQUIRE(path.found() == hasWay);
        if (hasWay) REQUIRE(pathCost(map, path.cells));
    }
    if (!hasWay) return;
    const Path path = PathFinder().find(map, {start, goal});
    const double raw = smooth(map, path.cells, Smoothing::None).cost;
    for (const Smoothing stage : {Smoothing::Corners, Smoothing::Pulled, Smoothing::Spline}) {
        CAPTURE(stage);
        const SmoothPath smoothed = smooth(map, path.cells, stage);
        REQUIRE_FALSE(smoothed.isCut);
        REQUIRE(smoothed.cost <= raw + 1e-4);
        REQUIRE(map.grid().cellAt(smoothed.points.back().at) == goal);
        for (std::size_t index = 1; index < smoothed.points.size(); ++index) {
            const Waypoint& point = smoothed.points[index];
            REQUIRE(map.stepCost(map.grid().cellAt(point.at)));
            if (!point.byLink)
                REQUIRE(point.byJoin == (map.grid().floorAt(point.at) !=
                                         map.grid().floorAt(smoothed.points[index - 1].at)));
        }
    }
}

void checkWorld(Dice& dice, LiveNavigation& world) {
    const Level& level = world.level();
    for (const std::string& profile : level.profileNames()) {
        const CostMap map = valueOf(world.costMap(profile));
        REQUIRE(haveSameRegions(map, mapOf(level, profile)));
        const Cell start = openCellIn(dice, map);
        const std::vector<double> costs = trueCostsFrom(level, profile, start);
        for (int trial = 0; trial < 3; ++trial) {
            const Cell goal = openCellIn(dice, map);
            const double cost = costs[goal.y * level.grid.width + goal.x];
            CAPTURE(profile, start, goal, cost);
            checkExactSearches(map, start, goal, cost);
            checkRoughSearches(map, start, goal, std::isfinite(cost));
        }
    }
}

} // namespace

TEST_CASE("every search on 2 to 5 floors agrees with a slow one, baked and after edits",
          "[floors]") {
    const int seed = GENERATE(range(0, 8 * 4 * 3));
    Dice dice(seed);
    const Level level = randomFloors(dice, sized(gridKinds.at(seed % 8), 13, 10), 2 + seed / 8 % 4);
    LiveNavigation world =
        valueOf(seed / 32 == 0
                    ? LiveNavigation::create(level)
                    : LiveNavigation::create(valueOf(Navigation::fromBytes(valueOf(bake(level))))));
    for (int round = 0; round < 4; ++round) {
        CAPTURE(seed, round);
        checkWorld(dice, world);
        for (int edit = 0; edit < 6; ++edit) {
            REQUIRE_FALSE(world.edit(randomFloorEdit(dice, world.level())));
            if (edit % 2 == 0) std::ignore = world.costMap(level.profiles.back().name);
        }
    }
    CHECK(valueOf(LiveNavigation::load(valueOf(world.save()))).level().joins ==
          world.level().joins);
}

TEST_CASE("a bridge and the road under it never meet", "[floors]") {
    Level level = bridgeOverRoad(3);
    level.profiles = {{.name = "cart", .radius = 1.4},
                      {.name = "wagon", .radius = 1.6},
                      {.name = "ogre", .size = 3},
                      {.name = "giant", .size = 4}};
    CHECK(pathOn(level, {2, 11}, {21, 11}).cost == 19);
    CHECK(pathOn(level, {11, 0}, {11, 23}).cost == 23);
    CHECK(pathOn(level, {11, 11}, cellAt(level, 11, 11, 1)).outcome == Outcome::SeparateRegions);
    const auto crosses = [&](const char* profile) {
        return PathFinder().find(mapOf(level, profile), {{2, 2}, {19, 19}}).found();
    };
    CHECK((crosses("cart") && crosses("ogre")));
    CHECK_FALSE((crosses("wagon") || crosses("giant")));

    const Path slanted = pathOn(level, {0, 9}, {23, 13});
    CHECK(smooth(mapOf(level), slanted.cells, Smoothing::Pulled).cost == Approx(std::hypot(23, 4)));
}

TEST_CASE("stairs hardly widen a search that stays on one floor", "[floors]") {
    for (const Grid& kind : {gridKinds[0], gridKinds[4]}) {
        Dice dice(3);
        Level level = floorsWithStairs(dice, sized(kind, 96, 96), 8);
        const CostMap with = mapOf(level);
        level.links.clear();
        const CostMap without = mapOf(level);
        std::array<double, 2> expanded{};
        for (int pair = 0; pair < 100; ++pair) {
            const Query query{dice.cellIn(level.grid.oneFloor()),
                              dice.cellIn(level.grid.oneFloor()), Algorithm::AStar};
            expanded[0] += static_cast<double>(PathFinder().find(with, query).expanded);
            expanded[1] += static_cast<double>(PathFinder().find(without, query).expanded);
        }
        CHECK(expanded[0] <= 1.2 * expanded[1]);
    }
}

TEST_CASE("crowds cross a bridge both ways while another passes under it", "[floors]") {
    const Level level = bridgeOverRoad(GENERATE(2, 4));
    Simulation crowd = valueOf(Simulation::create(level));
    crowd.order(addBlock(crowd, level.grid, {1, 2, 5, 6}), {20, 19});
    crowd.order(addBlock(crowd, level.grid, {19, 2, 23, 6}), {3, 19});
    crowd.order(addBlock(crowd, level.grid, {10, 0, 14, 4}), {11, 21});
    Witness witness;
    witness.watch(crowd, level, 120);
    CHECK(countIn(crowd, Agent::State::Arrived) == 48);
    CHECK(witness.ticksInWalls == 0);
    CHECK(witness.closest >= 0.35);
}

TEST_CASE("agents on different floors do not push each other", "[floors]") {
    const Level level = bridgeOverRoad(1);
    const auto walk = [&](bool hasCrowdBelow) {
        Simulation crowd = valueOf(Simulation::create(level));
        crowd.order(addBlock(crowd, level.grid, {4, 10, 5, 11}), {20, 10});
        if (hasCrowdBelow) addBlock(crowd, level.grid, {11, 9, 13, 12});
        std::vector<Point> places;
        for (int tick = 0; tick < 8 * ticksPerSecond; ++tick) {
            crowd.tick();
            places.push_back(crowd.agents()[0].at);
        }
        CHECK(level.grid.cellAt(places.back()) == Cell{20, 10});
        return places;
    };
    CHECK(walk(true) == walk(false));
}

TEST_CASE("an agent finds its way through random floors", "[floors]") {
    const int seed = GENERATE(range(0, 128));
    Dice dice(seed + 500);
    const Level level = randomFloors(dice, sized(gridKinds.at(seed % 8), 13, 10), 2 + seed / 8 % 4);
    const CostMap map = mapOf(level);
    for (int trial = 0; trial < 3; ++trial) {
        const Cell start = openCellIn(dice, map);
        PathFinder finder;
        Random random(seed + trial);
        const Cell goal = randomReachable(finder, map, start, random).value();
        const Path path = finder.find(map, {start, goal});
        Simulation crowd = valueOf(Simulation::create(level));
        crowd.order(addBlock(crowd, level.grid, CellRect::of(start)), goal);
        Witness witness;
        witness.watch(crowd, level, 5 + path.cost);
        CAPTURE(seed, start, goal, crowd.agents()[0].at.x, crowd.agents()[0].at.y);
        CHECK(crowd.agents()[0].state == Agent::State::Arrived);
        CHECK(level.grid.cellAt(crowd.agents()[0].at) == goal);
        CHECK(witness.ticksInWalls == 0);
    }
}

TEST_CASE("a floor blocks sight, and a balcony looks down into the yard", "[floors]") {
    const Level level = floorsFrom({{"............"}, {"....        "}});
    const SightMap map = valueOf(SightMap::build(level));
    const Spot guard{level.grid.centre(cellAt(level, 3, 0, 1))};
    CHECK(map.look(guard, {{9.5, 0.5}}).isClear());
    CHECK(map.look({{9.5, 0.5}}, guard).isClear());
    CHECK(map.look(guard, {{1.5, 0.5}}).blocker.value().kind == Blocker::Kind::Floor);
    CHECK_FALSE(map.look({level.grid.centre(cellAt(level, 0, 0, 1))}, {{4.5, 0.5}}).isClear());
    CHECK(map.look({{0.5, 0.5}}, {{11.5, 0.5}}).isClear());
}

TEST_CASE("no line passes through a whole floor, though it meets it at a cell's edge", "[floors]") {
    const Grid kind = gridKinds.at(GENERATE(0, 4, 6));
    const Level level = valueOf(Level::create(sized(kind, 6, 6).withFloors(2)));
    const SightMap map = valueOf(SightMap::build(level));
    for (const Cell below : cellsOf(level.grid.oneFloor())) {
        for (const Cell above : cellsOf(level.grid.oneFloor())) {
            const Spot guard{level.grid.centre(below)};
            const Spot thief{level.grid.centre(level.grid.onFloor(above, 1))};
            CAPTURE(below, above);
            REQUIRE_FALSE(map.look(guard, thief).isClear());
            REQUIRE_FALSE(map.look(thief, guard).isClear());
        }
    }
}

TEST_CASE("a field of view holds the cells of every floor that a line reaches", "[floors]") {
    const int seed = GENERATE(range(0, 16));
    Dice dice(seed);
    const Level level = randomFloors(dice, sized(gridKinds.at(seed % 8), 13, 10), 2 + seed % 3);
    const SightMap map = valueOf(SightMap::build(level));
    const Cell from = openCellIn(dice, mapOf(level));
    FieldOfView view;
    view.compute(map, {from, {40}});
    for (const Cell cell : cellsOf(level.grid)) {
        if (map.isOpaque(cell)) continue;
        CAPTURE(seed, from, cell);
        REQUIRE(view.sees(cell) ==
                map.look({level.grid.centre(from)}, {level.grid.centre(cell)}).isClear());
    }
}

TEST_CASE("the octree is raised from all floors", "[floors]") {
    Level level = floorsFrom({{"........", "........"}, {"......  ", "......  "}});
    level.volume.minSize = 0.25;
    const auto flight = [&] {
        return FlightFinder().find(valueOf(octreeOf(level, valueOf(raisedScene(level)))),
                                   {{0.5, 1, 1.5}, {0.5, 1, 4}});
    };
    CHECK(flight().length > 11);
    fillBlock(level, level.grid.floorBounds(1), plain);
    CHECK_FALSE(flight().found());
}

TEST_CASE("the C API names floors, and finds the surface under a place", "[floors]") {
    const std::vector<std::byte> file = valueOf(bake(bridgeOverRoad(1)));
    WsNavigation* navigation = nullptr;
    WsFinder* finder = nullptr;
    REQUIRE(wsOpenMemory(file.data(), file.size(), &navigation) == WsOk);
    REQUIRE(wsNewFinder(navigation, "default", &finder) == WsOk);
    std::int32_t floor = 0;
    WsCell cell{};
    WsCell place{};
    CHECK((wsFloorCount(navigation, &floor) == WsOk && floor == 2));
    CHECK((wsSize(navigation, &place) == WsOk && place.x == 24));
    CHECK(wsCellOnFloor(navigation, {11, 10}, 2, &cell) == WsBadArgument);
    REQUIRE(wsCellOnFloor(navigation, {11, 10}, 1, &cell) == WsOk);
    WsCells path{};
    CHECK((wsFindPath(finder, {2, 10}, cell, &path) == WsOk && path.cost == 9));
    WsPoint world{};
    CHECK((wsToWorld(navigation, cell, &world) == WsOk && world.x == 11.5 && world.z == 3));
    for (const auto& [height, wanted] : {std::pair(3.5, 1), {1.0, 0}}) {
        REQUIRE(wsFromWorld(navigation, {11.5, 10.5, height}, &cell) == WsOk);
        REQUIRE(wsFloorOfCell(navigation, cell, &place, &floor) == WsOk);
        CHECK((place.x == 11 && place.y == 10 && floor == wanted));
    }
    wsFreeFinder(finder);
    wsClose(navigation);
}

} // namespace waysmith::test
