// What recording a search costs, and how fast the window follows a jump on its timeline.
#include "bench/window_bench.hpp"
#include "inspect/timeline.hpp"
#include "modes/search/search_session.hpp"
#include "support/levels.hpp"
#include "support/public_data.hpp"

#include <QApplication>
#include <QTest>
#include <QTreeWidget>

#include <cstdio>

namespace waysmith::bench {
namespace {

constexpr double targetSlowdown = 2;
constexpr double targetBytesPerEvent = 32;
constexpr int millionStepSide = 1600;

Query acrossMap(const CostMap& map) {
    const editor::Ends ends = editor::suggestEnds(map);
    return {ends.start, ends.goal, Algorithm::AStar};
}

void compareRecording(Targets& targets, const std::string& name, const CostMap& map,
                      std::span<const Query> queries) {
    PathFinder finder;
    Recording reused;
    Timings bare;
    Timings warm;
    Timings fresh;
    double events = 0;
    double bytes = 0;
    const auto record = [&](Recording& recording, const Query& query) {
        recording.reset(map.grid());
        finder.begin(map, query, &recording);
        finder.finish();
        events += recording.eventCount();
        bytes += static_cast<double>(recording.bytes());
    };
    for (int round = 0; round < 11; ++round) {
        bare.time([&] {
            std::ranges::for_each(queries, [&](const Query& query) { finder.find(map, query); });
        });
        warm.time([&] {
            std::ranges::for_each(queries, [&](const Query& query) { record(reused, query); });
        });
        fresh.time([&] {
            Recording recording;
            std::ranges::for_each(queries, [&](const Query& query) { record(recording, query); });
        });
    }
    const double slowdown = warm.percentile(0) / bare.percentile(0);
    std::printf(
        "%-28s %8.1f %8.2fx %8.2fx %8.1f%s\n", name.c_str(), bare.percentile(0), slowdown,
        fresh.percentile(0) / bare.percentile(0), bytes / events,
        targets.verdict(slowdown <= targetSlowdown && bytes / events <= targetBytesPerEvent));
}

void compareOnPublicMaps(Targets& targets) {
    if (!test::hasPublicData()) {
        std::printf("Skipped: %s\n", qPrintable(test::missingDataMessage()));
        return;
    }
    const Formats formats(loadPlugins(pluginFolders()));
    for (const std::string name : {"brc202d", "TheFrozenSea"}) {
        const QString file = test::publicDataFolder() + "/movingai/" + name.c_str() + ".map";
        const CostMap map = *CostMap::build(formats.readLevel(file)->level);
        const Scenario rows = *formats.readScenario(file + ".scen");
        for (const Algorithm algorithm :
             {Algorithm::AStar, Algorithm::Dijkstra, Algorithm::JumpPoints}) {
            std::vector<Query> queries;
            for (std::size_t pick = 1; pick <= 20; ++pick) {
                const ScenarioRow& row = rows[pick * (rows.size() - 1) / 20];
                queries.push_back({row.start, row.goal, algorithm});
            }
            compareRecording(targets, name + ", " + AlgorithmChoice::of(algorithm).info.id, map,
                             queries);
        }
    }
}

void timeJumps(Targets& targets, test::WindowDriver& user, const char* view) {
    const auto* session = user.window().findChild<editor::SearchSession*>();
    test::waitUntil([&] { return session->isCurrent(); });
    QApplication::processEvents();
    if (session->stepCount() < 1'000'000) throw std::runtime_error("the search is too short");
    auto& timeline = user.find<editor::Timeline>("Timeline");
    test::Dice dice(1);
    Timings jumps;
    for (int jump = 0; jump < 200; ++jump) {
        const QPoint place(timeline.xOf(dice.between(0, timeline.maximum())),
                           timeline.height() - 10);
        jumps.time([&] {
            QTest::mouseClick(&timeline, Qt::LeftButton, {}, place);
            QApplication::processEvents();
        });
    }
    std::printf("%-7s %-22s %10zu %7.1f %7.1f %7.1f%s\n",
                user.level().grid.isHex() ? "hex" : "square", view, session->stepCount(),
                jumps.percentile(50), jumps.percentile(99), jumps.percentile(100),
                targets.verdict(jumps.percentile(99) <= frameBudget));
}

void runDebuggerBenchmark(Targets& targets) {
    std::printf("Recording, against the bare search: best of 11 rounds\n");
    std::printf("%-28s %8s %9s %9s %8s\n", "search", "bare, ms", "warm", "fresh", "B/event");
    compareOnPublicMaps(targets);
    for (const Layout layout : {Layout::Square, Layout::OddR}) {
        const CostMap map = *CostMap::build(makeLevel(layout, millionStepSide, Ground::Patches));
        compareRecording(
            targets, layout == Layout::Square ? "painted squares, astar" : "painted hexes, astar",
            map, std::array{acrossMap(map)});
    }

    std::printf(
        "\nMilliseconds from a click at random on the timeline to its frame, with every panel\n");
    std::printf("%-7s %-22s %10s %7s %7s %7s\n", "grid", "view", "steps", "median", "99th",
                "worst");
    for (const Layout layout : {Layout::Square, Layout::OddR}) {
        test::WindowDriver user;
        user.window().resize(1600, 1000);
        user.show(makeLevel(layout, millionStepSide, Ground::Patches));
        user.chooseAStar();
        user.press("Ctrl+2");
        timeJumps(targets, user, "whole map");
        user.pick("Colour by", "g");
        timeJumps(targets, user, "whole map, by g");
        user.reveal(user.find<QTreeWidget>("Search tree"));
        timeJumps(targets, user, "whole map, tree");
        const std::vector<Cell>& path = user.livePath().cells;
        user.click(path[path.size() / 3]);
        user.press("Z");
        timeJumps(targets, user, "numbers in the cells");
    }
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    return waysmith::bench::runWindowBenchmark(argc, argv, waysmith::bench::runDebuggerBenchmark);
}
