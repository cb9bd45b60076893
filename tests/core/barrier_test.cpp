// Thin walls, ledges, links for chosen profiles, and the room that a radius needs.
#include "support/cost_map_updater.hpp"
#include "support/searching.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::test {

TEST_CASE("a line of thin walls seals under every diagonal rule, and a ledge leads one way",
          "[barriers]") {
    Level level =
        levelFrom({"..", ".."}, {.diagonals = static_cast<Diagonals>(GENERATE(range(0, 4)))});
    level.barriers = {{{0, 0}, {1, 0}}, {{1, 1}, {0, 1}}};
    CHECK(pathOn(level, {0, 0}, {1, 1}).outcome == Outcome::SeparateRegions);
    level.barriers[1].kind = Barrier::Kind::Ledge;
    CHECK(pathOn(level, {0, 1}, {1, 1}).outcome == Outcome::Exhausted);
    CHECK(pathOn(level, {1, 1}, {0, 1}).cost == 1);
}

TEST_CASE("a link serves only its own profiles, and follows them when they change", "[barriers]") {
    Level level = levelFrom({".#."});
    level.profiles = {{"climber"}};
    level.links = {{{0, 0}, {2, 0}, 3, false, {"climber"}}};
    level.searches = {{"up", "climber"}};
    CHECK_FALSE(pathOn(level, {0, 0}, {2, 0}).found());
    renameProfile(level, 0, "ape");
    CHECK(PathFinder().find(mapOf(level, "ape"), {{0, 0}, {2, 0}}).cost == 3);
    removeProfile(level, 0);
    CHECK(level.links.empty());
    CHECK_FALSE(level.fault());
}

TEST_CASE("a wide unit takes the wide gap", "[barriers]") {
    Level level =
        levelFrom({"...#...", ".......", "...#...", "...#...", ".......", ".......", "......."});
    level.profiles = {{.name = "ogre", .radius = 1}};
    PathFinder finder;
    CHECK(pathOn(level, {1, 1}, {5, 1}).cost == 4);
    CHECK(finder.find(mapOf(level, "ogre"), {{1, 1}, {5, 1}}).cost == 12);
    CHECK(finder.find(mapOf(level, "ogre"), {{1, 1}, {3, 1}}).outcome == Outcome::GoalTooNarrow);
}

TEST_CASE("clearance is the distance to the nearest obstacle", "[barriers]") {
    Dice dice(41);
    for (int trial = 0; trial < 24; ++trial) {
        Level level = roomyLevel(dice, sized(gridKinds[trial % 8], 22, 19));
        addRandomBarriers(dice, level, 6);
        const double reach = dice.between(6, 70) / 10.0;
        const CellRect area{dice.between(0, 5), dice.between(0, 5), 22, 17};
        const std::vector<float> fast = Clearance(level, {}, reach).in(area);
        for (int sample = 0; sample < 25; ++sample) {
            const Cell cell{dice.between(area.left, 21), dice.between(area.top, 16)};
            const Point centre = level.grid.centre(cell);
            double nearest = reach;
            for (const Cell shifted : cellsOf(sized({}, 26, 23))) {
                const Terrain* terrain = level.terrainAt(shifted - Cell{2, 2});
                if (terrain == nullptr || terrain->blocksMovement)
                    nearest =
                        std::min(nearest, distanceToCell(level.grid, centre, shifted - Cell{2, 2}));
            }
            for (const Barrier& barrier : level.barriers) {
                if (barrier.kind == Barrier::Kind::Wall)
                    nearest = std::min(
                        nearest, distanceToEdge(level.grid, centre, barrier.from, barrier.to));
            }
            REQUIRE(fast[(cell.y - area.top) * area.width() + cell.x - area.left] ==
                    Approx(nearest).margin(1e-5));
        }
    }
}

