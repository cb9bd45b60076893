// The time since it was made, by the wall clock.
#pragma once

#include <chrono>

namespace waysmith {

class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - began_).count();
    }
    [[nodiscard]] double microseconds() const { return milliseconds() * 1000; }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point began_ = Clock::now();
};

} // namespace waysmith
