#include "bake/envelope.hpp"
#include "search/path_measure.hpp"
#include "search/speed_up.hpp"
#include "support/doors.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/inspection/sections.hpp>
#include <waysmith/tools/replay/edited_world.hpp>

namespace waysmith::test {
namespace {

Navigation navigationOf(const Level& level) {
    return valueOf(Navigation::fromBytes(valueOf(bake(level))));
}

Level rubbleLevel(Dice& dice, const Grid& grid) {
    Level level = roomyLevel(dice, grid, wall);
    const int percent = dice.between(0, 2) * dice.between(0, 6);
    for (const Cell cell : cellsOf(grid)) {
        if (dice.chance(percent)) level.cells.set(cell, wall);
    }
    return level;
}

/// The level with walls in place of all that is blocked, as the reference knows no props.
Level withoutObjects(Level level, const CostMap& map) {
    for (const Cell cell : cellsOf(level.grid)) {
        if (map.isOnMap(cell) && !map.stepCost(cell)) level.cells.set(cell, wall);
    }
    level.objects.clear();
    return level;
}

struct Tally {
    int climbs = 0;
    int detours = 0; ///< A hierarchy's path was shut.
    int leaps = 0;
};

void checkAgainstDijkstra(Dice& dice, LiveNavigation& live, PathFinder& finder, Tally& tally) {
    const std::string profile = live.level().profileNames().back();
    const CostMap map = valueOf(live.costMap(profile));
    const ReferenceSearch reference(withoutObjects(live.level(), mapOf(live.level(), profile)),
                                    profile);
    const Cell start = openCellIn(dice, map);
    const std::vector<double> costs = reference.costsFrom(start);
    for (int goals = 0; goals < 12; ++goals) {
        const Cell goal = openCellIn(dice, map);
        CAPTURE(start, goal);
        const Path& path = finder.find(map, {start, goal});
        const double best = costs[goal.y * map.grid().width + goal.x];
        REQUIRE(path.found() == std::isfinite(best));
        if (!path.found()) continue;
        REQUIRE((path.cells.front() == start && path.cells.back() == goal));
        REQUIRE(path.cost == Approx(best).epsilon(1e-6));
        REQUIRE(reference.costAlong(path.cells) == Approx(best).epsilon(1e-6));
        if (speedUpOf(map) == nullptr) continue;
        if (speedUpOf(map)->hierarchy)
            ++(path.algorithm == Algorithm::Baked ? tally.climbs : tally.detours);
        tally.leaps += static_cast<int>(speedUpOf(map)->tiles != nullptr);
    }
}

} // namespace

TEST_CASE("baked paths equal Dijkstra's while doors and obstacles change", "[speed-up]") {
    Dice dice(91);
    PathFinder finder;
    Tally tally;
    for (int trial = 0; trial < 96; ++trial) {
        const bool isRubble = trial % 3 == 2 && trial % 12 != 2;
        const Grid grid =
            sized(gridKinds[isRubble ? 0 : trial % 8], dice.between(1, 70), dice.between(1, 70));
        Level level = trial % 3 == 0 ? randomLevel(dice, grid) : roomyLevel(dice, grid);
        if (trial % 3 == 2) level = rubbleLevel(dice, grid);
        addRandomDoors(dice, level, dice.between(0, 12));
        auto live = valueOf(LiveNavigation::create(navigationOf(level)));
        for (int change = 0; change < 3; ++change) {
            CAPTURE(trial, kindName(grid), change);
            checkAgainstDijkstra(dice, live, finder, tally);
            for (const LevelObject& door : level.objects)
                REQUIRE_FALSE(live.setDoor(door.id, dice.chance(50)));
            const ObjectId added = valueOf(
                live.addObstacle({Prop::Form::Circle, 1.3}, grid.centre(dice.cellIn(grid))));
            if (dice.chance(30)) REQUIRE_FALSE(live.removeObstacle(added));
        }
    }
    CHECK(tally.climbs > 200);
    CHECK(tally.detours > 30);
    CHECK(tally.leaps > 700);
}

TEST_CASE("a door's effect on clearance and on the cost near walls keeps baked paths exact",
          "[speed-up]") {
    Dice dice(92);
    for (const Grid kind : gridKinds) {
        Level level = roomyLevel(dice, sized(kind, 66, 50));
        level.wallCost = {30, 3};
        level.profiles = {{.name = "wide", .radius = 1.1}};
        addRandomDoors(dice, level, 15);
        auto live = valueOf(LiveNavigation::create(navigationOf(level)));
        for (const LevelObject& door : level.objects)
            live.setDoor(door.id, dice.chance(30));
        const CostMap baked = valueOf(live.costMap("wide"));
        const CostMap plainMap = mapOf(live.level(), "wide");
        for (int query = 0; query < 25; ++query) {
            const Cell start = openCellIn(dice, baked);
            const Cell goal = openCellIn(dice, baked);
            REQUIRE(PathFinder().find(baked, {start, goal}).cost ==
                    Approx(PathFinder().find(plainMap, {start, goal, Algorithm::Dijkstra}).cost));
        }
    }
}

TEST_CASE("a baked search gives the same cells stepped, watched, and from its level",
          "[speed-up]") {
    Dice dice(93);
    PathFinder finder;
    for (int trial = 0; trial < 12; ++trial) {
        Level level = roomyLevel(dice, {60, 60}, trial % 2 == 0 ? wall : water);
        addRandomDoors(dice, level, trial / 2);
        const CostMap baked = valueOf(navigationOf(level).costMap());
        const CostMap own = EditedWorld().bakedCostMap(level, "default", alwaysGoOn);
        for (int each = 0; each < 10; ++each) {
            const Query query{openCellIn(dice, own), openCellIn(dice, own), Algorithm::Baked};
            finder.begin(baked, {query.goal, query.start});
            finder.run(3); // A search that is given up must leave nothing behind.
            const Path whole = finder.find(baked, query);
            EventLog log;
            finder.begin(own, query, &log);
            for (std::size_t steps = 1; finder.step().outcome == Outcome::Searching; ++steps)
                REQUIRE(finder.path().expanded == steps);
            REQUIRE(finder.path().cells == whole.cells);
            REQUIRE(
                std::ranges::count(log.events, SearchEvent::Kind::Expanded, &SearchEvent::kind) ==
                static_cast<std::ptrdiff_t>(whole.expanded));
        }
    }
}

TEST_CASE("a baked search stops at its limit, or goes as close as it can", "[speed-up]") {
    for (const TerrainId ground : {plain, grass}) {
        Level level = valueOf(Level::create({70, 40}));
        level.cells.set({3, 3}, ground);
        for (int y = 0; y < 40; ++y)
            level.cells.set({55, y}, wall);
        level.cells.fillRow({5, 20}, 30, wall);
        const CostMap map = valueOf(navigationOf(level).costMap());
        const Path closest =
            PathFinder().find(map, {.start = {1, 30}, .goal = {60, 5}, .orClosest = true});
        CHECK(closest.outcome == Outcome::Closest);
        CHECK(closest.cells.back() == Cell{54, 5});
        CHECK(PathFinder()
                  .find(map, {.start = {20, 30}, .goal = {20, 5}, .maxExpansions = 2})
                  .outcome == Outcome::LimitReached);
    }
}

TEST_CASE("a bake is the same on any threads, tells its progress, and can be cancelled",
          "[speed-up][threads]") {
    Dice dice(94);
    for (const TerrainId last : {wall, water}) {
        Level level = roomyLevel(dice, {90, 90}, last);
        level.profiles = {{.name = "wide", .radius = 1}};
        ThreadExecutor threads(3);
        std::vector<double> shares;
        const auto note = [&](double share) {
            shares.push_back(share);
            return true;
        };
        CHECK((valueOf(bake(level, nullptr, {&threads, note})) == valueOf(bake(level))));
        CHECK(std::ranges::is_sorted(shares));
        CHECK(shares.back() == 1);
        CHECK_THAT(
            errorOf(bake(level, nullptr, {&threads, [](double share) { return share < 0.3; }})),
            has("cancelled"));
    }
}

TEST_CASE("a level that is too large for a speed-up, or wants none, still bakes", "[speed-up]") {
    Level level = valueOf(Level::create({2049, 2048}));
    CHECK_THAT(speedUpWarning(level).value(), has("too large for a speed-up"));
    const CostMap map = valueOf(navigationOf(level).costMap());
    CHECK(PathFinder().find(map, {{0, 0}, {9, 0}, Algorithm::Baked}).algorithm ==
          Algorithm::JumpPoints);
    level = levelFrom({".,.", ".#."});
    CHECK_FALSE(speedUpWarning(level));
    level.bake.speedsUp = false;
    CHECK(speedUpOf(valueOf(navigationOf(level).costMap())) == nullptr);
}

TEST_CASE("a damaged speed-up with a correct checksum gives only paths that can be walked",
          "[speed-up]") {
    Dice dice(95);
    PathFinder finder;
    int found = 0;
    for (const Level& level :
         {roomyLevel(dice, {49, 18}, wall), roomyLevel(dice, {49, 18}, water)}) {
        const std::vector<std::byte> good = valueOf(bake(level));
        for (int trial = 0; trial < 600; ++trial) {
            std::vector<std::byte> file = good;
            for (std::size_t changes = file.size() / 3000 + 1; changes > 0; --changes)
                file[dice.between(0, static_cast<int>(file.size()) - 1)] =
                    static_cast<std::byte>(dice.between(0, 255));
            writeChecksum(file);
            const auto navigation = Navigation::fromBytes(file);
            if (!navigation || !navigation->costMap()) continue;
            const CostMap map = *navigation->costMap();
            const Path& path = finder.find(map, {openCellIn(dice, map), openCellIn(dice, map)});
            found += static_cast<int>(path.found());
            REQUIRE(PathMeasure(fieldOf(map)).costAlong(path.cells));
        }
    }
    CHECK(found > 50);
}

TEST_CASE("a bake gives back all that a game needs of its level", "[speed-up]") {
    for (const char* name : {"sight", "play", "ship"}) {
        Level level = valueOf(loadLevel(WAYSMITH_SOURCE_DIR "/tests/data/version1-" +
                                        std::string(name) + ".wslevel"));
        const std::vector<std::byte> file = valueOf(bake(level));
        const Level back = valueOf(valueOf(Navigation::inPlace(file)).level());
        level.checks.clear();
        level.bake = {};
        level.builtInChecks = {};
        CHECK(valueOf(levelText(back)) == valueOf(levelText(level)));
        std::size_t bytes = 0;
        for (const BakeSection& section : sectionsOf(file))
            bytes += section.bytes;
        CHECK(bytes == file.size());
    }
    const Navigation open = navigationOf(levelFrom({".....", ".....", ".....", "....#"}));
    CHECK(valueOf(open.clearance({0, 1})) == 0.5);
    CHECK(valueOf(open.clearance({1, 1})) == 1.5);
    CHECK(valueOf(open.clearance({3, 2})) == 0.6875);
    CHECK(valueOf(open.clearance({4, 3})) == 0);
}

TEST_CASE("the sample of a bake with speed-ups opens whole", "[speed-up]") {
    const auto file =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version1-ship.wsnav"));
    CHECK(file.placement().axes == Placement::Axes::Godot);
    auto live = valueOf(LiveNavigation::create(file));
    CHECK(speedUpOf(valueOf(live.costMap()))->tiles);
    CHECK(speedUpOf(valueOf(live.costMap("even")))->hierarchy);
    const auto costAs = [&](const char* profile) {
        return PathFinder().find(valueOf(live.costMap(profile)), {{0, 0}, {35, 0}}).cost;
    };
    CHECK(costAs("even") == Approx(35));
    CHECK(costAs("default") == Approx(36));
    live.setDoor(ObjectId{1}, false);
    CHECK(costAs("even") == Approx(31 + 4 * std::sqrt(2)));
    CHECK(live.setDoor(ObjectId{9}, true).has_value());
    CHECK(live.removeObstacle(ObjectId{1}).has_value());
}

} // namespace waysmith::test
