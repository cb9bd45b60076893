#include "play/placing.hpp"
#include "support/crowds.hpp"

#include <waysmith/tools/inspection/cost_maps.hpp>
#include <waysmith/tools/replay/playback.hpp>

using namespace waysmith;
using namespace waysmith::test;

namespace {

using AgentState = Agent::State;

constexpr std::array<Grid, 3> crowdGrids{{{}, {.layout = Layout::OddR}, {.layout = Layout::EvenQ}}};

Level openField(Grid kind, int width, int height) {
    return valueOf(Level::create(sized(kind, width, height)));
}

/// Two rooms, with a door of three cells at 30,14 to 30,16.
Level twoRooms(Grid kind) {
    Level level = openField(kind, 60, 31);
    fillBlock(level, {30, 0, 31, 14}, wall);
    fillBlock(level, {30, 17, 31, 31}, wall);
    return level;
}

/// A crowd on a flow field, a formation, and some who each have their own goal.
Simulation busyScene(const Level& level) {
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {2, 2, 22, 17}, {.leaves = true}), {55, 15});
    simulation.order(addBlock(simulation, level.grid, {50, 20, 54, 23}), {10, 26},
                     Formation::Wedge);
    Dice dice(5);
    for (const AgentId id : addBlock(simulation, level.grid, {40, 2, 50, 6}))
        simulation.order(std::array{id}, dice.cellIn(level.grid));
    return simulation;
}

} // namespace

TEST_CASE("500 agents pass a door of three cells within two minutes", "[crowd]") {
    for (const Grid kind : crowdGrids) {
        const Level level = twoRooms(kind);
        Simulation simulation = valueOf(Simulation::create(level));
        simulation.order(addBlock(simulation, level.grid, {2, 3, 22, 28}, {.leaves = true}),
                         {45, 15});
        Witness witness;
        const double seconds = witness.watch(simulation, level, 120);
        CAPTURE(kindName(kind), seconds);
        CHECK(countIn(simulation, AgentState::Left) == 500);
        witness.check();
    }
}

TEST_CASE("two groups pass each other in a corridor", "[crowd]") {
    const int width = GENERATE(2, 3, 4);
    const int length = GENERATE(4, 20);
    for (const Grid kind : crowdGrids) {
        Level level = openField(kind, 70, 12);
        fillBlock(level, {22, 0, 48, 4}, wall);
        fillBlock(level, {22, 4 + width, 48, 12}, wall);
        Simulation simulation = valueOf(Simulation::create(level));
        const AgentSetup setup{.leaves = true};
        simulation.order(addBlock(simulation, level.grid, {20 - length, 3, 20, 8}, setup), {68, 5});
        simulation.order(addBlock(simulation, level.grid, {50, 3, 50 + length, 8}, setup), {1, 5});
        Witness witness;
        const double seconds = witness.watch(simulation, level, 120);
        CAPTURE(kindName(kind), width, length, seconds);
        CHECK(countIn(simulation, AgentState::Left) == 10 * length);
        witness.check();
    }
}

TEST_CASE("crowds get through random levels of every kind, with links and barriers", "[crowd]") {
    const int count = GENERATE(1, 12, 60);
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        Dice dice(seed);
        Level level = randomLevel(dice, sized(gridKinds[seed % gridKinds.size()], 24, 20));
        for (Terrain& terrain : level.terrains)
            terrain.penalty = std::clamp(terrain.penalty, -5, 10);
        const Cell goal = dice.cellIn(level.grid);
        Random random(seed);
        const auto starts = randomStarts(valueOf(CostMap::build(level)), goal,
                                         static_cast<std::size_t>(count), random, level);
        if (!starts) continue;
        Simulation simulation = valueOf(Simulation::create(level));
        std::vector<AgentId> ids;
        for (const Cell cell : *starts)
            ids.push_back(valueOf(simulation.add({.at = level.grid.centre(cell), .leaves = true})));
        simulation.order(ids, goal);
        Witness witness;
        witness.watch(simulation, level, 120);
        CAPTURE(seed, count, kindName(level.grid));
        CHECK(countIn(simulation, AgentState::Left) == count);
        witness.check(8);
    }
}

