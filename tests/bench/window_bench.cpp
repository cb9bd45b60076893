#include "bench/window_bench.hpp"

#include "document/operating_system.hpp"
#include "support/levels.hpp"

#include <QApplication>
#include <QTemporaryDir>

#include <cstdio>

namespace waysmith::bench {

Level makeLevel(Layout layout, int side, Ground ground) {
    Level level = *Level::create({side, side, layout});
    const int grain = ground == Ground::Noise ? 1 : 16;
    constexpr std::array terrains{test::plain,  test::plain, test::road, test::grass,
                                  test::forest, test::swamp, test::wall, test::wall};
    test::Dice dice(1);
    std::vector<TerrainId> row(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side && y % grain == 0; x += grain)
            std::fill_n(&row[x], std::min(grain, side - x), terrains.at(dice.between(0, 7)));
        level.cells.writeRow({0, y}, row);
    }
    return level;
}

int runWindowBenchmark(int argc, char** argv, const std::function<void(Targets&)>& run) {
    editor::keepSomeFreedMemory();
    const QTemporaryDir settings;
    test::isolateApplication(settings.path());
    const QApplication application(argc, argv);
    try {
        Targets targets;
        run(targets);
        std::printf("The targets are %s\n", targets.allMet() ? "met" : "MISSED");
        return targets.allMet() ? 0 : 1;
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}

} // namespace waysmith::bench
