#include "play/path_cache.hpp"
#include "play/path_queue.hpp"
#include "support/catch.hpp"
#include "support/cost_map_updater.hpp"
#include "support/levels.hpp"

using namespace waysmith;
using namespace waysmith::test;

TEST_CASE("the queue keeps to its budget and answers as a search alone would",
          "[path-queue][threads]") {
    Dice dice(3);
    const std::array maps{valueOf(CostMap::build(roomyLevel(dice, {80, 80})))};
    const std::size_t budget = GENERATE(1, 50, 5000);
    PathQueue queue;
    std::map<Ticket, Query> asked;
    for (std::uint32_t index = 0; index < 30; ++index) {
        asked[Ticket{index}] = {dice.cellIn(maps[0].grid()), dice.cellIn(maps[0].grid())};
        queue.submit(Ticket{index}, {0, asked[Ticket{index}]});
    }
    ThreadExecutor executor(2);
    PathFinder finder;
    while (queue.size() > 0) {
        for (const PathAnswer& answer :
             queue.run(maps, budget, budget > 50 ? &executor : nullptr)) {
            CHECK(answer.path.cells == finder.find(maps[0], asked.at(answer.ticket)).cells);
            asked.erase(answer.ticket);
        }
        REQUIRE(queue.expanded() <= budget);
    }
    CHECK(asked.empty());
}

TEST_CASE("the queue serves higher priorities first, and nothing that was cancelled",
          "[path-queue]") {
    const std::array maps{valueOf(CostMap::build(valueOf(Level::create({40, 40}))))};
    const Query query{{0, 0}, {39, 39}, Algorithm::Dijkstra};
    const bool byClock = GENERATE(false, true);
    PathQueue queue;
    for (std::uint32_t index = 0; index < 6; ++index)
        queue.submit(Ticket{index}, {0, query});
    CHECK(queue.run(maps, 100).empty());
    queue.submit(Ticket{6}, {0, query, 1});
    queue.submit(Ticket{7}, {0, query, 2});
    queue.cancel(Ticket{1});
    queue.cancel(Ticket{5});
    std::vector<std::uint32_t> order;
    while (queue.size() > 0) {
        for (const PathAnswer& answer :
             byClock ? queue.run(maps, std::chrono::microseconds(20)) : queue.run(maps, 100))
            order.push_back(static_cast<std::uint32_t>(answer.ticket));
    }
    REQUIRE(order.size() == 6);
    std::sort(order.begin() + 2, order.end());
    CHECK(order == std::vector<std::uint32_t>{7, 6, 0, 2, 3, 4});
}

TEST_CASE("a cached path costs what a fresh one does, whatever is edited", "[path-queue]") {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        const Grid grid = sized(gridKinds[seed % gridKinds.size()], 70, 24);
        Level level = seed < 8 ? randomLevel(dice, grid) : roomyLevel(dice, grid);
        CostMapUpdater updater;
        const CostMap map = updater.update(level, Profile{"default"});
        std::vector<Query> queries(12);
        for (Query& query : queries)
            query = {dice.cellIn(grid), dice.cellIn(grid), Algorithm::AStar};
        PathCache cache;
        PathFinder finder;
        for (int edit = 0; edit < 25; ++edit) {
            for (const Query& query : queries) {
                const Path& fresh = finder.find(map, query);
                if (const auto cached = cache.find(query.start, query.goal)) {
                    CAPTURE(seed, edit);
                    REQUIRE(fresh.found());
                    REQUIRE(cached->cost == Approx(fresh.cost).epsilon(1e-9));
                    ++hits;
                } else if (fresh.found()) {
                    cache.add(std::make_shared<Route>(map, fresh));
                }
            }
            const Cell cell = dice.cellIn(grid);
            level.cells.fillRow(cell, std::min(dice.between(1, 5), grid.width - cell.x),
                                static_cast<TerrainId>(dice.between(0, 3)));
            if (edit % 8 == 3) addRandomBarriers(dice, level, 2);
            if (edit % 8 == 5) level.barriers.clear();
            if (edit == 22) level.links.push_back({cell, dice.cellIn(grid)});
            cache.invalidate(map, updater.follow(level, Profile{"default"}));
        }
    }
    CHECK(hits > 2000);
}

TEST_CASE("an edit leaves the cached paths that it cannot change", "[path-queue]") {
    Level level = valueOf(Level::create({60, 60}));
    level.cells.set({50, 50}, wall);
    CostMapUpdater updater;
    const CostMap map = updater.update(level, Profile{});
    PathCache cache;
    cache.add(std::make_shared<Route>(map, PathFinder().find(map, {{2, 2}, {20, 2}})));
    const auto paint = [&](Cell cell, TerrainId terrain) {
        level.cells.set(cell, terrain);
        cache.invalidate(map, updater.follow(level, Profile{}));
        return cache.size();
    };
    CHECK(paint({10, 3}, wall) == 1);
    CHECK(paint({50, 50}, plain) == 1);
    CHECK(paint({10, 2}, grass) == 0);
}