TEST_CASE("terrain sets an agent's speed, and it arrives without overshooting", "[crowd]") {
    const auto [terrain, speed] =
        GENERATE(std::pair(plain, 4.0), std::pair(road, 8.0), std::pair(grass, 2.0));
    Level level = openField({}, 30, 3);
    fillBlock(level, level.grid.bounds(), terrain);
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {1, 1, 2, 2}), {25, 1});
    double fastest = 0;
    for (int tick = 0; tick < 15 * ticksPerSecond; ++tick) {
        simulation.tick();
        const Agent& agent = simulation.agents()[0];
        fastest = std::max(fastest, agent.velocity.x);
        REQUIRE(agent.velocity.x >= 0);
        REQUIRE(agent.at.x <= 25.5);
    }
    CHECK(fastest == Approx(speed));
    CHECK(simulation.agents()[0].state == AgentState::Arrived);
    CHECK(spaceBetween(simulation.agents()[0].at, {25.5, 1.5}) < 0.05);
}

TEST_CASE("a crowd that stays at its goal comes to rest round it", "[crowd]") {
    const int rows = GENERATE(2, 20);
    for (const Grid kind : crowdGrids) {
        const Level level = twoRooms(kind);
        Simulation simulation = valueOf(Simulation::create(level));
        simulation.order(addBlock(simulation, level.grid, {10, 5, 20, 5 + rows}), {45, 15});
        Witness witness;
        witness.watch(simulation, level, 90);
        CAPTURE(kindName(kind), rows);
        CHECK(countIn(simulation, AgentState::Arrived) == 10 * rows);
        // A large pack creeps apart for a few seconds after the last one arrives.
        for (int tick = 0; tick < 6 * ticksPerSecond; ++tick)
            simulation.tick();
        const std::vector<Point> resting = placesIn(simulation);
        simulation.tick();
        CHECK((placesIn(simulation) == resting));
        for (const Point place : resting)
            CHECK(spaceBetween(place, level.grid.centre({45, 15})) < 11);
        witness.check();
    }
}

TEST_CASE("a formation closes up at a gap and forms again", "[crowd]") {
    const Level level = twoRooms({});
    Simulation simulation = valueOf(Simulation::create(level));
    const auto ids = addBlock(simulation, level.grid, {4, 14, 7, 17});
    simulation.order(ids, {55, 15}, Formation::Line);
    CHECK(simulation.tick().searches == 1);
    CHECK(simulation.agents()[0].plan == Agent::Plan::GroupPath);
    const auto spread = [&](double Point::*axis) {
        const auto [low, high] = std::ranges::minmax(placesIn(simulation), {}, axis);
        return high.*axis - low.*axis;
    };
    Witness witness;
    witness.watch(simulation, level, 5);
    CHECK(spread(&Point::y) > 6.5);
    CHECK(spread(&Point::x) < 1);
    witness.watch(simulation, level, 30);
    CHECK(countIn(simulation, AgentState::Arrived) == 9);
    CHECK(spread(&Point::y) == Approx(7.2).margin(0.2));
    CHECK(spread(&Point::x) < 0.2);
    witness.check();
}

