// Sharing work out through an executor, or doing it in place where there is none.
#pragma once

#include <waysmith/base/executor.hpp>

#include <algorithm>

namespace waysmith {

/// Calls `task` with each number below `count`.
template <class Task>
void runEach(Executor* executor, std::size_t count, const Task& task) {
    if (executor != nullptr && count > 1) {
        executor->run(count, task);
        return;
    }
    for (std::size_t index = 0; index < count; ++index)
        task(index);
}

/// Calls `work(first, last)` for runs that together make up `count`: of `batch` each, or with no
/// executor a single one.
template <class Work>
void runInBatches(Executor* executor, std::size_t count, std::size_t batch, const Work& work) {
    if (executor == nullptr || count <= batch) {
        work(std::size_t{0}, count);
        return;
    }
    executor->run((count + batch - 1) / batch, [&](std::size_t index) {
        work(index * batch, std::min((index + 1) * batch, count));
    });
}

} // namespace waysmith
