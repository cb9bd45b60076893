#include "host/algorithms.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"

#include <cmath>

namespace waysmith::test {
namespace {

std::unique_ptr<PathSearch> bidirectional() {
    return valueOf(Algorithms(loadPlugins(pluginFolders())).find("bidirectional")).makeSearch();
}

} // namespace

TEST_CASE("the plugin's bidirectional A* equals Dijkstra on every grid kind") {
    Dice dice(101);
    const auto search = bidirectional();
    int found = 0;
    for (int trial = 0; trial < 320; ++trial) {
        const Grid grid = sized(gridKinds[trial % 8], dice.between(1, 30), dice.between(1, 30));
        const Level level = trial % 16 < 8 ? randomLevel(dice, grid) : roomyLevel(dice, grid);
        const CostMap map = mapOf(level);
        const ReferenceSearch reference(level, defaultProfile);
        const Cell start = openCellIn(dice, map);
        const std::vector<double> costs = reference.costsFrom(start);
        for (int goals = 0; goals < 5; ++goals) {
            const Cell goal = openCellIn(dice, map);
            CAPTURE(trial, start, goal);
            const Path& path = search->find(map, {start, goal, Algorithm::AStar});
            const double best = costs[goal.y * grid.width + goal.x];
            REQUIRE(path.found() == std::isfinite(best));
            if (path.found())
                REQUIRE(reference.costAlong(path.cells) == Approx(best).epsilon(1e-6));
            found += static_cast<int>(path.found());
        }
    }
    CHECK(found > 800);
}

TEST_CASE("bidirectional A* reports both sweeps, and keeps the limit and the closest option") {
    const auto search = bidirectional();
    const CostMap map = mapOf(levelFrom({"......#."}));
    EventLog log;
    search->begin(map, {{0, 0}, {5, 0}, Algorithm::AStar}, &log);
    search->run(2);
    CHECK(log.events.back().sweep == Sweep::Backward);
    CHECK(log.events.back().cell == Cell{4, 0});
    CHECK(search->find(map, {.goal = {5, 0}, .algorithm = Algorithm::AStar, .maxExpansions = 3})
              .outcome == Outcome::LimitReached);
    const Path& closest =
        search->find(map, {.goal = {7, 0}, .algorithm = Algorithm::AStar, .orClosest = true});
    CHECK(closest.outcome == Outcome::Closest);
    CHECK(closest.cost == 5);
}

TEST_CASE(
    "a search plugin's exception or illegal path becomes a refusal, and its cost is checked") {
    const auto search =
        valueOf(Algorithms(loadPlugins({FAULTY_PLUGIN_DIR})).find("cheat")).makeSearch();
    const CostMap map = mapOf(levelFrom({".~."}));
    CHECK_THAT(search->find(map, {{0, 0}, {0, 0}}).refusal, has("nowhere to go"));
    CHECK_THAT(search->find(map, {{0, 0}, {2, 0}}).refusal, has("cannot be walked"));
    CHECK(search->find(map, {{0, 0}, {1, 0}}).cost == 6);
}

} // namespace waysmith::test
