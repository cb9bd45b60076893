// Floors from meshes beside Recast and Detour, and what stairs cost a search.
#include "support/floors.hpp"

#include "bench/detour_mesh.hpp"
#include "host/formats.hpp"
#include "support/public_data.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/search/smoothing.hpp>

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cmath>
#include <cstdio>
#include <numeric>

namespace waysmith::bench {
namespace {

constexpr int pairCount = 1000;

/// The best of three runs.
template <class Work>
double bestMilliseconds(const Work& work) {
    double best = HUGE_VAL;
    for (int run = 0; run < 3; ++run) {
        QElapsedTimer timer;
        timer.start();
        work();
        best = std::min(best, static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    return best;
}

/// As seen from above, since Detour's corners say nothing of the slopes between them.
double flatLengthOf(std::span<const Point3> path) {
    double length = 0;
    for (std::size_t index = 1; index < path.size(); ++index)
        length +=
            std::hypot(path[index][0] - path[index - 1][0], path[index][2] - path[index - 1][2]);
    return length;
}

class Walker {
public:
    explicit Walker(const Level& level) : world_(*LiveNavigation::create(level)) {
        world_.buildSpeedUp();
    }

    /// Pulled straight, and from the very points. Empty if there is none.
    std::vector<Point3> pathBetween(const Point3& from, const Point3& to) {
        const Level& level = world_.level();
        const auto start = cellAtWorld(level, from);
        const auto goal = cellAtWorld(level, to);
        const CostMap map = *world_.costMap();
        if (!start || !goal || !finder_.find(map, {*start, *goal}).found()) return {};
        std::vector<Point3> path;
        for (const Waypoint& point : smooth(map, finder_.path().cells, Smoothing::Pulled).points)
            path.push_back(level.world.toWorld(level.grid, point.at));
        path.resize(std::max<std::size_t>(path.size(), 2));
        path.front() = from;
        path.back() = to;
        return path;
    }

private:
    LiveNavigation world_;
    PathFinder finder_;
};

/// Prints the first few pairs of each kind on which the two differ.
bool compareAnswers(Walker& ours, const DetourMesh& theirs,
                    std::span<const std::array<Point3, 2>> pairs) {
    constexpr int mostShown = 4;
    std::map<std::string, int> differences;
    std::vector<double> ratios;
    int agreeing = 0;
    for (const auto& [from, to] : pairs) {
        const std::vector<Point3> own = ours.pathBetween(from, to);
        const std::vector<Point3> other = theirs.pathBetween(from, to);
        if (own.empty() == other.empty()) {
            ++agreeing;
            if (!own.empty()) ratios.push_back(flatLengthOf(own) / flatLengthOf(other));
            continue;
        }
        std::string kind = own.empty() ? "only Detour has a path" : "only Waysmith has a path";
        if (ours.pathBetween(from, from).empty() || ours.pathBetween(to, to).empty())
            kind = "an end is on no open cell";
        if (++differences[kind] <= mostShown)
            std::printf("    %s: %.2f,%.2f,%.2f to %.2f,%.2f,%.2f\n", kind.c_str(), from[0],
                        from[1], from[2], to[0], to[1], to[2]);
    }
    for (const auto& [kind, count] : differences)
        std::printf("  %s: %d\n", kind.c_str(), count);
    const double mean =
        std::accumulate(ratios.begin(), ratios.end(), 0.0) / static_cast<double>(ratios.size());
    std::printf("  %d of %d pairs agree (at least 980)\n  %zu paths, as a share of Detour's "
                "length: mean %.3f (at most 1.05), from %.2f to %.2f\n",
                agreeing, pairCount, ratios.size(), mean, std::ranges::min(ratios),
                std::ranges::max(ratios));
    return agreeing >= 980 && mean <= 1.05;
}

bool compareOn(const QString& name, const VolumeScene& scene) {
    // RecastDemo's agent and cells.
    const FloorSettings agent{
        .cellSize = 0.3, .stepHeight = 0.9, .headroom = 2, .agentRadius = 0.6};
    Level level;
    std::optional<Walker> ours;
    std::optional<DetourMesh> theirs;
    const double floors = bestMilliseconds([&] { level = *floorPlanOf(scene, agent); });
    const double speedUp = bestMilliseconds([&] { ours.emplace(level); });
    const double recast = bestMilliseconds([&] { theirs.emplace(scene, agent); });
    std::printf("%s: %d floors of %d x %d, %zu joins\n  build: floors %.0f ms and speed-up %.0f "
                "ms, Recast %.0f ms: %.1f times as long\n",
                qPrintable(name), level.grid.floors.count, level.grid.oneFloor().width,
                level.grid.oneFloor().height, level.joins.size(), floors, speedUp, recast,
                (floors + speedUp) / recast);

    std::vector<std::array<Point3, 2>> pairs(pairCount);
    for (auto& pair : pairs)
        pair = {theirs->randomPoint(), theirs->randomPoint()};
    const auto microsecondsOf = [&](auto& finder) {
        std::pair meanAndWorst(0.0, 0.0);
        for (const auto& pair : pairs) {
            const double own = 1000 * bestMilliseconds([&] {
                                   std::ignore = finder.pathBetween(pair[0], pair[1]);
                               });
            meanAndWorst = {meanAndWorst.first + own / pairCount,
                            std::max(meanAndWorst.second, own)};
        }
        return meanAndWorst;
    };
    const auto [own, ownWorst] = microsecondsOf(*ours);
    const auto [other, otherWorst] = microsecondsOf(*theirs);
    std::printf("  a smoothed path: %.0f us (worst %.0f), Detour %.0f us (worst %.0f): %.1f times "
                "as long\n",
                own, ownWorst, other, otherWorst, own / other);
    return compareAnswers(*ours, *theirs, pairs);
}

bool weighStairs(const Grid& kind) {
    test::Dice dice(1);
    Level level = test::floorsWithStairs(dice, test::sized(kind, 256, 256), 8);
    const CostMap with = *CostMap::build(level);
    level.links.clear();
    const CostMap without = *CostMap::build(level);
    std::vector<Query> queries(pairCount);
    for (Query& query : queries)
        query = {dice.cellIn(level.grid.oneFloor()), dice.cellIn(level.grid.oneFloor()),
                 Algorithm::AStar};
    PathFinder finder;
    const auto workOn = [&](const CostMap& map) {
        double expanded = 0;
        const double time = bestMilliseconds([&] {
            for (const Query& query : queries)
                expanded += static_cast<double>(finder.find(map, query).expanded);
        });
        return std::pair(expanded, time);
    };
    const auto [expanded, time] = workOn(with);
    const auto [expandedWithout, timeWithout] = workOn(without);
    std::printf(
        "Eight stairs on %s: %.2f times the cells expanded (at most 1.2), %.2f times the time\n",
        kind.isHex() ? "hexes" : "squares", expanded / expandedWithout, time / timeWithout);
    return expanded <= 1.2 * expandedWithout;
}

bool runAll() {
    bool isMet = weighStairs({});
    isMet = weighStairs({.layout = Layout::OddR}) && isMet;
    const Formats formats(loadPlugins(pluginFolders()));
    for (const QString name : {"dungeon.obj", "nav_test.obj"}) {
        const auto scene = formats.readScene(test::publicDataFolder() + "/editors/recast/" + name);
        if (!scene) std::printf("Skipped: %s\n", scene.error().text().c_str());
        isMet = (!scene || compareOn(name, *scene)) && isMet;
    }
    std::printf("The targets are %s\n", isMet ? "met" : "MISSED");
    return isMet;
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    try {
        return waysmith::bench::runAll() ? 0 : 1;
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}
