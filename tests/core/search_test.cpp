#include "search/open_list.hpp"
#include "support/catch.hpp"
#include "support/levels.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/search/path_finder.hpp>

#include <cmath>
#include <numbers>
#include <set>

namespace waysmith::test {
namespace {

constexpr double root2 = std::numbers::sqrt2;

TEST_CASE("ground cheaper than plain does not fool the heuristic", "[search]") {
    const Level level = levelFrom({"........", //
                                   "........", //
                                   "========"});
    CHECK(pathOn(level, {0, 0}, {7, 0}).cost == Approx(6.449747));
}

TEST_CASE("the cost belongs to the cell entered", "[search]") {
    CHECK(pathOn(levelFrom({".~"}), {0, 0}, {1, 0}).cost == 6);
    CHECK(pathOn(levelFrom({".~"}), {1, 0}, {0, 0}).cost == 1);
}

TEST_CASE("24 straight steps beat 17 diagonals", "[search]") {
    // A diagonal of walls but for one line of cells, and a corridor that a link joins to the goal.
    Level level = valueOf(Level::create({24, 18, Layout::Square, Diagonals::Always}));
    for (const Cell cell : cellsOf(level.grid)) {
        if (cell.x != cell.y && cell.y != 0) level.cells.set(cell, wall);
    }
    CHECK(pathOn(level, {0, 0}, {17, 17}).cost == Approx(17 * root2).epsilon(1e-10));
    level.links = {{{23, 0}, {17, 17}, 1}};
    CHECK(pathOn(level, {0, 0}, {17, 17}).cost == 24);
}

TEST_CASE("each diagonal rule treats corners and squeezes in its own way", "[search]") {
    const auto [rule, corner, squeeze] =
        GENERATE(table<Diagonals, double, double>({{Diagonals::NoCorners, 2.0, 0.0},
                                                   {Diagonals::OneCorner, root2, 0.0},
                                                   {Diagonals::Always, root2, root2},
                                                   {Diagonals::Never, 2.0, 0.0}}));
    CHECK(pathOn(levelFrom({".#", ".."}, {.diagonals = rule}), {0, 0}, {1, 1}).cost ==
          Approx(corner));
    const Path squeezed = pathOn(levelFrom({".#", "#."}, {.diagonals = rule}), {0, 0}, {1, 1});
    CHECK(squeezed.found() == (squeeze > 0));
    CHECK(squeezed.cost == Approx(squeeze));
}

TEST_CASE("a straight path takes no needless diagonals", "[search]") {
    CHECK(pathOn(levelFrom({".....", "....."}), {0, 0}, {4, 0}).cells ==
          std::vector<Cell>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}});
}

TEST_CASE("on open ground A* expands only the path", "[search]") {
    for (const Grid& kind : gridKinds) {
        const Path path = pathOn(valueOf(Level::create(sized(kind, 300, 200))), {3, 190}, {280, 7});
        CHECK(path.expanded == path.cells.size());
    }
}

TEST_CASE("the reason for no path is known without a search", "[search]") {
    const Level level = levelFrom({"..#.", //
                                   " .##"});
    const auto outcome = [&](Cell start, Cell goal) {
        const Path path = pathOn(level, start, goal);
        CHECK((path.expanded == 0 && path.cells.empty()));
        return path.outcome;
    };
    CHECK(outcome({0, 0}, {3, 0}) == Outcome::SeparateRegions);
    CHECK(outcome({2, 0}, {0, 0}) == Outcome::StartBlocked);
    CHECK(outcome({0, 0}, {2, 0}) == Outcome::GoalBlocked);
    CHECK(outcome({-1, 0}, {0, 0}) == Outcome::StartOutside);
    CHECK(outcome({0, 0}, {0, 1}) == Outcome::GoalOutside);
    CHECK(pathOn(level, {1, 1}, {1, 1}).cells == std::vector<Cell>{{1, 1}});
}

TEST_CASE("a link is one step at exactly its own cost, and may be one-way", "[search]") {
    Level level = levelFrom({"~#~"});
    level.links = {{{0, 0}, {2, 0}, 1e-8, true}};
    CHECK(pathOn(level, {0, 0}, {2, 0}).cost == 1e-8);
    CHECK(pathOn(level, {2, 0}, {0, 0}).outcome == Outcome::Exhausted);
}

TEST_CASE("the dearest terrain on the widest map does not overflow", "[search]") {
    Level level = valueOf(Level::create({maxGridSide, 3}));
    level.terrains[0].penalty = maxPenalty;
    CHECK(pathOn(level, {0, 0}, {maxGridSide - 1, 2}).cost ==
          Approx(1001 * (maxGridSide - 3 + 2 * root2)).epsilon(1e-10));
}

