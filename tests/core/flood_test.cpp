#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <cmath>

namespace waysmith::test {

TEST_CASE("a flow field holds the cost to the nearest goal, and leads there", "[flood]") {
    Dice dice(61);
    PathFinder finder;
    for (int trial = 0; trial < 64; ++trial) {
        const Level level = randomLevel(dice, sized(gridKinds[trial % 8], 11, 9));
        const ReferenceSearch reference(level, "scout");
        std::vector<Cell> goals(dice.between(1, 3));
        std::ranges::generate(goals, [&] { return dice.cellIn(level.grid); });
        finder.beginFlow(mapOf(level, "scout"), goals);
        REQUIRE(finder.finish().outcome == Outcome::Flooded);
        const std::vector<double> costs = reference.costsTo(goals);
        for (const Cell cell : cellsOf(level.grid)) {
            const auto visit = finder.visit(cell);
            REQUIRE(visit.has_value() == std::isfinite(costs[cell.y * 11 + cell.x]));
            if (!visit || visit->parent == cell) continue;
            REQUIRE(visit->g == Approx(costs[cell.y * 11 + cell.x]));
            REQUIRE(visit->g == Approx(reference.costAlong(std::array{cell, visit->parent}) +
                                       finder.visit(visit->parent)->g));
        }
    }
}

TEST_CASE("a movement range is every cell within the budget", "[flood]") {
    Dice dice(62);
    PathFinder finder;
    for (int trial = 0; trial < 160; ++trial) {
        const Level level = randomLevel(dice, sized(gridKinds[trial % 8], 25, 20));
        const Cell start = dice.cellIn(level.grid);
        const double budget = dice.between(0, 15);
        const std::vector<double> costs = ReferenceSearch(level, defaultProfile).costsFrom(start);
        std::vector<Cell> expected = cellsOf(level.grid);
        std::erase_if(expected,
                      [&](Cell cell) { return costs[cell.y * 25 + cell.x] > budget + 1e-9; });
        finder.beginRange(mapOf(level), start, budget);
        finder.finish();
        REQUIRE(finder.closedCells() == expected);
    }
}

} // namespace waysmith::test
