#include "bake/envelope.hpp"
#include "search/path_measure.hpp"
#include "support/doors.hpp"
#include "support/table_checks.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>
#include <waysmith/tools/inspection/sections.hpp>
#include <waysmith/tools/replay/edited_world.hpp>

namespace waysmith::test {
namespace {

Level rubbleLevel(Dice& dice, const Grid& grid) {
    Level level = roomyLevel(dice, grid, wall);
    const int percent = dice.between(0, 2) * dice.between(0, 6);
    for (const Cell cell : cellsOf(grid)) {
        if (dice.chance(percent)) level.cells.set(cell, wall);
    }
    return level;
}

/// A hierarchy takes those only while no door is shut.
void addLinksAndThinWalls(Dice& dice, Level& level) {
    addRandomBarriers(dice, level, dice.between(0, 150));
    for (Barrier& barrier : level.barriers)
        barrier.kind = Barrier::Kind::Wall;
    for (int links = dice.between(0, 12); links > 0; --links)
        level.links.push_back(
            {dice.cellIn(level.grid), dice.cellIn(level.grid), dice.between(1, 4000) / 97.0});
    for (LevelObject& door : level.objects)
        std::get<Door>(door.body).open = true;
}

/// Its road misleads A*, and it has too little memory for a dissection.
Level tiledLevel() {
    Level level = valueOf(Level::create({900, 65}));
    level.cells.set({400, 3}, road);
    level.cells.fillRow({100, 40}, 500, wall);
    level.links = {{{300, 30}, {310, 50}, 15}};
    level.bake.megabytes = 3;
    return level;
}

} // namespace

TEST_CASE("a hierarchy's paths equal Dijkstra's with links and thin walls, while doors and "
          "obstacles change",
          "[speed-up]") {
    Dice dice(91);
    int climbs = 0;
    int withLinks = 0;
    for (int trial = 0; trial < 24; ++trial) {
        const Grid grid{dice.between(70, 90), dice.between(70, 90)};
        Level level = rubbleLevel(dice, grid);
        level.links.clear();
        level.barriers.clear();
        addRandomDoors(dice, level, dice.between(0, 12));
        if (trial % 3 != 0) addLinksAndThinWalls(dice, level);
        auto live = valueOf(LiveNavigation::create(navigationOf(level)));
        for (int change = 0; change < 3; ++change) {
            CAPTURE(trial, change);
            const CostMap map = valueOf(live.costMap());
            const int sped = checkPathsOn(map, live.level(), defaultProfile, dice, 25);
            if (speedUpOf(map) != nullptr && speedUpOf(map)->hierarchy)
                (level.links.empty() ? climbs : withLinks) += sped;
            for (const LevelObject& door : level.objects)
                REQUIRE_FALSE(live.setDoor(door.id, dice.chance(50)));
            const ObjectId added = valueOf(
                live.addObstacle({Prop::Form::Circle, 1.3}, grid.centre(dice.cellIn(grid))));
            if (dice.chance(30)) REQUIRE_FALSE(live.removeObstacle(added));
        }
    }
    CHECK(climbs > 100);
    CHECK(withLinks > 300);
}

TEST_CASE("a door's effect on clearance and on the cost near walls keeps baked paths exact",
          "[speed-up]") {
    Dice dice(92);
    for (const Grid kind : gridKinds) {
        Level level = roomyLevel(dice, sized(kind, 96, 70));
        level.wallCost = {30, 3};
        level.profiles = {{.name = "wide", .radius = 1.1}};
        addRandomDoors(dice, level, 15);
        auto live = valueOf(LiveNavigation::create(navigationOf(level)));
        for (const LevelObject& door : level.objects)
            live.setDoor(door.id, dice.chance(30));
        REQUIRE_FALSE(live.buildSpeedUp("wide"));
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
    std::set<SpeedUpKind> kinds;
    for (int trial = 0; trial < 6; ++trial) {
        Level level = windingLevel(trial % 3 == 0 ? wall : swamp);
        if (trial % 3 == 2) level = tiledLevel();
        addRandomDoors(dice, level, trial / 2);
        const CostMap baked = valueOf(navigationOf(level).costMap());
        EditedWorld edited;
        Level earlier = level;
        earlier.cells.fillRow({3, 30}, 50, forest);
        valueOf(edited.bakedCostMap(earlier, "default", alwaysGoOn));
        const CostMap own = valueOf(edited.bakedCostMap(level, "default", alwaysGoOn));
        for (int each = 0; each < 5; ++each) {
            const Query query =
                each == 0 ? acrossOf(level) : Query{openCellIn(dice, own), openCellIn(dice, own)};
            finder.begin(baked, {query.goal, query.start});
            finder.run(3); // A search that is given up must leave nothing behind.
            const Path whole = finder.find(baked, query);
            if (whole.algorithm == Algorithm::Baked) kinds.insert(speedUpKindOf(baked));
            EventLog log;
            const std::size_t unseen = finder.begin(own, query, &log).expanded;
            for (std::size_t steps = 1; finder.step().outcome == Outcome::Searching; ++steps)
                REQUIRE(finder.path().expanded == unseen + steps);
            REQUIRE(finder.path().cells == whole.cells);
            REQUIRE(std::cmp_equal(
                std::ranges::count(log.events, SearchEvent::Kind::Expanded, &SearchEvent::kind),
                whole.expanded - unseen));
        }
    }
    CHECK(kinds.size() == 3);
}

TEST_CASE("a baked search stops at its limit, or goes as close as it can", "[speed-up]") {
    for (const TerrainId ground : {plain, grass}) {
        Level level = valueOf(Level::create({70, 70}));
        level.cells.set({3, 3}, ground);
        for (int y = 0; y < 70; ++y)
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

TEST_CASE("a level that is too large or too small for a speed-up, or wants none, still bakes",
          "[speed-up]") {
    Level level = valueOf(Level::create({300, 300}));
    level.cells.set({5, 5}, swamp);
    level.bake.megabytes = 1;
    CHECK_THAT(speedUpWarning(level).value(), has("too large for a speed-up") && has("needs 5"));
    const CostMap map = valueOf(navigationOf(level).costMap());
    CHECK(PathFinder().find(map, {{0, 0}, {299, 280}, Algorithm::Baked}).algorithm ==
          Algorithm::AStar);
    level = levelFrom({".,.", ".#."});
    CHECK_FALSE(speedUpWarning(level));
    CHECK(speedUpOf(valueOf(navigationOf(level).costMap())) == nullptr);
    level = windingLevel(swamp);
    level.bake.speedsUp = false;
    CHECK(speedUpOf(valueOf(navigationOf(level).costMap())) == nullptr);
}

TEST_CASE("a damaged speed-up with a correct checksum gives only paths that can be walked",
          "[speed-up]") {
    Dice dice(95);
    PathFinder finder;
    int found = 0;
    std::array levels{windingLevel(wall, {230, 20}), windingLevel(swamp, {230, 20}), tiledLevel()};
    levels[0].links = {{{1, 1}, {228, 18}, 190}};
    for (const Level& level : levels) {
        const std::vector<std::byte> good = valueOf(bake(level));
        for (int trial = 0; trial < 60; ++trial) {
            std::vector<std::byte> file = good;
            for (std::size_t changes = file.size() / 100'000 + 2; changes > 0; --changes)
                file[dice.between(0, static_cast<int>(file.size()) - 1)] =
                    static_cast<std::byte>(dice.between(0, 127));
            writeChecksum(file);
            const auto navigation = Navigation::fromBytes(file);
            if (!navigation || !navigation->costMap()) continue;
            const CostMap map = *navigation->costMap();
            const Path& path = finder.find(map, acrossOf(level));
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
        level.bake = {level.bake.speedsUp};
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

TEST_CASE("the sample of a bake with tables and links in a hierarchy opens whole", "[speed-up]") {
    const auto file =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version1-tables.wsnav"));
    Dice dice(96);
    for (const std::string& profile : file.profileNames()) {
        const CostMap map = valueOf(file.costMap(profile));
        CHECK(speedUpKindOf(map) ==
              (profile == "even" ? SpeedUpKind::Hierarchy : SpeedUpKind::Dissection));
        CHECK(checkPathsOn(map, valueOf(file.level()), profile, dice, 40) > 5);
    }
}

} // namespace waysmith::test