TEST_CASE("agents find another way when a wall is painted, and wait while there is none",
          "[crowd]") {
    const int columns = GENERATE(1, 3, 20);
    const bool isSealedForAWhile = GENERATE(false, true);
    Level level = twoRooms({});
    level.play.replanEvery = 0;
    fillBlock(level, {30, 2, 31, 4}, plain);
    Simulation simulation = valueOf(Simulation::create(level));
    const auto ids = addBlock(simulation, level.grid, {1, 14, 1 + columns, 17}, {.leaves = true});
    simulation.order(ids, {45, 15});
    Witness witness;
    witness.watch(simulation, level, 1);
    fillBlock(level, {30, 14, 31, 17}, wall);
    if (isSealedForAWhile) {
        fillBlock(level, {30, 2, 31, 4}, wall);
        REQUIRE_FALSE(simulation.update(level));
        witness.watch(simulation, level, 60);
        CHECK(countIn(simulation, AgentState::CutOff) == std::ssize(ids));
        fillBlock(level, {30, 2, 31, 4}, plain);
    }
    REQUIRE_FALSE(simulation.update(level));
    witness.watch(simulation, level, 60);
    CHECK(countIn(simulation, AgentState::Left) == std::ssize(ids));
    witness.check();
}

TEST_CASE("an agent walks out of a wall that is painted over it", "[crowd]") {
    Level level = openField({}, 9, 9);
    Simulation simulation = valueOf(Simulation::create(level));
    addBlock(simulation, level.grid, {4, 4, 5, 5});
    fillBlock(level, {3, 3, 6, 6}, wall);
    REQUIRE_FALSE(simulation.update(level));
    Witness witness;
    for (int tick = 0; tick < ticksPerSecond; ++tick)
        witness.step(simulation, level);
    CHECK(level.cells.at(level.grid.cellAt(simulation.agents()[0].at)) == plain);
    CHECK(witness.longestStep <= 4.0 / ticksPerSecond + 1e-9);
    CHECK_THAT(simulation.update(openField({}, 9, 8))->cause, has("size"));
}

TEST_CASE("the timer takes up a shortcut that opens beside the path", "[crowd]") {
    const double interval = GENERATE(0.0, 1.0);
    Level level = openField({}, 40, 40);
    level.play.replanEvery = interval;
    fillBlock(level, {20, 0, 21, 38}, wall);
    level.cells.set({20, 2}, plain);
    level.objects.push_back({.id = ObjectId{1}, .at = {20.5, 2.5}, .body = Door{}});
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {15, 2, 16, 3}), {25, 2});
    simulation.tick();
    simulation.setDoor(ObjectId{1}, true);
    CHECK(simulation.isOpen(ObjectId{1}));
    CHECK((Witness().watch(simulation, level, 60) < 8) == (interval > 0));
}

TEST_CASE("a far agent plans coarsely, and exactly once it is near", "[crowd]") {
    Level level = openField({}, 200, 40);
    level.play = {.replanEvery = 0, .coarseBeyond = 50};
    Simulation simulation = valueOf(Simulation::create(level));
    const auto ids = addBlock(simulation, level.grid, {2, 20, 3, 21});
    simulation.order(ids, {190, 5});
    std::vector<Agent::Plan> plans;
    while (simulation.agents()[0].state != AgentState::Arrived && simulation.ticks() < 2000) {
        simulation.tick();
        if (plans.empty() || plans.back() != simulation.agents()[0].plan)
            plans.push_back(simulation.agents()[0].plan);
    }
    CHECK(plans == std::vector{Agent::Plan::CoarsePath, Agent::Plan::Path, Agent::Plan::None});
}

TEST_CASE("agents steer round each other and round moving obstacles before they touch", "[crowd]") {
    Level level = openField({}, 40, 11);
    const bool hasMover = GENERATE(false, true);
    if (hasMover)
        level.objects.push_back({.id = ObjectId{1}, .at = {30.5, 5.5}, .body = Mover{{3, 5}}});
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {6, 5, 7, 6}), {36, 5});
    if (!hasMover) simulation.order(addBlock(simulation, level.grid, {30, 5, 31, 6}), {2, 5});
    double closest = HUGE_VAL;
    for (int tick = 0; tick < 9 * ticksPerSecond; ++tick) {
        simulation.tick();
        const Point other =
            hasMover ? simulation.movers().at(ObjectId{1}) : simulation.agents()[1].at;
        closest = std::min(closest, spaceBetween(simulation.agents()[0].at, other));
    }
    CHECK(closest >= (hasMover ? 1.2 : 0.55));
    CHECK(countIn(simulation, AgentState::Arrived) == std::ssize(simulation.agents()));
}

