// Sizes, heights, doors and situations, on maps small enough to work out by eye.
#include "support/searching.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/search/questions.hpp>
#include <waysmith/tools/exchange/plain_export.hpp>
#include <waysmith/tools/explain/no_path.hpp>

namespace waysmith::test {
namespace {

std::optional<double> costOn(const CostMap& map, Cell start, Cell goal) {
    const Path path = PathFinder().find(map, {start, goal});
    return path.found() ? std::optional(path.cost) : std::nullopt;
}

Hindrance hindranceOn(const Level& level, Cell start, Cell goal) {
    return obstacleOf(mapOf(level, "unit"), {start, goal}, level.links, "unit", alwaysGoOn);
}

} // namespace

TEST_CASE("a unit passes a gap of its own size, and pays the highest penalty under it",
          "[step-rules]") {
    Level level = levelFrom({"...#...", //
                             ".......", //
                             "...,...", //
                             "...#..."});
    level.terrains[static_cast<int>(grass)].penalty = 10;
    level.profiles = {{.name = "unit", .size = 2}};
    CHECK(costOn(mapOf(level, "unit"), {0, 1}, {5, 1}) == 7);
    level.barriers = {{{3, 1}, {3, 2}}};
    CHECK_FALSE(costOn(mapOf(level, "unit"), {0, 1}, {5, 1}));
    level.barriers.clear();
    level.profiles[0].size = 3;
    CHECK_FALSE(costOn(mapOf(level, "unit"), {0, 0}, {4, 0}));
    CHECK(hindranceOn(level, {0, 0}, {4, 0}) == Hindrance::TooBig);
    level.grid.layout = Layout::OddR;
    CHECK_THAT(level.fault().value().cause, has("needs squares"));
}

TEST_CASE("heights limit and price steps, but not links", "[step-rules]") {
    Level level = levelFrom({"...."});
    level.heights.set({1, 0}, 1);
    level.heights.fillRow({2, 0}, 2, 3);
    level.profiles = {{.name = "unit", .maxClimb = 2, .maxDrop = 1, .climbCost = 0.5}};
    CHECK(costOn(mapOf(level, "unit"), {0, 0}, {3, 0}) == 4.5);
    CHECK_FALSE(costOn(mapOf(level, "unit"), {3, 0}, {0, 0}));
    CHECK(hindranceOn(level, {3, 0}, {0, 0}) == Hindrance::TooSteep);
    CHECK(costOn(mapOf(level), {3, 0}, {0, 0}) == 3);
    level.links = {{{3, 0}, {0, 0}, 2}};
    CHECK(costOn(mapOf(level, "unit"), {0, 0}, {3, 0}) == 2);
}

TEST_CASE("a diagonal needs a way round by steps that are gentle enough", "[step-rules]") {
    Level level = levelFrom({"..", ".."});
    level.profiles = {{.name = "unit", .maxClimb = 1}};
    level.heights.set({1, 0}, 5);
    CHECK(costOn(mapOf(level, "unit"), {0, 0}, {1, 1}).value() == Approx(std::numbers::sqrt2));
    level.heights.set({0, 1}, 5);
    CHECK_FALSE(costOn(mapOf(level, "unit"), {0, 0}, {1, 1}));
}

TEST_CASE("a door's cost is paid once, and only by those who have its key", "[step-rules]") {
    Level level = levelFrom({"......", "......"});
    level.profiles = {{.name = "unit", .size = GENERATE(1, 2)}};
    // On the edge between two columns, it covers both.
    level.objects = {{.id = ObjectId{1}, .at = {3, 1}, .body = Door{.width = 2}}};
    Door& door = std::get<Door>(level.objects[0].body);
    CHECK_FALSE(costOn(mapOf(level, "unit"), {0, 0}, {4, 0}));
    door.openCost = 2.5;
    CHECK(costOn(mapOf(level, "unit"), {0, 0}, {4, 0}) == 6.5);
    door.key = "brass";
    CHECK_FALSE(costOn(mapOf(level, "unit"), {0, 0}, {4, 0}));
    CHECK(lockedDoorsOn(level, level.profiles[0], {{0, 0}, {4, 0}}, alwaysGoOn).size() == 1);
    LiveNavigation world = valueOf(LiveNavigation::create(level));
    CHECK(costOn(valueOf(world.costMap("unit", std::array<std::string, 1>{"Brass"})), {0, 0},
                 {4, 0}) == 6.5);
    door.openCost.reset();
    level.profiles[0].keys = {"brass"};
    CHECK(costOn(mapOf(level, "unit"), {0, 0}, {4, 0}) == 4);
}

TEST_CASE("no diagonal slips through a slanted door for nothing", "[step-rules]") {
    Level level = levelFrom({"...", "...", "..."});
    level.objects = {{.id = ObjectId{1},
                      .at = {1.5, 1.5},
                      .facing = 45,
                      .body = Door{.width = 4, .openCost = 10}}};
    CHECK(costOn(mapOf(level), {1, 0}, {2, 1}).value() == Approx(10 + std::numbers::sqrt2));
}

TEST_CASE("a situation holds for one question, and exempts its start", "[step-rules]") {
    const CostMap map = mapOf(levelFrom({"....."}));
    CHECK(costOn(map.with({.blocked = {{0, 0}}, .stops = {{0, 0}, {4, 0}}}), {0, 0}, {4, 0}) == 4);
    CHECK(PathFinder().find(map.with({.stops = {{2, 0}}}), {{0, 0}, {4, 0}}).outcome ==
          Outcome::CutOff);
    CHECK(PathFinder().find(map.with({.blocked = {{4, 0}}}), {{0, 0}, {4, 0}}).outcome ==
          Outcome::GoalBlocked);
    CHECK(costOn(map.with({.extra = {{{1, 0}, 5}, {{1, 0}, 10}}}), {0, 0}, {4, 0}) == 5.5);
    const CostMap priced = map.with({.price = [](Cell cell) {
        return cell.x < 4 ? std::optional(10 * cell.x) : std::nullopt;
    }});
    CHECK(costOn(priced, {0, 0}, {3, 0}) == 9);
    CHECK_FALSE(costOn(priced, {0, 0}, {4, 0}));
    CHECK(costOn(priced, {4, 0}, {3, 0}) == 4);
    CHECK(costOn(map, {0, 0}, {4, 0}) == 4);
}

TEST_CASE("a unit goes beside a target, or into range of it", "[step-rules]") {
    Level level = levelFrom({".....", "..#..", "....."});
    level.barriers = {{{1, 1}, {2, 1}}};
    const CostMap map = mapOf(level);
    CHECK(cellsBeside(map, {2, 1}) == std::vector<Cell>{{2, 0}, {3, 0}, {3, 1}, {2, 2}, {3, 2}});
    CHECK(cellsInRange(map, {2, 1}, 1) == std::vector<Cell>{{2, 0}, {1, 1}, {3, 1}, {2, 2}});
    PathFinder finder;
    finder.beginNearest(map, {0, 0}, cellsBeside(map, {2, 1}));
    CHECK(finder.finish().cells.back() == Cell{2, 0});
    finder.beginNearest(map, {0, 0}, std::array<Cell, 1>{{{2, 1}}});
    CHECK(finder.finish().outcome == Outcome::GoalBlocked);

    level = levelFrom({"......", "......"});
    level.profiles = {{.name = "unit", .size = 2}};
    CHECK(cellsBeside(mapOf(level, "unit"), {3, 1}) == std::vector<Cell>{{1, 0}, {4, 0}});
}

TEST_CASE("a straight line is walkable only one way across a ledge", "[step-rules]") {
    Level level = levelFrom({"....", "..#."});
    level.barriers = {{{0, 0}, {1, 0}, Barrier::Kind::Ledge}};
    const CostMap map = mapOf(level);
    CHECK(straightLineCost(map, {0.5, 0.5}, {3.5, 0.5}).value() == Approx(3));
    CHECK_FALSE(straightLineCost(map, {3.5, 0.5}, {0.5, 0.5}));
    CHECK_FALSE(straightLineCost(map, {0.5, 1.5}, {3.5, 1.5}));
    CHECK_FALSE(straightLineCost(map.with({.blocked = {{2, 0}}}), {0.5, 0.5}, {3.5, 0.5}));
    CHECK_FALSE(straightLineCost(map, {0.5, 0.5}, {NAN, 1e300}));
}

TEST_CASE("files of format 2 open whole, and only step rules make a file one", "[step-rules]") {
    const std::string text =
        valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version2.wslevel"));
    Level level = valueOf(parseLevel(text));
    CHECK(level.profiles.at(0) == Profile{.name = "ogre",
                                          .size = 2,
                                          .maxClimb = 1,
                                          .maxDrop = 3,
                                          .climbCost = 0.5,
                                          .keys = {"brass"}});
    CHECK(*level.objects.at(0).as<Door>() ==
          Door{.width = 2, .openCost = 3, .key = "brass", .shutsAgain = true});
    CHECK(valueOf(levelText(level)) == text);
    const Navigation baked =
        valueOf(Navigation::open(WAYSMITH_SOURCE_DIR "/tests/data/version2.wsnav"));
    CHECK(costOn(valueOf(baked.costMap("ogre")), {0, 0}, {4, 0}) == 7.5);
    CHECK_FALSE(costOn(valueOf(baked.costMap()), {0, 0}, {4, 0}));
    CHECK(valueOf(gridJson(level)) ==
          valueOf(readTextFile(WAYSMITH_SOURCE_DIR "/tests/data/version2-grid.json")));

    CHECK_THAT(
        errorOf(parseLevel(std::string(text).replace(text.find("\"size\": 2"), 9, "\"size\": 9"))),
        has("\"size\" must be from 1 to 8, not 9"));
    level.profiles.clear();
    level.objects.clear();
    CHECK_THAT(valueOf(levelText(level)), has("\"waysmith\": 1"));
}

} // namespace waysmith::test
