#include "bench/baked_paths.hpp"

#include "bench/boost_search.hpp"
#include "bench/painted_blobs.hpp"
#include "bench/timing.hpp"
#include "search/speed_up.hpp"
#include "support/public_data.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>

#include <cstdio>

namespace waysmith::bench {
namespace {

struct Duel {
    double theirs = 0; ///< Mean microseconds, like `ours`.
    double ours = 0;
    double slowest = 0;

    [[nodiscard]] double speedUp() const { return theirs / ours; }
};

/// Each row counts at its fastest of two rounds. Rows with no path are left out, as Waysmith
/// answers most of those without a search. A different cost ends the run.
Duel duelOn(const CostMap& map, Scenario rows) {
    PathFinder finder;
    std::erase_if(rows, [&](const auto& row) {
        return !finder.find(map, {row.start, row.goal}).found();
    });
    BoostSearch peer(map);
    std::vector<double> costs(rows.size());
    std::vector theirs(rows.size(), HUGE_VAL);
    std::vector ours(rows.size(), HUGE_VAL);
    for (int round = 0; round < 2; ++round) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto began = Stopwatch::now();
            costs[index] = peer.cost(rows[index].start, rows[index].goal);
            theirs[index] = std::min(theirs[index], microsecondsSince(began));
        }
        // The peer's turn has emptied the caches, and ours is too short to fill them. Other
        // queries do that, so that the timed ones are not merely remembered.
        for (std::size_t index = 1; index < 4 * rows.size(); ++index)
            finder.find(map, {rows[index % rows.size()].start + Cell{3, 3},
                              rows[index / 4].goal + Cell{3, 3}});
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto began = Stopwatch::now();
            const double cost = finder.find(map, {rows[index].start, rows[index].goal}).cost;
            ours[index] = std::min(ours[index], microsecondsSince(began));
            if (std::abs(cost - costs[index]) > 1e-5)
                throw std::runtime_error("wrong cost for line " + std::to_string(rows[index].line));
        }
    }
    const auto mean = [](const std::vector<double>& times) {
        return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
    };
    return {mean(theirs), mean(ours), std::ranges::max(ours)};
}

/// The time of queries whose ends are within 16 cells each way, over plain A*'s.
double shortQueriesOn(const CostMap& map, const Level& level) {
    Random random(4);
    std::vector<Query> queries;
    while (queries.size() < 1000) {
        const Cell start = randomFloorOf(level, random);
        const Cell goal = start + randomCellOf({33, 33}, random) - Cell{16, 16};
        if (map.inSameRegion(start, goal)) queries.push_back({start, goal});
    }
    PathFinder finder;
    std::array best{HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 10; ++round) {
        const auto began = Stopwatch::now();
        for (const Query& query : queries)
            finder.find(map, {query.start, query.goal,
                              round % 2 == 0 ? Algorithm::Auto : Algorithm::AStar});
        best[round % 2] = std::min(best[round % 2], microsecondsSince(began));
    }
    return best[0] / best[1];
}

struct PublicMap {
    PublicMap(const Formats& formats, QString called) : name(std::move(called)) {
        const QString file = test::publicDataFolder() + "/movingai/" + name + ".map";
        level = orThrow(formats.readLevel(file)).level;
        scenario = orThrow(formats.readScenario(file + ".scen"));
    }

    [[nodiscard]] Scenario spread(std::size_t count) const {
        Scenario rows;
        for (std::size_t pick = 0; pick < count; ++pick)
            rows.push_back(scenario[pick * scenario.size() / count]);
        return rows;
    }

    QString name;
    Level level;
    Scenario scenario;
};

constexpr std::size_t rowsOfEach = 60;

struct BakedRun {
    double speedUp = 0;
    double seconds = 0;
    double bytesPerCell = 0;
    double shortQueries = 0;
};

BakedRun report(const QString& title, const CostMap& map, const Level& level, const Scenario& rows,
                BakedRun run) {
    constexpr std::array kinds{"none", "hierarchy", "nested", "tiles"};
    const Duel duel = duelOn(map, rows);
    run.speedUp = duel.speedUp();
    run.shortQueries = shortQueriesOn(map, level);
    std::printf("%-34s %-10s %8.0f %8.1f %7.0fx %8.0f %6.2f %7.2f %7.1f\n", qPrintable(title),
                kinds.at(static_cast<std::size_t>(speedUpKindOf(map))), duel.theirs, duel.ours,
                run.speedUp, duel.slowest, run.shortQueries, run.seconds, run.bytesPerCell);
    std::fflush(stdout);
    return run;
}

BakedRun runBaked(const QString& title, const Level& level, const Scenario& rows) {
    ThreadExecutor threads;
    const auto began = Stopwatch::now();
    const std::vector<std::byte> file = orThrow(bake(level, nullptr, {&threads}));
    const double seconds = microsecondsSince(began) / 1e6;
    return report(title, orThrow(orThrow(Navigation::inPlace(file)).costMap()), level, rows,
                  {0, seconds,
                   static_cast<double>(file.size()) / static_cast<double>(level.grid.cellCount())});
}

