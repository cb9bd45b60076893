#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <waysmith/search/smoothing.hpp>

#include <cmath>

namespace waysmith::test {

TEST_CASE("no stage of smoothing enters a wall or costs more than the raw path", "[smoothing]") {
    Dice dice(71);
    int curved = 0;
    for (int trial = 0; trial < 480; ++trial) {
        const Grid grid = sized(gridKinds[trial % 8], 30, 30);
        const Level level = trial % 16 < 8 ? randomLevel(dice, grid) : roomyLevel(dice, grid);
        const CostMap map = mapOf(level);
        const Path path =
            PathFinder().find(map, {openCellIn(dice, map), openCellIn(dice, map),
                                    trial % 3 == 0 ? Algorithm::Greedy : Algorithm::Auto});
        if (!path.found()) continue;
        const ReferenceSearch reference(level, defaultProfile);
        std::vector<SmoothPath> stages;
        for (const Smoothing stage :
             {Smoothing::None, Smoothing::Corners, Smoothing::Pulled, Smoothing::Spline}) {
            CAPTURE(trial, kindName(grid), stage);
            const SmoothPath& smoothed = stages.emplace_back(smooth(map, path.cells, stage));
            REQUIRE(std::isfinite(smoothed.cost));
            REQUIRE(smoothed.cost == Approx(reference.costAlong(smoothed.points)).epsilon(0.02));
            REQUIRE(smoothed.cost <= stages[0].cost * (1 + 1e-9));
            REQUIRE(grid.cellAt(smoothed.points.front().at) == path.cells.front());
            REQUIRE(grid.cellAt(smoothed.points.back().at) == path.cells.back());
        }
        REQUIRE(stages[0].points.size() == path.cells.size());
        REQUIRE(stages[1].cost == Approx(stages[0].cost));
        curved += static_cast<int>(stages[3].points.size() > stages[2].points.size());
    }
    CHECK(curved > 100);
}

TEST_CASE("pulling makes one line of open ground, but keeps out of a swamp", "[smoothing]") {
    const auto pulled = [](const Level& level, Cell goal) {
        return smooth(mapOf(level), pathOn(level, {0, 0}, goal).cells, Smoothing::Pulled);
    };
    CHECK(pulled(valueOf(Level::create({9, 9})), {8, 3}).points.size() == 2);
    const SmoothPath round = pulled(levelFrom({"...~~~...", "...~~~...", "........."}), {8, 0});
    CHECK(round.points.size() > 2);
    CHECK(round.cost < 9.66);
}

} // namespace waysmith::test
