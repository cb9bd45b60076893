// How fast Spatial mode follows the mouse with 100,000 objects.
#include "bench/window_bench.hpp"
#include "modes/spatial/spatial_session.hpp"
#include "support/levels.hpp"

#include <QApplication>

#include <cstdio>

namespace waysmith::bench {
namespace {

constexpr double slowestClick = 100;

void timeInspector(Targets& targets) {
    test::WindowDriver driver;
    driver.window().resize(1600, 1000);
    driver.show(*Level::create({1000, 700}));
    driver.press("Ctrl+4");
    auto& session = *driver.window().findChild<editor::SpatialSession*>();
    session.setTestObjects(
        editor::scatterBodies(driver.level().grid, editor::Scatter::Even, 100'000, 1));
    std::printf("100,000 objects, ms\n%-14s %12s %12s %12s\n", "index", "pan, median",
                "click, median", "click, worst");
    for (const char* index :
         {"Uniform grid", "Spatial hash", "Sweep", "Quadtree", "BVH", "Dynamic tree"}) {
        driver.pick("Index", index);
        test::waitUntil([&] { return session.isCurrent(); });
        test::Dice dice(1);
        Timings pans;
        Timings clicks;
        for (int turn = 0; turn < 20; ++turn) {
            pans.time([&] {
                driver.window().view().camera().pan({turn % 2 == 0 ? 3.0 : -3.0, 0});
                QApplication::processEvents();
            });
            clicks.time([&] {
                driver.click(dice.cellIn(driver.level().grid));
                QApplication::processEvents();
            });
        }
        std::printf("%-14s %12.1f %12.1f %12.1f%s\n", index, pans.percentile(50),
                    clicks.percentile(50), clicks.percentile(100),
                    targets.verdict(std::max(pans.percentile(100), clicks.percentile(100)) <=
                                    slowestClick));
    }
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    return waysmith::bench::runWindowBenchmark(argc, argv, waysmith::bench::timeInspector);
}
