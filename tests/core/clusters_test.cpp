#include "search/clusters.hpp"
#include "support/cost_map_updater.hpp"
#include "support/searching.hpp"

#include <waysmith/tools/authoring/painting.hpp>

#include <thread>

namespace waysmith::test {
namespace {

std::vector<Cluster> everyCluster(const CostMap& map) {
    const auto& clusters = fieldOf(map).derived<Clusters>();
    BestFirst scratch;
    std::vector<Cluster> all;
    all.reserve(clusters.tiles().count());
    for (std::size_t tile = 0; tile < clusters.tiles().count(); ++tile)
        all.push_back(clusters.at(fieldOf(map), tile, scratch));
    return all;
}

} // namespace

TEST_CASE("after random edits, the clusters equal a fresh build", "[clusters]") {
    Dice dice(51);
    for (const Grid& kind : gridKinds) {
        const Grid grid = sized(kind, 81, 70);
        Level level = roomyLevel(dice, grid);
        CostMapUpdater updater;
        std::optional<CostMap> held;
        for (int round = 0; round < 16; ++round) {
            const Cell cell = dice.cellIn(grid);
            paint(level.cells,
                  strokeShape(grid, cell, cell + Cell{dice.between(-9, 9), dice.between(-9, 9)}, 1),
                  static_cast<TerrainId>(dice.between(0, 6)));
            if (dice.chance(30)) addRandomBarriers(dice, level, 40);
            if (dice.chance(30))
                level.links.push_back({cell, dice.cellIn(grid), 2, dice.chance(50)});
            if (dice.chance(15)) level.links.clear();
            if (dice.chance(15))
                level.terrains[static_cast<int>(grass)].penalty = dice.between(-9, 30);
            const CostMap updated = updater.update(level, {});
            const CostMap fresh = mapOf(level);
            REQUIRE((everyCluster(updated) == everyCluster(fresh)));
            const Query query{openCellIn(dice, fresh), openCellIn(dice, fresh),
                              Algorithm::Hierarchical};
            REQUIRE(PathFinder().find(updated, query).cells ==
                    PathFinder().find(fresh, query).cells);
            held = dice.chance(30) ? std::optional(updated) : std::nullopt;
        }
    }
}

TEST_CASE("an edit drops only the clusters that it touched", "[clusters]") {
    Level level = valueOf(Level::create({128, 128}));
    CostMapUpdater updater;
    everyCluster(updater.update(level, {}));
    const auto [cell, expected] =
        GENERATE(table<Cell, int>({{{40, 40}, 1}, {{47, 40}, 2}, {{47, 47}, 4}}));
    level.cells.set(cell, swamp);
    const CostMap map = updater.update(level, {});
    int dropped = 0;
    for (std::size_t tile = 0; tile < 64; ++tile)
        dropped += static_cast<int>(!fieldOf(map).derived<Clusters>().isMade(tile));
    CHECK(dropped == expected);
}

TEST_CASE("hierarchical paths over painted terrain are near the cheapest, on any grid",
          "[clusters]") {
    Dice dice(52);
    PathFinder finder;
    double excess = 0;
    int count = 0;
    for (int trial = 0; trial < 24; ++trial) {
        const CostMap map = mapOf(roomyLevel(dice, sized(gridKinds[trial % 8], 130, 90)));
        for (int queries = 0; queries < 10; ++queries) {
            const Query exact{openCellIn(dice, map), openCellIn(dice, map)};
            const double best = finder.find(map, exact).cost;
            if (best == 0) continue;
            excess +=
                finder.find(map, {exact.start, exact.goal, Algorithm::Hierarchical}).cost / best -
                1;
            REQUIRE(finder.path().found());
            ++count;
        }
    }
    CHECK(excess / count < 0.03);
}

TEST_CASE("threads share a map while its clusters and bit maps are being made",
          "[clusters][threads]") {
    Dice dice(53);
    const Level level = roomyLevel(dice, {200, 200}, wall);
    const Query query{{0, 0}, {199, 199}, GENERATE(Algorithm::Hierarchical, Algorithm::JumpPoints)};
    const CostMap shared = mapOf(level);
    std::array<Path, 4> paths;
    std::vector<std::thread> threads;
    threads.reserve(paths.size());
    for (Path& path : paths)
        threads.emplace_back([&, own = &path] { *own = PathFinder().find(shared, query); });
    std::ranges::for_each(threads, &std::thread::join);
    REQUIRE(paths[0].found());
    for (const Path& path : paths)
        CHECK(path.cells == PathFinder().find(mapOf(level), query).cells);
}

} // namespace waysmith::test
