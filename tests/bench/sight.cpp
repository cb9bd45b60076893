// Fields of view beside libtcod's, the size of fog, and the frames of many moving cones.
#include "bench/window_bench.hpp"
#include "inspect/timeline.hpp"
#include "support/reference_sight.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/sight/fog.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <QApplication>

#include <libtcod/fov.h>

#include <cstdio>

namespace waysmith::bench {
namespace {

constexpr std::size_t viewsInRound = 2000;
constexpr int viewRounds = 15;

/// One cell in ten is a wall, in a pattern that repeats every 256 cells.
Level pillarLevel(Layout layout, int side) {
    constexpr int period = 256;
    Level level = *Level::create({side, side, layout});
    test::Dice dice(1);
    std::vector<TerrainId> row(period);
    for (int y = 0; y < period; ++y) {
        std::ranges::generate(row, [&] { return dice.chance(10) ? test::wall : test::plain; });
        for (int top = 0; top < side; top += period) {
            for (int left = 0; left < side; left += period)
                level.cells.writeRow({left, top + y}, row);
        }
    }
    return level;
}

/// Open cells at least 64 from the edges of the first `side` rows and columns.
std::vector<Cell> viewpoints(const SightMap& map, int side) {
    test::Dice dice(2);
    std::vector<Cell> cells;
    while (cells.size() < viewsInRound) {
        const Cell cell{dice.between(64, side - 65), dice.between(64, side - 65)};
        if (!map.isOpaque(cell)) cells.push_back(cell);
    }
    return cells;
}

double microsecondsEach(Timings& rounds) {
    return rounds.percentile(0) * 1000 / viewsInRound;
}

struct Contender {
    Contender(Layout layout, int side, int sideInUse)
        : map(*SightMap::build(pillarLevel(layout, side))), eyes(viewpoints(map, sideInUse)) {}

    void run(int radius) {
        rounds[radius].time([&] {
            for (const Cell eye : eyes)
                view.compute(map, {eye, {1.0 * radius}});
        });
    }
    double cellsSeen(int radius) {
        std::size_t count = 0;
        for (const Cell eye : eyes) {
            view.compute(map, {eye, {1.0 * radius}});
            count += view.cells().size();
        }
        return static_cast<double>(count) / viewsInRound;
    }

    SightMap map;
    std::vector<Cell> eyes;
    FieldOfView view;
    std::map<int, Timings> rounds;
};

/// Microseconds a view. Filling the window is not counted, and leaves it in the cache.
double timeLibtcod(const Contender& squares, int radius) {
    using Clock = std::chrono::steady_clock;
    const int side = 2 * radius + 1;
    const std::unique_ptr<TCOD_Map, void (*)(TCOD_Map*)> window(TCOD_map_new(side, side),
                                                                TCOD_map_delete);
    Clock::duration total{};
    for (const Cell eye : squares.eyes) {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x)
                window->cells[y * side + x].transparent =
                    !squares.map.isOpaque(eye + Cell{x - radius, y - radius});
        }
        const auto idle = Clock::now();
        const auto began = Clock::now();
        TCOD_map_compute_fov(window.get(), radius, radius, radius, true, FOV_SYMMETRIC_SHADOWCAST);
        total += (Clock::now() - began) - (began - idle);
    }
    return std::chrono::duration<double, std::micro>(total).count() / viewsInRound;
}

void compareViews(Targets& targets) {
    Contender squares(Layout::Square, 256, 256);
    Contender hexes(Layout::OddR, 256, 256);
    Contender large(Layout::Square, 4096, 256);
    Contender roaming(Layout::Square, 4096, 4096);
    std::printf("Field of view, microseconds\n%6s %8s %8s %7s | %8s %13s | %8s %6s %13s\n",
                "radius", "libtcod", "squares", "faster", "hexes", "for each cell", "4096 map",
                "ratio", "all over it");
    for (const int radius : {5, 20, 60}) {
        double peer = HUGE_VAL;
        for (int round = 0; round < viewRounds; ++round) {
            peer = std::min(peer, timeLibtcod(squares, radius));
            for (Contender* contender : {&squares, &hexes, &large, &roaming})
                contender->run(radius);
        }
        const auto timeOf = [radius](Contender& contender) {
            return microsecondsEach(contender.rounds[radius]);
        };
        const double own = timeOf(squares);
        const double hexRatio =
            timeOf(hexes) / hexes.cellsSeen(radius) / (own / squares.cellsSeen(radius));
        std::printf(
            "%6d %8.2f %8.2f %6.2fx | %8.2f %12.2fx | %8.2f %5.2fx %12.2fx%s\n", radius, peer, own,
            peer / own, timeOf(hexes), hexRatio, timeOf(large), timeOf(large) / own,
            timeOf(roaming) / own,
            targets.verdict(peer >= 2 * own && hexRatio <= 1.5 && timeOf(large) <= 1.2 * own));
    }
}

