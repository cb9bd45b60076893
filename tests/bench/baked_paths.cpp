#include "bench/baked_paths.hpp"

#include "bench/boost_search.hpp"
#include "bench/painted_blobs.hpp"
#include "costs/cost_field.hpp"
#include "search/speed_up.hpp"
#include "support/public_data.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/search/path_finder.hpp>

#include <chrono>
#include <cstdio>

namespace waysmith::bench {
namespace {

using Stopwatch = std::chrono::steady_clock;

double microsecondsSince(Stopwatch::time_point began) {
    return std::chrono::duration<double, std::micro>(Stopwatch::now() - began).count();
}

template <class T>
T orThrow(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return *std::move(result);
}

struct Duel {
    double theirs = 0; ///< Mean microseconds, like `ours`.
    double ours = 0;
    double slowest = 0;

    [[nodiscard]] double speedUp() const { return theirs / ours; }
};

/// The two take turns at the whole list, and each row counts at its fastest. Rows with no path are
/// left out, as Waysmith answers those without a search. A different cost ends the run.
Duel duelOn(const CostMap& map, Scenario rows) {
    std::erase_if(rows, [&](const auto& row) { return !map.inSameRegion(row.start, row.goal); });
    BoostSearch peer(map);
    PathFinder finder;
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
        for (std::size_t index = 1; index < rows.size(); ++index)
            finder.find(map, {rows[index].start + Cell{3, 3}, rows[index - 1].goal + Cell{3, 3}});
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

struct BakedRun {
    double speedUp = 0;
    double seconds = 0;
    double bytesPerCell = 0;
};

BakedRun runBaked(const QString& title, const Level& level, const Scenario& rows) {
    ThreadExecutor threads;
    const auto began = Stopwatch::now();
    const std::vector<std::byte> file = orThrow(bake(withDoors(level), nullptr, {&threads}));
    const double seconds = microsecondsSince(began) / 1e6;
    auto live = orThrow(LiveNavigation::create(orThrow(Navigation::inPlace(file))));
    const CostMap map = orThrow(live.costMap());
    const Duel open = duelOn(map, rows);
    for (std::size_t door = 0; door < live.level().objects.size(); door += 2)
        live.setDoor(live.level().objects[door].id, false);
    const Duel shut = duelOn(orThrow(live.costMap()), rows);

    const char* kind = "none";
    if (speedUpOf(map) != nullptr) kind = speedUpOf(map)->hierarchy ? "hierarchy" : "landmarks";
    if (speedUpOf(map) != nullptr && speedUpOf(map)->tiles) kind = "tiles";
    const double bytes =
        static_cast<double>(file.size()) / static_cast<double>(level.grid.cellCount());
    std::printf("%-28s %-10s %8.0f %8.1f %7.0fx %8.0f %7.2f %7.1f %8.0fx %8.0f\n",
                qPrintable(title), kind, open.theirs, open.ours, open.speedUp(), open.slowest,
                seconds, bytes, shut.speedUp(), shut.slowest);
    std::fflush(stdout);
    return {open.speedUp(), seconds, bytes};
}

/// The speed-up is the geometric mean; the others are the worst.
bool meets(const char* title, std::span<const BakedRun> runs, BakedRun target) {
    BakedRun all{1};
    for (const BakedRun& run : runs) {
        all = {all.speedUp * std::pow(run.speedUp, 1 / static_cast<double>(runs.size())),
               std::max(all.seconds, run.seconds), std::max(all.bytesPerCell, run.bytesPerCell)};
    }
    const bool isMet = all.speedUp >= target.speedUp && all.seconds <= target.seconds &&
                       all.bytesPerCell <= target.bytesPerCell;
    std::printf("baked, %s: %.0fx (target %.0fx), %.1f s (%.0f s), %.1f bytes a cell (%.0f)%s\n",
                title, all.speedUp, target.speedUp, all.seconds, target.seconds, all.bytesPerCell,
                target.bytesPerCell, isMet ? "" : "  MISSED");
    return isMet;
}

} // namespace

bool runBakedPaths(const Formats& formats) {
    std::printf("\n%-28s %-10s %8s %17s %8s %7s %7s %9s %8s\n", "level", "speed-up", "Boost",
                "baked", "slowest", "bake s", "B/cell", "doors", "slowest");
    std::vector<BakedRun> plain;
    std::vector<BakedRun> squares;
    std::vector<BakedRun> hexes;
    for (const char* name : {"brc202d", "Aftershock", "TheFrozenSea"}) {
        const PublicMap map(formats, name);
        plain.push_back(runBaked(map.name, map.level, map.spread(100)));
        squares.push_back(
            runBaked(map.name + ", painted", withBlobs(map.level, Layout::Square), map.spread(30)));
        hexes.push_back(runBaked(map.name + ", painted hexes", withBlobs(map.level, Layout::OddR),
                                 map.spread(30)));
    }
    const PublicMap rubble(formats, "random512-10-0");
    const std::array scattered{runBaked(rubble.name, rubble.level, rubble.spread(100))};
    const std::array verdicts{meets("one cost", plain, {600, 10, 32}),
                              meets("painted squares", squares, {25, 60, HUGE_VAL}),
                              meets("painted hexes", hexes, {25, 60, HUGE_VAL}),
                              meets("scattered walls", scattered, {10, 60, 32})};
    return std::ranges::all_of(verdicts, std::identity());
}

} // namespace waysmith::bench
