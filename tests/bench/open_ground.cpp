#include "bench/open_ground.hpp"

#include "bench/painted_blobs.hpp"
#include "bench/timing.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/search/path_finder.hpp>

#include <sys/resource.h>

#include <cstdio>

namespace waysmith::bench {
namespace {

/// A wall of 60 cells for each 200 x 200.
Level withFewWalls(int side) {
    constexpr TerrainId wall{1};
    Level level = orThrow(Level::create({side, side}));
    Random random(7);
    for (int number = 0; number < side * side / 40'000; ++number) {
        const CellRect line = number % 2 == 0 ? CellRect{0, 0, 60, 1} : CellRect{0, 0, 1, 60};
        forEachCell(line.shiftedBy(randomCellOf(level.grid, random))
                        .clippedTo(level.grid.bounds().grown(-9)),
                    [&](Cell cell) { level.cells.set(cell, wall); });
    }
    return level;
}

bool crossesPaintedMap() {
    constexpr int side = 4096;
    auto world = orThrow(LiveNavigation::create(withBlobs(withFewWalls(side), Layout::Square)));
    ThreadExecutor threads;
    auto began = Stopwatch::now();
    world.buildSpeedUp(defaultProfile, {&threads});
    std::printf("\nPainted 4096 x 4096 with few walls: its speed-up takes %.1f s\n",
                microsecondsSince(began) / 1e6);
    const CostMap map = orThrow(world.costMap());
    const std::array<Query, 3> queries{{{{2, 2}, {side - 3, side - 3}},
                                        {{side - 5, 7}, {3, side - 9}},
                                        {{5, side / 2}, {side - 4, side / 2}}}};
    PathFinder finder;
    std::array<double, queries.size()> times{};
    std::array<double, queries.size()> costs{};
    times.fill(HUGE_VAL);
    for (std::size_t turn = 0; turn < 3 * queries.size(); ++turn) {
        const std::size_t index = turn % queries.size();
        began = Stopwatch::now();
        costs[index] = finder.find(map, queries[index]).cost;
        times[index] = std::min(times[index], microsecondsSince(began));
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const double megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
    double least = HUGE_VAL;
    for (std::size_t index = 0; index < queries.size(); ++index) {
        began = Stopwatch::now();
        if (std::abs(finder.find(map, {queries[index].start, queries[index].goal, Algorithm::AStar})
                         .cost -
                     costs[index]) > 1e-5)
            throw std::runtime_error("wrong cost across the painted map");
        const double plain = microsecondsSince(began);
        std::printf("  a path across: %.1f ms; by A*, %.0f ms\n", times[index] / 1e3, plain / 1e3);
        least = std::min(least, plain / times[index]);
    }
    const bool isMet = least >= 20 && megabytes <= 1000;
    std::printf("  at least %.0fx A* (target 20x); the process has used %.0f MB (1000)%s\n", least,
                megabytes, isMet ? "" : "  MISSED");
    return isMet;
}

/// One road cell makes the estimate so low that nearly every cell is expanded.
void crossesByTheta() {
    constexpr TerrainId road{2};
    Level level = orThrow(Level::create({2048, 2048}));
    level.cells.set({1000, 30}, road);
    const CostMap map = orThrow(CostMap::build(level));
    PathFinder finder;
    const auto began = Stopwatch::now();
    const std::size_t expanded =
        finder.find(map, {{2, 2}, {2045, 2030}, Algorithm::Theta}).expanded;
    std::printf("theta across 2048 x 2048 with one road cell: %.2f s, %zu expanded\n\n",
                microsecondsSince(began) / 1e6, expanded);
}

} // namespace

bool runOpenGround() {
    const bool isMet = crossesPaintedMap();
    crossesByTheta();
    return isMet;
}

} // namespace waysmith::bench
