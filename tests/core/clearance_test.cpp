// Bodies keep their radius from walls, on paper and on foot.
#include "support/crowds.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/search/smoothing.hpp>

namespace waysmith::test {
namespace {

Level roundACorner(double radius) {
    Level level = valueOf(Level::create({16, 14}));
    fillBlock(level, {7, 0, 9, 8}, wall);
    level.profiles = {{.name = "body", .radius = radius}};
    return level;
}

/// Returns the agent as it is when it stops, and its least clearance on the way.
std::pair<Agent, double> walkAlone(const Level& level, const AgentSetup& setup, Cell goal) {
    const ReferenceSearch oracle(level, defaultProfile);
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(std::array{valueOf(simulation.add(setup))}, goal);
    double least = HUGE_VAL;
    while (simulation.agents()[0].isOnItsWay() && simulation.ticks() < 60 * ticksPerSecond) {
        simulation.tick();
        least = std::min(least, oracle.clearanceAt(simulation.agents()[0].at));
    }
    return {simulation.agents()[0], least};
}

} // namespace

TEST_CASE("smoothed and any-angle paths keep the radius from a corner", "[clearance]") {
    const double radius = GENERATE(0.3, 0.45, 0.5, 1.2, 1.5);
    const Cell goal{12, GENERATE(range(3, 12))};
    const Level level = roundACorner(radius);
    const ReferenceSearch oracle(level, "body");
    const Navigation baked = valueOf(Navigation::fromBytes(valueOf(bake(level))));
    for (const CostMap& map : {mapOf(level, "body"), valueOf(baked.costMap("body"))}) {
        const Path path = PathFinder().find(map, {{2, 6}, goal});
        for (const Smoothing stage : {Smoothing::Pulled, Smoothing::Spline}) {
            const SmoothPath smoothed = smooth(map, path.cells, stage);
            CHECK(oracle.clearanceAlong(smoothed.points) >= radius - 1e-4);
            CHECK(smoothed.cost <= path.cost + 1e-9);
        }
        const Path direct = PathFinder().find(map, {{2, 6}, goal, Algorithm::Theta});
        CHECK(oracle.clearanceAlong(direct.points) >= radius - 1e-4);
        CHECK(direct.cost <= path.cost + 1e-9);
    }
}

TEST_CASE("a bake of the first release knows its profiles' radii", "[clearance]") {
    const Navigation old =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version1-radius.wsnav"));
    const CostMap map = valueOf(old.costMap("body"));
    const Path path = PathFinder().find(map, {{2, 6}, {12, 10}});
    CHECK(ReferenceSearch(roundACorner(0.45), "body")
              .clearanceAlong(smooth(map, path.cells, Smoothing::Pulled).points) >= 0.45 - 1e-4);
}

TEST_CASE("a path that an edit has cut is smoothed only up to the cut", "[clearance]") {
    const Path path = pathOn(levelFrom({"......."}), {0, 0}, {6, 0});
    const SmoothPath cut = smooth(mapOf(levelFrom({"...#..."})), path.cells, Smoothing::Pulled);
    REQUIRE(cut.points.size() == 2);
    CHECK(cut.points[1].at == Point{2.5, 0.5});
    CHECK_FALSE(cut.points[1].byLink);
    CHECK(cut.cost == 2);
    CHECK(cut.isCut);
    CHECK(smooth(mapOf(levelFrom({"#......"})), path.cells, Smoothing::Spline).points.empty());
    CHECK_FALSE(smooth(mapOf(levelFrom({"......."})), path.cells, Smoothing::Pulled).isCut);
}

TEST_CASE("an agent keeps its own radius or its profile's from a corner", "[clearance]") {
    const double radius = GENERATE(0.45, 0.5, 1.2, 1.5);
    const AgentSetup setup = GENERATE(false, true)
                                 ? AgentSetup{{2.5, 2.5}, radius}
                                 : AgentSetup{.at = {2.5, 2.5}, .profile = "body"};
    const auto [agent, least] = walkAlone(roundACorner(radius), setup, {13, 3});
    CHECK(agent.state == Agent::State::Arrived);
    CHECK(least >= radius - 0.003);
}

TEST_CASE("a big agent takes the gap that it fits, or stops before one that it does not",
          "[clearance]") {
    Level level = valueOf(Level::create({17, 15}));
    fillBlock(level, {8, 0, 9, 15}, wall);
    level.cells.set({8, 2}, plain);
    const AgentSetup big{.at = GENERATE(Point{2.5, 2.5}, Point{7.5, 2.5}), .radius = 1.2};
    CHECK(walkAlone(level, {.at = big.at}, {14, 2}).first.state == Agent::State::Arrived);
    const Agent stopped = walkAlone(level, big, {14, 2}).first;
    CHECK(stopped.state == Agent::State::CutOff);
    CHECK(stopped.at.x < 7);
    fillBlock(level, {8, 10, 9, 13}, plain);
    CHECK(walkAlone(level, big, {14, 2}).first.state == Agent::State::Arrived);
    CHECK(walkAlone(level, {.at = big.at, .radius = 4}, {14, 2}).first.at.x < 8);
}

TEST_CASE("agents take the diagonals that the level's rule allows", "[clearance]") {
    const int count = GENERATE(1, 45);
    Level level =
        valueOf(Level::create({.width = 20, .height = 20, .diagonals = Diagonals::Always}));
    fillBlock(level, {10, 0, 11, 10}, wall);
    fillBlock(level, {9, 10, 10, 20}, wall);
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid,
                              {1, 1, count == 1 ? 2 : 6, count == 1 ? 2 : 10}, {.leaves = true}),
                     {17, 3});
    Witness witness;
    witness.watch(simulation, level, 90);
    CHECK(countIn(simulation, Agent::State::Left) == count);
    witness.check();

    // Round by the swamp would take 1.75 s.
    const Level corner = levelFrom({".#", "~."}, {.diagonals = Diagonals::OneCorner});
    Simulation past = valueOf(Simulation::create(corner));
    past.order(addBlock(past, corner.grid, {0, 0, 1, 1}), {1, 1});
    CHECK(Witness().watch(past, corner, 9) < 1);
}

TEST_CASE("an agent that is pushed from its goal goes back, and says so", "[clearance]") {
    Level level = levelFrom({"........................"});
    level.objects.push_back(
        {.id = ObjectId{1}, .at = {0.5, 0.5}, .body = Mover{{19, 0}, 0.5, 2, 0}});
    Simulation simulation = valueOf(Simulation::create(level));
    simulation.order(addBlock(simulation, level.grid, {5, 0, 6, 1}), {4, 0});
    double furthest = 0;
    for (int tick = 0; tick < 20 * ticksPerSecond; ++tick) {
        simulation.tick();
        const Agent& agent = simulation.agents()[0];
        furthest = std::max(furthest, agent.at.x - 4.5);
        if (agent.state == Agent::State::Arrived) REQUIRE(agent.at.x - 4.5 < 2);
    }
    CHECK(furthest > 1);
    CHECK(simulation.agents()[0].goal == Cell{4, 0});
}

} // namespace waysmith::test