BakedRun runEdited(const QString& title, const Level& level, const Scenario& rows) {
    auto world = orThrow(LiveNavigation::create(level));
    orThrow(world.costMap());
    Random random(5);
    for (int number = 0; number < 100; ++number) {
        if (const auto refusal = world.edit(nthEditOn(world.level(), number, random)))
            throw std::runtime_error(refusal->text());
        world.repairSpeedUps(SIZE_MAX);
    }
    return report(title, orThrow(world.costMap()), world.level(), rows, {});
}

/// Both on one thread.
bool repairsQuickly(const QString& title, const Level& level) {
    auto began = Stopwatch::now();
    orThrow(bake(level));
    const double whole = microsecondsSince(began);
    auto world = orThrow(LiveNavigation::create(level));
    world.buildSpeedUp();
    Random random(6);
    std::vector<double> times;
    while (times.size() < 200) {
        const std::vector<WorldEdit> stamp = randomStampOn(world.level(), random);
        began = Stopwatch::now();
        world.edit(stamp);
        world.repairSpeedUps(SIZE_MAX);
        times.push_back(microsecondsSince(began));
    }
    std::ranges::sort(times);
    const PathTables::Pointer tables = speedUpOf(orThrow(world.costMap()))->tables;
    const double share = whole / times[times.size() / 2];
    std::printf("%s: a 5 x 5 edit is repaired in %.2f ms, 1/%.0f of a bake of %.0f ms (target "
                "1/300), and at worst in "
                "%.1f ms; %.0f bytes a cell while editable%s\n",
                qPrintable(title), times[times.size() / 2] / 1e3, share, whole / 1e3,
                times.back() / 1e3,
                static_cast<double>(tables->bytes() + tables->repairBytes()) /
                    static_cast<double>(level.grid.cellCount()),
                share >= 300 ? "" : "  MISSED");
    return share >= 300;
}

struct Kind {
    const char* title = "";
    double target = 0;
    Level (*make)(Level) = nullptr;
    bool isEdited = false;
};

Level asItIs(Level level) {
    return level;
}

template <Layout layout>
Level painted(Level level) { // NOLINT(performance-unnecessary-value-param): as the others take it.
    return withBlobs(level, layout);
}

/// The speed-up is the geometric mean; the others are the worst.
bool meets(const Kind& kind, std::span<const PublicMap> maps) {
    BakedRun all{1};
    for (const PublicMap& map : maps) {
        const BakedRun run = (kind.isEdited ? runEdited : runBaked)(
            map.name + ", " + kind.title, kind.make(map.level), map.spread(rowsOfEach));
        all = {all.speedUp * std::pow(run.speedUp, 1 / static_cast<double>(maps.size())),
               std::max(all.seconds, run.seconds), std::max(all.bytesPerCell, run.bytesPerCell),
               std::max(all.shortQueries, run.shortQueries)};
    }
    constexpr double noise = 1.05;
    const bool isMet = all.speedUp >= kind.target && all.seconds <= 2 && all.bytesPerCell <= 100 &&
                       all.shortQueries <= noise;
    std::printf("  %s: %.0fx (target %.0fx), %.1f s (2 s), %.1f bytes a cell (100), short queries "
                "%.2f (1)%s\n",
                kind.title, all.speedUp, kind.target, all.seconds, all.bytesPerCell,
                all.shortQueries, isMet ? "" : "  MISSED");
    return isMet;
}

} // namespace

bool runBakedPaths(const Formats& formats) {
    std::printf("\n%-34s %-10s %8s %17s %8s %6s %7s %7s\n", "level", "speed-up", "Boost", "ours",
                "slowest", "short", "bake s", "B/cell");
    const std::array<PublicMap, 3> maps{
        {{formats, "brc202d"}, {formats, "Aftershock"}, {formats, "TheFrozenSea"}}};
    const std::array<Kind, 8> kinds{{{"painted", 250, painted<Layout::Square>},
                                     {"painted hexes", 180, painted<Layout::OddR>},
                                     {"one painted cell", 250, withOnePaintedCell},
                                     {"links and walls", 500, withLinksAndThinWalls},
                                     {"one cost", 1000, asItIs},
                                     {"painted, edited", 150, painted<Layout::Square>, true},
                                     {"links, edited", 150, withLinksAndThinWalls, true},
                                     {"one cost, edited", 150, asItIs, true}}};
    bool isMet = true;
    for (const Kind& kind : kinds)
        isMet = meets(kind, maps) && isMet;
    for (const char* name :
         {"AR0011SR", "Berlin_0_512", "16room_000", "maze512-8-0", "random512-10-0"}) {
        const PublicMap map(formats, name);
        runBaked(map.name, map.level, map.spread(rowsOfEach));
        runBaked(map.name + ", painted",
                 withLinksAndThinWalls(withBlobs(map.level, Layout::Square)),
                 map.spread(rowsOfEach));
    }
    for (const PublicMap& map : maps)
        isMet =
            repairsQuickly(map.name + ", painted", withBlobs(map.level, Layout::Square)) && isMet;
    return isMet;
}

} // namespace waysmith::bench