TEST_CASE("A* and Dijkstra match a plain Dijkstra on all eight grid kinds", "[search]") {
    const Grid kind = GENERATE(from_range(gridKinds));
    Dice dice(11 + static_cast<int>(kind.layout) * 4 + static_cast<int>(kind.diagonals));
    PathFinder finder; // One for all maps, so that state left over from any search would show.
    int found = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Level level =
            randomLevel(dice, sized(kind, dice.between(1, 90), dice.between(1, 90)));
        const char* profile = dice.chance(50) ? "default" : "scout";
        const CostMap map = valueOf(CostMap::build(level, profile));
        const ReferenceSearch reference(level, profile);
        const Cell start = dice.cellIn(level.grid);
        const std::vector<double> costs = reference.costsFrom(start);
        for (int query = 0; query < 16; ++query) {
            const Cell goal = dice.cellIn(level.grid);
            const double expected = costs[goal.y * level.grid.width + goal.x];
            const Path& path = finder.find(
                map, {start, goal, query % 2 == 0 ? Algorithm::AStar : Algorithm::Dijkstra});
            CAPTURE(kindName(kind), trial, start, goal);
            REQUIRE(path.found() == std::isfinite(expected));
            if (!path.found()) continue;
            ++found;
            REQUIRE((path.cells.front() == start && path.cells.back() == goal));
            REQUIRE(path.cost == Approx(expected).epsilon(1e-7));
            REQUIRE(reference.costAlong(path.cells) == Approx(path.cost).epsilon(1e-9));
        }
    }
    CHECK(found > 80);
}

TEST_CASE("a search that is repeated, stepped or watched is the same search", "[search]") {
    Dice dice(12);
    PathFinder finder;
    for (int trial = 0; trial < 80; ++trial) {
        const Level level = randomLevel(dice, sized(gridKinds[trial % 8], 50, 40));
        const CostMap map = valueOf(CostMap::build(level));
        const Query query{dice.cellIn(level.grid), dice.cellIn(level.grid), Algorithm::AStar};
        const Path whole = finder.find(map, query);
        REQUIRE(finder.find(map, query).cells == whole.cells);

        EventLog log;
        std::size_t steps = 0;
        finder.begin(map, query, &log);
        while (finder.path().outcome == Outcome::Searching)
            steps = finder.step().expanded;
        REQUIRE(finder.path().cells == whole.cells);
        REQUIRE(steps == whole.expanded);

        // With a consistent heuristic, f never falls and no cell is expanded twice.
        std::erase_if(log.events, [](auto& e) { return e.kind != SearchEvent::Kind::Expanded; });
        std::set<std::pair<int, int>> expanded;
        for (const SearchEvent& event : log.events)
            expanded.emplace(event.cell.x, event.cell.y);
        REQUIRE(expanded.size() == whole.expanded);
        REQUIRE(std::ranges::adjacent_find(log.events, [](auto& a, auto& b) {
                    return b.g + b.h < a.g + a.h - 1e-6;
                }) == log.events.end());
    }
}

TEST_CASE("the observer and the finder tell what each step did", "[search]") {
    using Kind = SearchEvent::Kind;
    PathFinder finder;
    EventLog log;
    finder.begin(valueOf(CostMap::build(levelFrom({".,."}))), {{0, 0}, {2, 0}}, &log);
    CHECK_FALSE(finder.visit({1, 0}));
    finder.step();
    const Visit middle = finder.visit({1, 0}).value_or(Visit{true});
    CHECK((!middle.closed && middle.parent == Cell{0, 0} && middle.g == 2 && middle.h == 1));
    CHECK(finder.run(99).cost == 3);

    std::vector<std::pair<Kind, int>> seen;
    seen.reserve(log.events.size());
    for (const SearchEvent& event : log.events)
        seen.emplace_back(event.kind, event.cell.x);
    CHECK(seen == decltype(seen){{Kind::Opened, 0},
                                 {Kind::Expanded, 0},
                                 {Kind::Opened, 1},
                                 {Kind::Expanded, 1},
                                 {Kind::Opened, 2},
                                 {Kind::Rejected, 0},
                                 {Kind::Expanded, 2}});
    finder.cancel();
    CHECK_FALSE(finder.visit({1, 0}));
    CHECK(finder.step().outcome == Outcome::NotStarted);
}

TEST_CASE("a short search touches little scratch memory on a large map", "[search]") {
    PathFinder finder;
    finder.find(valueOf(CostMap::build(valueOf(Level::create({2048, 2048})))), {{5, 5}, {90, 60}});
    CHECK(finder.path().found());
    CHECK(finder.scratchBytes() < 1'000'000);
}

TEST_CASE("the open list pops in the order of a sorted set", "[search]") {
    Dice dice(13);
    OpenList open;
    for (const int spread : {1, 3000, 1'000'000, 70'000'000, 2'000'000'000}) {
        open.clear();
        std::set<std::pair<Cost, int>> expected;
        Cost latest = 1'000'000'000'000;
        for (int turn = 1; turn < 20'000; ++turn) {
            if (expected.empty() || dice.chance(55)) {
                const Cost f = latest + dice.between(0, spread) / (dice.chance(5) ? -9 : 1);
                open.push(f, turn);
                expected.emplace(f, -turn);
                continue;
            }
            NodeId node = 0;
            if (!open.pop(node) || static_cast<int>(node) != -expected.begin()->second) {
                FAIL("wrong entry at turn " << turn << " with a spread of " << spread);
            }
            latest = expected.extract(expected.begin()).value().first;
        }
        std::size_t left = 0;
        for (NodeId node = 0; open.pop(node);)
            ++left;
        CHECK(left == expected.size());
    }
}

} // namespace
} // namespace waysmith::test