TEST_CASE("with barriers and a radius, an updated map still equals a fresh one", "[barriers]") {
    Dice dice(42);
    for (const Grid& kind : gridKinds) {
        Level level = roomyLevel(dice, sized(kind, 135, 70));
        level.profiles = {{"ogre"}};
        CostMapUpdater updater;
        for (int round = 0; round < 14; ++round) {
            if (round % 5 == 1) level.profiles[0].radius = dice.between(0, 35) / 10.0;
            if (dice.chance(30)) level.barriers.resize(level.barriers.size() / 2);
            addRandomBarriers(dice, level, dice.between(0, 30));
            level.cells.set({dice.between(60, 68), dice.between(60, 68)},
                            dice.chance(70) ? wall : plain);
            const CostMap updated = updater.update(level, level.profiles[0]);
            const CostMap fresh = mapOf(level, "ogre");
            REQUIRE(
                std::ranges::equal(fieldOf(updated).view().factors, fieldOf(fresh).view().factors));
            REQUIRE(std::ranges::equal(fieldOf(updated).view().moves, fieldOf(fresh).view().moves));
            REQUIRE(haveSameRegions(updated, fresh));
        }
    }
}

TEST_CASE("the samples of format version 1 with barriers open whole", "[barriers]") {
    const std::string sample = WAYSMITH_SOURCE_DIR "/tests/data/version1-barriers";
    const Level level = valueOf(loadLevel(sample + ".wslevel"));
    CHECK(valueOf(levelText(level)) == valueOf(readTextFile(sample + ".wslevel")));
    CHECK(level.profiles.at(0).radius == 0.75);
    CHECK(level.barriers.at(1).kind == Barrier::Kind::Ledge);
    CHECK(level.searches.at(0).query.tieBreak == TieBreak::Oldest);

    const Navigation baked = valueOf(Navigation::open(sample + ".wsnav"));
    PathFinder finder;
    CHECK(finder.find(valueOf(baked.costMap()), {{1, 3}, {0, 3}}).cost == 2);
    CHECK(finder.find(valueOf(baked.costMap("ogre")), {{1, 1}, {4, 1}}).cost == 2);
    CHECK(finder.find(valueOf(baked.costMap("ogre")), {{1, 1}, {0, 0}}).outcome ==
          Outcome::GoalTooNarrow);
}

TEST_CASE("barriers, radii, link profiles and searches are saved and checked", "[barriers]") {
    Level level = levelFrom({"...", "..."});
    level.profiles = {{.name = "ogre", .radius = 1.5}};
    level.links = {{{0, 0}, {2, 1}, 2, true, {"default", "ogre"}}};
    level.barriers = {{{0, 0}, {1, 0}}, {{1, 0}, {1, 1}, Barrier::Kind::Ledge}};
    level.searches = {{"odd",
                       "ogre",
                       {{0, 1},
                        {2, 0},
                        Algorithm::Weighted,
                        Heuristic::Hex,
                        TieBreak::NearestGoal,
                        2.5,
                        99,
                        true}},
                      {"theirs", "default", {}, "studio-search"}};
    const std::string text = valueOf(levelText(level));
    CHECK(valueOf(parseLevel(text)) == level);

    const auto [good, bad, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"\"radius\": 1.5", "\"radius\": 99", "a radius from 0 to 16"},
        {"\"default\", \"ogre\"", "\"troll\"", "a link names the profile \"troll\""},
        {"[1, 1], \"kind\"", "[2, 1], \"kind\"", "1,0 and 2,1 do not"},
        {"\"default\", \"ogre\"", "", "is empty; name some"},
        {"\"ledge\"", "\"cliff\"", "wall or ledge"},
        {"\"hex\"", "\"psychic\"", "\"psychic\" is none of auto, octile"},
        {"\"weight\": 2.5", "\"weight\": 0", "a weight from 1 to 100"},
        {"\"limit\": 99", "\"limit\": -1", "a limit from 0"},
        {"\"theirs\"", "\"odd\"", "two saved searches are named"},
    }));
    const std::size_t at = text.find(good);
    const std::string line = std::to_string(std::count(text.data(), text.data() + at, '\n') + 1);
    CHECK_THAT(errorOf(parseLevel(std::string(text).replace(at, good.size(), bad), "a")),
               has("a:" + line + ": ") && has(cause));
}

} // namespace waysmith::test