TEST_CASE("a resting obstacle takes its cells from paths until it moves on", "[crowd]") {
    Level level = levelFrom({"....#....", ".........", "....#...."});
    level.objects.push_back(
        {.id = ObjectId{1}, .at = {4.5, 0.5}, .body = Mover{{4, 1}, 0.5, 15, 3}});
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {0, 1, 1, 2}), {8, 1});
    Witness().watch(simulation, level, 2.5);
    CHECK(simulation.agents()[0].state == AgentState::CutOff);
    while (simulation.ticks() < 6 * ticksPerSecond)
        simulation.tick();
    CHECK(simulation.agents()[0].state == AgentState::Arrived);
}

TEST_CASE("an agent that cannot pass leaves a mark where it stuck", "[crowd]") {
    Level level = levelFrom({"............"});
    level.objects.push_back(
        {.id = ObjectId{1}, .at = {6.5, 0.5}, .body = Mover{{7, 0}, 0.5, 0.01}});
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {1, 0, 2, 1}), {11, 0});
    Witness().watch(simulation, level, 30);
    REQUIRE_FALSE(simulation.stuckMarks().empty());
    CHECK(simulation.stuckMarks()[0].tick >= 3 * ticksPerSecond);
    CHECK(simulation.stuckMarks()[0].at.x == Approx(5.7).margin(0.2));
}

TEST_CASE("threads, copies and scrubbing change nothing", "[crowd][threads]") {
    Level level = twoRooms({});
    level.play.budget = 150; // So that searches are under way whenever a copy is made.
    level.cells.set({5, 29}, swamp);
    Simulation alone = busyScene(level);
    Simulation threaded = busyScene(level);
    Playback playback(level, busyScene(level));
    ThreadExecutor executor(3);
    std::vector<std::vector<Point>> history{placesIn(alone)};
    for (int tick = 1; tick <= 150; ++tick) {
        if (tick == 70) {
            fillBlock(level, {30, 14, 31, 15}, wall);
            alone.update(level);
            threaded.update(level);
            playback.edit(level);
        }
        alone.tick();
        threaded.tick(&executor);
        playback.seek(tick);
        history.push_back(placesIn(alone));
        REQUIRE(placesIn(threaded) == history.back());
    }
    CHECK(history[150] != history[100]);
    for (const int tick : {7, 149, 69, 70, 31, 0, 100}) {
        playback.seek(tick);
        CHECK(placesIn(playback.simulation()) == history[tick]);
    }

    playback.seek(20);
    CHECK(playback.level().cells.at({30, 14}) == plain);
    playback.apply([](Simulation& simulation) { simulation.halt(std::array{AgentId{0}}); });
    CHECK(playback.records().size() == 20);
    CHECK(playback.level().cells.at({30, 14}) == wall);
}

TEST_CASE("bad agents and cramped spawn points are refused", "[crowd]") {
    Level level = levelFrom({"..#.."});
    Simulation simulation = valueOf(Simulation::create(level));
    CHECK_THAT(errorOf(simulation.add({.at = {9, 0}})), has("on the map"));
    CHECK_THAT(errorOf(simulation.add({.radius = NAN})), has("radius"));
    CHECK_THAT(errorOf(simulation.add({.speed = 0})), has("speed"));
    CHECK_THAT(errorOf(simulation.add({.profile = "boat"})), has("boat"));
    level.objects.push_back({.id = ObjectId{1}, .name = "gate", .body = Spawn{3}});
    CHECK_THAT(errorOf(Simulation::create(level)), has("\"gate\" has room for 2 of its 3"));
}
