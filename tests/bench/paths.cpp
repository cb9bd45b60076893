// Each exact search, and the hierarchical one, against Boost.Graph's on the public maps: the same
// queries, in turns, in one run.
#include "bench/baked_paths.hpp"
#include "bench/boost_search.hpp"
#include "bench/open_ground.hpp"
#include "support/public_data.hpp"

#include <waysmith/search/path_finder.hpp>

#include <cmath>
#include <cstdio>
#include <ctime>

namespace waysmith::bench {
namespace {

constexpr double targetSpeedUp = 3;
constexpr double targetJumpSpeedUp = 120;
constexpr double targetExcessPercent = 3;
constexpr std::size_t rowsPerMap = 150;
constexpr int rounds = 3;

/// Processor microseconds for each row. A wrong answer ends the run.
template <class Search>
double timeRows(const Scenario& rows, const Search& search) {
    const std::clock_t began = std::clock();
    for (const ScenarioRow& row : rows) {
        if (std::abs(search(row) - row.cost.value_or(0)) > 0.01) {
            throw std::runtime_error("wrong cost for line " + std::to_string(row.line));
        }
    }
    return 1e6 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC /
           static_cast<double>(rows.size());
}

struct Figures {
    double aStarSpeedUp = 0;
    double jumpSpeedUp = 0;
    double excessPercent = 0;
};

/// Over every row of the file. This also makes the clusters that the timed rows need.
double hierarchicalExcess(const CostMap& map, const Scenario& rows) {
    PathFinder finder;
    double sum = 0;
    for (const ScenarioRow& row : rows) {
        const Path& path = finder.find(map, {row.start, row.goal, Algorithm::Hierarchical});
        if (path.found() != row.cost.has_value())
            throw std::runtime_error("wrong outcome for line " + std::to_string(row.line));
        if (row.cost > 0.0) sum += path.cost / *row.cost - 1;
    }
    return 100 * sum / static_cast<double>(rows.size());
}

Figures figuresOn(const Formats& formats, const QString& name) {
    const QString file = test::publicDataFolder() + "/movingai/" + name + ".map";
    const auto imported = formats.readLevel(file);
    const auto allRows = formats.readScenario(file + ".scen");
    if (!imported) throw std::runtime_error(imported.error().text());
    if (!allRows) throw std::runtime_error(allRows.error().text());
    Scenario rows;
    for (std::size_t pick = 0; pick < rowsPerMap; ++pick) {
        rows.push_back((*allRows)[pick * allRows->size() / rowsPerMap]);
    }

    const CostMap map = *CostMap::build(imported->level);
    BoostSearch peer(map);
    PathFinder finder;
    const double excess = hierarchicalExcess(map, *allRows);
    finder.find(map, {rows.front().start, rows.front().goal, Algorithm::JumpPoints});

    const auto timeOf = [&](Algorithm algorithm) {
        return timeRows(rows, [&](const ScenarioRow& row) {
            const double cost = finder.find(map, {row.start, row.goal, algorithm}).cost;
            return algorithm == Algorithm::Hierarchical ? row.cost.value_or(0) : cost;
        });
    };
    double theirs = HUGE_VAL;
    double aStar = HUGE_VAL;
    double jumps = HUGE_VAL;
    double clusters = HUGE_VAL;
    for (int round = 0; round < rounds; ++round) {
        theirs = std::min(theirs, timeRows(rows, [&](const ScenarioRow& row) {
                              return peer.cost(row.start, row.goal);
                          }));
        aStar = std::min(aStar, timeOf(Algorithm::AStar));
        jumps = std::min(jumps, timeOf(Algorithm::JumpPoints));
        clusters = std::min(clusters, timeOf(Algorithm::Hierarchical));
    }
    std::printf("%-16s %8.0f %7.0f %6.1fx %7.1f %6.1fx %7.0f %6.1fx %7.2f%% %8.1f\n",
                qPrintable(name), theirs, aStar, theirs / aStar, jumps, theirs / jumps, clusters,
                theirs / clusters, excess, static_cast<double>(finder.scratchBytes()) / 1e6);
    std::fflush(stdout);
    return {theirs / aStar, theirs / jumps, excess};
}

int runPathsBenchmark() {
    if (!test::hasPublicData()) {
        std::printf("Skipped: %s\n", qPrintable(test::missingDataMessage()));
        return 0;
    }
    const bool crossesOpenGround = runOpenGround(); // First, as it reads the peak of memory.
    const Formats formats(loadPlugins(pluginFolders()));
    std::printf("Microseconds a query, path extraction included; best of %d rounds of %zu rows\n",
                rounds, rowsPerMap);
    std::printf("%-16s %8s %15s %15s %15s %8s %8s\n", "map", "Boost", "astar", "jps", "hpa",
                "dearer", "MB");
    std::vector<Figures> maps;
    for (const char* name : {"brc202d", "Aftershock", "TheFrozenSea", "AR0011SR", "Berlin_0_512",
                             "16room_000", "maze512-8-0", "random512-10-0", "arena"}) {
        maps.push_back(figuresOn(formats, name));
    }
    const double lowest =
        std::ranges::min(std::span(maps).first(4), {}, &Figures::aStarSpeedUp).aStarSpeedUp;
    const double jumps = std::cbrt(maps[0].jumpSpeedUp * maps[1].jumpSpeedUp * maps[2].jumpSpeedUp);
    const double excess = std::ranges::max(maps, {}, &Figures::excessPercent).excessPercent;
    std::printf("astar, lowest on the first four maps: %.1fx (target %.0fx)\n", lowest,
                targetSpeedUp);
    std::printf("jps, geometric mean on the first three: %.0fx (target %.0fx)\n", jumps,
                targetJumpSpeedUp);
    std::printf("hpa, mean excess on the worst map: %.2f%% (target %.0f%%)\n", excess,
                targetExcessPercent);
    const bool met = runBakedPaths(formats) && crossesOpenGround && lowest >= targetSpeedUp &&
                     jumps >= targetJumpSpeedUp && excess <= targetExcessPercent;
    std::printf("The targets are %s\n", met ? "met" : "MISSED");
    return met ? 0 : 1;
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    try {
        return waysmith::bench::runPathsBenchmark();
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}
