// What a frame and a brush stroke cost in the real window, on a small level and on a large one.
#include "bench/window_bench.hpp"

#include <QApplication>
#include <QDeadlineTimer>
#include <QSpinBox>

#include <sys/resource.h>

#include <cmath>
#include <cstdio>

namespace waysmith::bench {
namespace {

constexpr int smallSide = 256;
constexpr int largeSide = 4096;
constexpr double targetRatio = 2;
constexpr double targetMegabytes = 250;

/// A scale of 0 fits the map. The first frame is the one after the jump to that zoom.
void pan(test::WindowDriver& user, double scale, Timings& frames) {
    const std::vector<Cell>& path = user.livePath().cells;
    editor::Camera& camera = user.window().view().camera();
    camera.fit();
    if (scale > 0) {
        camera.zoomTo(scale);
        camera.centreOn(user.level().grid.centre(path[path.size() / 2]));
    }
    for (int frame = 0; frame < 10; ++frame) {
        frames.time([&] {
            camera.pan({9, 5});
            QApplication::processEvents();
        });
    }
}

class CanvasBenchmark {
public:
    explicit CanvasBenchmark(Targets& targets) : targets_(targets) {
        user_.window().resize(1600, 1000);
    }

    void run() {
        std::printf("Milliseconds a frame while panning: median (worst)\n");
        std::printf("%-8s %-12s %16s %16s %7s\n", "grid", "pixels/cell", "256 x 256", "4096 x 4096",
                    "ratio");
        compareFrames(Layout::Square);
        compareFrames(Layout::OddR);
        std::printf("\nPainting 4096 x 4096 at 60 moves a second, with the live path on: "
                    "milliseconds for a move and its frame\n");
        std::printf("%-8s %-8s %-10s %8s %8s %8s %14s\n", "grid", "ground", "path", "median",
                    "95th", "worst", "path after, ms");
        for (const Layout layout : {Layout::Square, Layout::OddR}) {
            paint(layout, Ground::Patches);
            paint(layout, Ground::Noise);
        }
        reportMemory();
    }

private:
    static const char* gridName(Layout layout) {
        return layout == Layout::Square ? "square" : "hex";
    }
    editor::Camera& camera() { return user_.window().view().camera(); }

    void awaitPath() {
        if (!user_.livePath().found()) throw std::runtime_error("the level has no live path");
        scratchBytes_ = std::max(scratchBytes_, user_.route().answer().scratchBytes);
    }

    /// The two windows take turns, so that a busy spell of the machine slows both alike.
    void compareFrames(Layout layout) {
        test::WindowDriver other;
        other.window().resize(user_.window().size());
        other.show(makeLevel(layout, smallSide, Ground::Noise));
        user_.show(makeLevel(layout, largeSide, Ground::Noise));
        other.chooseAStar();
        user_.chooseAStar();
        awaitPath();
        for (const double scale : {0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 128.0}) {
            Timings small;
            Timings large;
            for (int round = 0; round < 10; ++round) {
                pan(other, scale, small);
                pan(user_, scale, large);
            }
            const double ratio = large.percentile(50) / small.percentile(50);
            std::printf(
                "%-8s %-12s %9.1f (%4.1f) %9.1f (%4.1f) %7.2f%s\n", gridName(layout),
                scale == 0 ? "whole map" : qPrintable(QString::number(scale)), small.percentile(50),
                small.percentile(100), large.percentile(50), large.percentile(100), ratio,
                targets_.verdict(ratio <= targetRatio && large.percentile(95) <= frameBudget));
        }
    }

    void paint(Layout layout, Ground ground) {
        user_.show(makeLevel(layout, largeSide, ground));
        user_.chooseAStar();
        user_.find<QSpinBox>("Brush size").setValue(5);
        const std::vector<Cell> across = user_.livePath().cells;
        const std::size_t middle = across.size() / 2;
        strokeAcross(across[middle], ground, "whole map");
        user_.route().setEnds({across[middle - 120], across[middle + 120]});
        strokeAcross(across[middle], ground, "240 cells");
    }

    /// Draws a wavy wall through a cell, then takes it back.
    void strokeAcross(Cell middle, Ground ground, const char* pathName) {
        awaitPath();
        camera().zoomTo(4);
        camera().centreOn(user_.level().grid.centre(middle));
        QApplication::processEvents();
        Timings moves;
        Cell cell = middle + Cell{0, -60};
        user_.mouseDown(cell);
        for (int move = 0; move < 120; ++move) {
            const QDeadlineTimer nextMove(std::chrono::microseconds(16'667), Qt::PreciseTimer);
            cell = middle + Cell{static_cast<int>(12 * std::sin(move / 5.0)), move - 60};
            moves.time([&] {
                user_.moveTo(cell);
                QApplication::processEvents();
            });
            std::this_thread::sleep_for(nextMove.remainingTimeAsDuration());
        }
        Timings catchingUp;
        catchingUp.time([&] {
            user_.mouseUp(cell);
            awaitPath();
        });
        if (!user_.window().isWindowModified()) throw std::runtime_error("nothing was painted");
        user_.press("Ctrl+Z");
        std::printf("%-8s %-8s %-10s %8.1f %8.1f %8.1f %14.0f%s\n",
                    gridName(user_.level().grid.layout),
                    ground == Ground::Noise ? "noise" : "patches", pathName, moves.percentile(50),
                    moves.percentile(95), moves.percentile(100), catchingUp.percentile(50),
                    targets_.verdict(moves.percentile(95) <= frameBudget));
    }

    void reportMemory() {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        const double peak = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
        const double scratch = static_cast<double>(scratchBytes_) / 1e6;
        std::printf("\nPeak memory: %.0f MB of search scratch and %.0f MB besides%s\n", scratch,
                    peak - scratch, targets_.verdict(peak - scratch < targetMegabytes));
    }

    Targets& targets_;
    test::WindowDriver user_;
    std::size_t scratchBytes_ = 0;
};

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    using namespace waysmith::bench;
    return runWindowBenchmark(argc, argv, [](Targets& targets) { CanvasBenchmark(targets).run(); });
}
