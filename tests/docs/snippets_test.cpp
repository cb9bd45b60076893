// Runs the manual's C++ blocks. Each test gives its block the names that it takes for granted.
// Like a game, it sees only public headers, from outside the library's namespace.
#include "support/catch.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>
#include <waysmith/capture/recorder.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/sight/sight_world.hpp>
#include <waysmith/spatial/spatial_index.hpp>
#include <waysmith/volume/flight.hpp>

#include <algorithm>
#include <fstream>

namespace {

using waysmith::test::valueOf;
using Cells = std::vector<waysmith::Cell>;

waysmith::Level sample(const std::string& name) {
    return valueOf(
        waysmith::loadLevel(WAYSMITH_SOURCE_DIR "/resources/samples/" + name + ".wslevel"));
}

waysmith::Level openGround(int width, int height) {
    return valueOf(waysmith::Level::create({width, height}));
}

struct Game {
    static void report(const std::string& error) { FAIL(error); }
    void walkTo(waysmith::Cell cell) { walked.push_back(cell); }

    Cells walked;
};

struct ExpansionCount final : waysmith::SearchObserver {
    void onEvent(const waysmith::SearchEvent& event) override {
        if (event.kind == waysmith::SearchEvent::Kind::Expanded) ++count;
    }

    std::size_t count = 0;
};

} // namespace

TEST_CASE_METHOD(Game, "README: a rider walks from the inn to the keep") {
    const auto bytes = valueOf(waysmith::bake(sample("riverside-keep")));
    std::filesystem::current_path(WAYSMITH_WORK_DIR);
    std::ofstream("riverside-keep.wsnav", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));

#include "readme_1.inc"

    REQUIRE(walked.size() > 50);
    CHECK(walked.front() == waysmith::Cell{4, 32});
    CHECK(walked.back() == waysmith::Cell{56, 10});
}

TEST_CASE_METHOD(Game, "library: a baked file gives a profile its path") {
    const auto navigation =
        valueOf(waysmith::Navigation::fromBytes(valueOf(waysmith::bake(sample("riverside-keep")))));
    const waysmith::Cell start{4, 32};
    const waysmith::Cell goal{56, 10};
    waysmith::PathFinder finder;

#include "library_1.inc"

    REQUIRE(walked.size() > 50);
    CHECK(walked.back() == goal);
}

TEST_CASE("library: a search is spread over frames, and watched") {
    auto level = openGround(100, 100);
    // A road weakens the estimate and rules out jump points, so that the search takes long.
    level.cells.set({0, 99}, *level.findTerrain("road"));
    const auto map = valueOf(waysmith::CostMap::build(level));
    const waysmith::Cell start{0, 0};
    const waysmith::Cell goal{99, 99};
    waysmith::PathFinder finder;
    ExpansionCount observer;
    int frames = 0;
    const auto waitForNextFrame = [&] { ++frames; };

#include "library_2.inc"

    CHECK(frames > 0);
    CHECK(observer.count == finder.path().expanded);
    CHECK(finder.path().cells == waysmith::PathFinder().find(map, {start, goal}).cells);
}

TEST_CASE_METHOD(Game, "library: the closest cell, a curve, a flow field and a range") {
    auto level = openGround(20, 1);
    level.cells.set({15, 0}, *level.findTerrain("wall"));
    const auto map = valueOf(waysmith::CostMap::build(level));
    const waysmith::Cell start{0, 0};
    const waysmith::Cell goal{19, 0};
    const waysmith::Cell unit{2, 0};
    const Cells goals{{9, 0}, {14, 0}};
    waysmith::PathFinder finder;
    Cells highlighted;
    const auto highlight = [&](const Cells& cells) { highlighted = cells; };

#include "library_3.inc"
#include "library_4.inc"
#include "library_5.inc"

    REQUIRE_FALSE(curve.points.empty());
    CHECK(curve.points.back().at == waysmith::Point{14.5, 0.5});
    CHECK(walked == Cells{{3, 0}});
    REQUIRE(highlighted.size() == 9);
    CHECK(highlighted.back() == waysmith::Cell{8, 0});
}

TEST_CASE("library: a spatial index finds a guard where it has moved to") {
    const waysmith::spatial::Vector<2> eye{0, 4};
    const waysmith::spatial::Vector<2> facing{1, 0};
    std::vector<waysmith::spatial::BodyId> inCone;
    std::vector<waysmith::spatial::Hit> closest;
    waysmith::spatial::PairSearch search{.pairs = {{}}};

#include "library_6.inc"

    CHECK(inCone == std::vector{guard});
    REQUIRE(hit);
    CHECK(hit->distance == Approx(3));
    REQUIRE(closest.size() == 1);
    CHECK(closest[0].body == guard);
    CHECK(search.pairs.empty());
}

TEST_CASE_METHOD(Game, "world: a wall is built, and questions are asked of what is left") {
    const auto level = openGround(12, 2);
    const waysmith::Cell start{0, 0};
    const waysmith::Cell goal{11, 0};
    const waysmith::Cell target{11, 1};
    const waysmith::Cell site{4, 1};
    const waysmith::Cell enemy{1, 0};
    const waysmith::Cell fire{2, 1};
    waysmith::PathFinder finder;
    Cells highlighted;
    const auto highlight = [&](const Cells& cells) { highlighted = cells; };

#include "world_1.inc"

    CHECK(std::ranges::count(walked, site) == 1);
    CHECK(walked.back() == goal);

#include "world_2.inc"
#include "world_3.inc"
#include "world_4.inc"
#include "world_5.inc"

    CHECK(walked.back() == waysmith::Cell{8, 1});
    CHECK_FALSE(mayBuild);
    CHECK(valueOf(world->costMap()).stepCost(site));
    CHECK(highlighted == Cells{{0, 0}, {0, 1}, {1, 1}});
    CHECK(isReady);
}

