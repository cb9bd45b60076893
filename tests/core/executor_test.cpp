#include "support/catch.hpp"

#include <waysmith/base/executor.hpp>

#include <atomic>
#include <latch>
#include <thread>
#include <utility>

namespace waysmith::test {

TEST_CASE("an exception in a task reaches the caller, and the executor works on",
          "[executor][threads]") {
    ThreadExecutor executor(3);
    std::latch allStarted(3);
    const auto throwing = [&](std::size_t /*index*/) {
        allStarted.arrive_and_wait();
        throw std::range_error("out of cheese");
    };
    CHECK_THROWS_AS(executor.run(3, throwing), std::range_error);
    std::atomic<std::size_t> sum = 0;
    executor.run(100, [&](std::size_t index) { sum += index; });
    CHECK(sum == 4950);
}

TEST_CASE("an executor keeps its threads", "[executor][threads]") {
    ThreadExecutor executor(3);
    std::atomic<int> newcomers = 0;
    for (int call = 0; call < 20; ++call) {
        std::latch allStarted(3);
        executor.run(3, [&](std::size_t /*index*/) {
            thread_local bool isNew = true;
            newcomers += static_cast<int>(std::exchange(isNew, false));
            allStarted.arrive_and_wait();
        });
    }
    CHECK(newcomers == 3);
}

TEST_CASE("tasks and other threads may use the executor too", "[executor][threads]") {
    ThreadExecutor executor(3);
    std::atomic<int> done = 0;
    const auto nested = [&] {
        for (int call = 0; call < 50; ++call)
            executor.run(5, [&](std::size_t) { executor.run(4, [&](std::size_t) { ++done; }); });
    };
    std::thread other(nested);
    nested();
    other.join();
    executor.run(0, [&](std::size_t) { ++done; });
    CHECK(done == 2000);
}

} // namespace waysmith::test
