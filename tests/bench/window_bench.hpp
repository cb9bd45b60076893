// What the benchmarks of the window share: their levels, their clock and their `main`.
#pragma once

#include "support/window_driver.hpp"

#include <QElapsedTimer>

namespace waysmith::bench {

inline constexpr double frameBudget = 1000.0 / 60;

enum class Ground : std::uint8_t { Patches, Noise };

/// Patches are 16 cells across. Noise is the worst case: a quarter walls, and no two cells alike.
Level makeLevel(Layout layout, int side, Ground ground);

class Timings {
public:
    template <class Work>
    void time(const Work& work) {
        QElapsedTimer timer;
        timer.start();
        work();
        milliseconds_.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }

    double percentile(std::size_t percent) {
        std::ranges::sort(milliseconds_);
        return milliseconds_.at((milliseconds_.size() - 1) * percent / 100);
    }

private:
    std::vector<double> milliseconds_;
};

/// Notes each target as it is met or missed.
class Targets {
public:
    /// What to print after the figure.
    const char* verdict(bool met) {
        met_ = met_ && met;
        return met ? "" : "  MISSED";
    }
    [[nodiscard]] bool allMet() const { return met_; }

private:
    bool met_ = true;
};

/// Returns the exit status.
int runWindowBenchmark(int argc, char** argv, const std::function<void(Targets&)>& run);

} // namespace waysmith::bench