void measureFog(Targets& targets) {
    const Grid grid{1000, 1000};
    Fog fog(grid);
    for (const Cell cell : test::cellsOf(grid)) {
        fog.advanceTo(cell.y * 10.0);
        fog.see(cell, static_cast<FogSource>(cell.x % 15));
        fog.leave(cell);
    }
    const double bytes = static_cast<double>(fog.bytes()) / static_cast<double>(grid.cellCount());
    std::printf("\nFog, wholly explored: %.3f bytes a cell%s\n", bytes,
                targets.verdict(bytes <= 2));
}

Level guardedLevel(Layout layout) {
    Level level = pillarLevel(layout, 256);
    const SightMap map = *SightMap::build(level);
    test::Dice dice(3);
    const auto openCellNear = [&](Cell middle, int reach) {
        for (;;) {
            const Cell cell =
                middle + Cell{dice.between(-reach, reach), dice.between(-reach, reach) * 2 / 3};
            if (!map.isOpaque(cell)) return cell;
        }
    };
    for (int guard = 0; guard < 200; ++guard) {
        const Cell home = openCellNear({128, 128}, 56);
        Unit unit{.vision = {.range = 10, .nearRange = 1.5, .peripheralRange = 4}};
        unit.patrol.stops = {{openCellNear(home, 10)}, {openCellNear(home, 10)}};
        test::place(level, {.at = level.grid.centre(home), .body = unit});
    }
    return level;
}

/// Ten guards on patrols across 128² cells, with a wall every 16 columns.
Level patrolledHall(double range, bool hasBushes) {
    Level level = *Level::create({128, 128});
    level.terrains[static_cast<int>(test::forest)].cover = 0.3;
    test::Dice dice(4);
    for (const Cell cell : test::cellsOf(level.grid)) {
        if (dice.chance(1) && hasBushes) level.cells.set(cell, test::forest);
        if (cell.x % 16 == 0 && cell.y % 16 < 9) level.cells.set(cell, test::wall);
    }
    const auto openCell = [&] { return Cell{dice.between(0, 127) | 1, dice.between(0, 127)}; };
    for (int guard = 0; guard < 10; ++guard) {
        Unit unit{.vision = {.range = range}};
        unit.patrol.stops = {{openCell()}, {openCell()}};
        test::place(level, {.at = level.grid.centre(openCell()), .body = unit});
    }
    return level;
}

void timeWatch(Targets& targets) {
    std::printf("\nThe watch map of ten guards, seconds\n%8s %8s %8s\n", "range", "walls",
                "bushes");
    for (const double range : {8, 25, 80}) {
        std::array<double, 2> seconds{};
        for (const bool hasBushes : {false, true}) {
            const PatrolSchedule schedule(patrolledHall(range, hasBushes));
            Timings timings;
            timings.time([&] { WatchMap::of(schedule, intruderOf(schedule.level())); });
            seconds.at(hasBushes ? 1 : 0) = timings.percentile(50) / 1000;
        }
        std::printf("%8.0f %8.2f %8.2f%s\n", range, seconds[0], seconds[1],
                    targets.verdict(std::max(seconds[0], seconds[1]) <= 10));
    }
}

void timeCones(Targets& targets) {
    std::printf("\n200 moving cones, ms a frame\n%8s %8s %8s\n", "grid", "median", "95%");
    for (const auto& [name, layout, hasBushes] : {std::tuple("square", Layout::Square, false),
                                                  {"hex", Layout::OddR, false},
                                                  {"bushes", Layout::Square, true}}) {
        Level level = guardedLevel(layout);
        if (Terrain& pillar = level.terrains[static_cast<int>(test::wall)]; hasBushes) {
            pillar.blocksSight = false;
            pillar.cover = 0.5;
        }
        test::WindowDriver driver;
        driver.window().resize(1600, 1000);
        driver.show(std::move(level));
        driver.press("Ctrl+3");
        editor::Camera& camera = driver.window().view().camera();
        camera.zoomTo(camera.viewport().size.width() / 140);
        camera.centreOn(driver.level().grid.centre({128, 128}));
        auto& timeline = driver.find<editor::Timeline>("Time slider");
        test::waitUntil([&] { return timeline.maximum() > 0; });
        Timings frames;
        for (int tick = 1; tick <= 300; ++tick) {
            frames.time([&] {
                emit timeline.scrubbed(tick);
                QApplication::processEvents();
            });
        }
        std::printf("%8s %8.1f %8.1f%s\n", name, frames.percentile(50), frames.percentile(95),
                    targets.verdict(frames.percentile(95) <= frameBudget));
    }
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    using namespace waysmith::bench;
    return runWindowBenchmark(argc, argv, [](Targets& targets) {
        compareViews(targets);
        measureFog(targets);
        timeWatch(targets);
        timeCones(targets);
    });
}
