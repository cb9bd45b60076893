// What the benchmarks of speed-ups share.
#pragma once

#include <waysmith/base/result.hpp>

#include <chrono>
#include <stdexcept>

namespace waysmith::bench {

using Stopwatch = std::chrono::steady_clock;

inline double microsecondsSince(Stopwatch::time_point began) {
    return std::chrono::duration<double, std::micro>(Stopwatch::now() - began).count();
}

template <class T>
T orThrow(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return *std::move(result);
}

} // namespace waysmith::bench
