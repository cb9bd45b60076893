#include <waysmith/base/executor.hpp>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace waysmith {

ThreadExecutor::ThreadExecutor(unsigned threads)
    : threads_(threads > 0 ? threads : std::thread::hardware_concurrency()) {}

void ThreadExecutor::run(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++)
            task(index);
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(threads_, count))
        others.emplace_back(work);
    work();
}

} // namespace waysmith
