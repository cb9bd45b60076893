#include "support/searching.hpp"

#include <waysmith/tools/explain/no_path.hpp>
#include <waysmith/tools/explain/route_reasons.hpp>

namespace waysmith::test {
namespace {

/// Makes the cells plain and takes the barriers away.
Level cleared(Level level, const Breach& breach) {
    for (const Cell cell : breach.cells)
        level.cells.set(cell, plain);
    std::erase_if(level.barriers, [&](const Barrier& barrier) {
        return std::ranges::count(breach.barriers, barrier) > 0;
    });
    return level;
}

/// Tries every way to clear at most `most` cells from the `first` on.
bool canOpen(const Level& level, const Query& query, std::size_t most, int first = 0) {
    if (PathFinder().find(mapOf(level), query).found()) return true;
    const std::vector<Cell> cells = cellsOf(level.grid);
    for (int index = first; most > 0 && index < std::ssize(cells); ++index) {
        if (level.cells.at(cells[index]) != wall) continue;
        if (canOpen(cleared(level, {{cells[index]}}), query, most - 1, index + 1)) return true;
    }
    return false;
}

} // namespace

TEST_CASE("a path's cost is shared out by terrain and links", "[explain]") {
    Level level = levelFrom({".~==#."});
    level.links = {{{3, 0}, {5, 0}, 2.5}};
    const auto shares = costByTerrain(level, mapOf(level), pathOn(level, {0, 0}, {5, 0}).cells);
    REQUIRE(shares.size() == 3);
    CHECK((shares[0].terrain == swamp && shares[0].steps == 1 && shares[0].cost == 6));
    CHECK((!shares[1].terrain && shares[1].cost == 2.5));
    CHECK((shares[2].terrain == road && shares[2].steps == 2 && shares[2].cost == 1));
}

TEST_CASE("the path through a cell is the cheapest one that passes it", "[explain]") {
    const CostMap map = mapOf(levelFrom({".~.", ".#.", "..."}));
    PathFinder finder;
    const Path through = pathVia(finder, map, {{0, 0}, {2, 0}}, {1, 0}, alwaysGoOn);
    CHECK(through.cost == 7);
    CHECK(through.cells == std::vector<Cell>{{0, 0}, {1, 0}, {2, 0}});
    CHECK(pathVia(finder, map, {{0, 0}, {2, 0}}, {1, 1}, alwaysGoOn).outcome ==
          Outcome::GoalBlocked);
}

TEST_CASE("each kind of no path has its own reason", "[explain]") {
    Level level = levelFrom({"...#...", "...~...", "...#..."});
    level.profiles = {{"unit"}};
    const auto reason = [&] {
        return obstacleOf(mapOf(level, "unit"), {{1, 1}, {5, 1}}, level.links, "unit", alwaysGoOn);
    };
    SECTION("an agent two cells wide, and a gap of one") {
        level.profiles[0].radius = 1;
        CHECK(reason() == Hindrance::TooNarrow);
    }
    SECTION("a barred terrain") {
        level.profiles[0].overrides[swamp].blocked = true;
        CHECK(reason() == Hindrance::Barred);
    }
    SECTION("a wall, then another profile's link, then a blocked end") {
        level.cells.set({3, 1}, wall);
        CHECK(reason() == Hindrance::SealedOff);
        level.links = {{{0, 0}, {6, 0}, 1, false, {"default"}}};
        CHECK(reason() == Hindrance::Barred);
        level.cells.set({5, 1}, wall);
        CHECK(reason() == Hindrance::BlockedEnd);
    }
    SECTION("a ledge") {
        level.barriers = {{{3, 1}, {2, 1}, Barrier::Kind::Ledge}};
        CHECK(reason() == Hindrance::OneWay);
    }
}

TEST_CASE("no fewer cells than the breach would open a path", "[explain]") {
    Dice dice(91);
    int breaches = 0;
    for (int trial = 0; trial < 120; ++trial) {
        Level level = valueOf(Level::create(sized(gridKinds[trial % 8], 6, 4)));
        for (const Cell cell : cellsOf(level.grid))
            level.cells.set(cell, dice.chance(50) ? wall : plain);
        if (dice.chance(30)) level.links = {{dice.cellIn(level.grid), dice.cellIn(level.grid)}};
        const Query query{{0, dice.between(0, 3)}, {5, dice.between(0, 3)}};
        const Breach breach = smallestBreach(level, {}, mapOf(level), query, alwaysGoOn);
        if (breach.cells.empty() || breach.cells.size() > 4) continue;
        REQUIRE_FALSE(canOpen(level, query, breach.cells.size() - 1));
        ++breaches;
    }
    CHECK(breaches > 50);
}

TEST_CASE("a big unit's breach widens a ford sooner than cut a new one", "[explain]") {
    Level level = valueOf(Level::create({24, 18, Layout::OddR}));
    forEachCell({11, 0, 14, 18}, [&](Cell cell) {
        if (cell.y != 8) level.cells.set(cell, water);
    });
    level.profiles = {{.name = "big", .radius = 1}};
    const Query query{{3, 4}, {20, 2}};
    const Breach breach =
        smallestBreach(level, level.profiles[0], mapOf(level, "big"), query, alwaysGoOn);
    CHECK(breach.cells.size() == 6);
    CHECK(PathFinder().find(mapOf(cleared(level, breach), "big"), query).found());
}

TEST_CASE("clearing the breach opens a path, with barriers and a radius too", "[explain]") {
    Dice dice(92);
    int opened = 0;
    for (int trial = 0; trial < 240; ++trial) {
        Level level = randomLevel(dice, sized(gridKinds[trial % 8], 22, 22));
        if (trial % 3 == 0) {
            level.profiles[0].radius = dice.between(6, 20) / 10.0;
            for (const Cell cell : cellsOf(level.grid)) {
                if (level.cells.at(cell) == TerrainId::Outside) level.cells.set(cell, wall);
            }
        }
        const Query query{dice.cellIn(level.grid), dice.cellIn(level.grid)};
        const Breach breach =
            smallestBreach(level, level.profiles[0], mapOf(level, "scout"), query, alwaysGoOn);
        if (breach.route.empty()) continue;
        CAPTURE(trial);
        REQUIRE(PathFinder().find(mapOf(cleared(level, breach), "scout"), query).found());
        opened += static_cast<int>(!breach.cells.empty() || !breach.barriers.empty());
    }
    CHECK(opened > 100);
}

} // namespace waysmith::test