TEST_CASE_METHOD(Game, "flight: a drone flies round a pillar, and a balloon comes") {
    const waysmith::VolumeScene scene{.solids = {waysmith::Solid3::box({8, 8, 8}, {1, 1, 8})},
                                      .limits = waysmith::Box3{{0, 0, 0}, {16, 16, 16}},
                                      .voxelSize = 0.5};
    const auto navigation = waysmith::Navigation::fromBytes(
        valueOf(waysmith::bake(valueOf(waysmith::Octree::build(scene)))));
    REQUIRE(navigation);
    const waysmith::Point3 start{2, 8, 8};
    const waysmith::Point3 goal{14, 8, 8};
    const waysmith::Point3 balloon{4, 3, 12};
    std::vector<waysmith::Point3> flown;
    const auto flyTo = [&](const waysmith::Point3& point) { flown.push_back(point); };

#include "flight_1.inc"

    REQUIRE(flown.size() > 2);
    CHECK(flown.front() == start);
    CHECK(flown.back() == goal);
    CHECK(octree->leafAt(balloon).value().isFree);
    CHECK_FALSE(valueOf(now).leafAt(balloon).value().isFree);
}

TEST_CASE("play: a scout is added, and goes where it is sent") {
    const auto level = openGround(48, 16);
    std::vector<waysmith::Point> drawn;
    const auto draw = [&](waysmith::Point at, double /*facing*/) { drawn.push_back(at); };

#include "play_1.inc"

    CHECK(drawn.size() == 1);
    while (simulation->ticks() < 10 * waysmith::ticksPerSecond)
        simulation->tick();
    CHECK(simulation->agents()[0].goal == waysmith::Cell{40, 12});
    CHECK(simulation->agents()[0].state == waysmith::Agent::State::Arrived);
}

TEST_CASE_METHOD(Game, "sight: a thief steps in front of a guard") {
    const auto level = sample("manor-at-dusk");
    const auto costMap = valueOf(waysmith::CostMap::build(level));
    const waysmith::ObjectId id{1};
    const waysmith::ObjectId gateGuard{2};
    const waysmith::Point at{11.5, 13.5};
    const waysmith::Cell scoutCell{11, 13};
    const double facing = 0;
    const double now = 1;
    // Static, as the block's listener captures nothing.
    static std::vector<waysmith::ObjectId> woken;
    static const auto wake = [](const waysmith::SightEvent& event) {
        woken.push_back(event.object);
    };
    std::vector<waysmith::Sighting> alerts;
    const auto alert = [&](const waysmith::Sighting& sighting) { alerts.push_back(sighting); };

#include "sight_1.inc"

    CHECK(woken == std::vector{id});
    CHECK(std::ranges::count(alerts, waysmith::Sighting{now, gateGuard, id, true}) == 1);
    CHECK(fog.stateAt(scoutCell) == waysmith::FogState::Visible);
    REQUIRE(walked.size() == 1);
    CHECK(fog.stateAt(walked[0]) == waysmith::FogState::Unknown);
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): it holds the guide's whole program.
TEST_CASE_METHOD(Game,
                 "tower defence: a maze is built while the creeps run, and the game is saved") {
#include "tower-defence_1.inc"
#include "tower-defence_2.inc"
#include "tower-defence_3.inc"

    const auto play = [&](int seconds) {
        for (int done = 0; done < seconds * ticksPerSecond; ++done)
            tick();
    };
    play(8);
    CHECK(lives < 20);
    CHECK(gold == 0);
    for (const int x : {6, 9, 12}) {
        for (int row = 0; row < 11; ++row) {
            CHECK(build({x, x == 9 ? 10 - row : row}) == (row < 10));
            tick();
        }
    }
    CHECK_FALSE(build(keep));
    CHECK_FALSE(build({-1, 0}));
    play(10);
    const int livesLeft = lives;

#include "tower-defence_4.inc"

    play(20);
    CHECK(lives == livesLeft);
    CHECK(gold > 20);
    CHECK(game->agents().size() < 20);
    for (const Cell cell : std::vector(towers))
        sell(cell);
    play(10);
    CHECK(lives < livesLeft);
}

TEST_CASE_METHOD(Game, "Captures: a game records to a file and in a ring, and listens") {
    std::filesystem::current_path(WAYSMITH_WORK_DIR);
    auto world = valueOf(waysmith::LiveNavigation::create(openGround(12, 8)));
    waysmith::PathFinder finder;
    std::string logged;
    const auto log = [&](const std::string& line) { logged = line; };
    const auto askForPathsAgain = [] { FAIL("no editor is attached"); };

#include "capture_1.inc"
#include "capture_2.inc"
#include "capture_3.inc"

    std::string written;
    std::getline(std::ifstream("run.wscapture", std::ios::binary), written, '\xff');
    CHECK(written.starts_with("WSCP"));
    CHECK(std::filesystem::file_size("report.wscapture") > 500);
    CHECK(logged.starts_with("Attach to 127.0.0.1:"));
}
