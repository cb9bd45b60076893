// Where the core's parallel work runs. Implement it to use a game's own job system.
#pragma once

#include <cstddef>
#include <functional>

namespace waysmith {

class Executor {
public:
    virtual ~Executor() = default;

    /// Calls `task` with each number below `count`, on any threads, and returns when all are done.
    virtual void run(std::size_t count, const std::function<void(std::size_t)>& task) = 0;
};

/// Starts its threads for each call. The calling thread is one of them.
class ThreadExecutor final : public Executor {
public:
    /// 0 for one a core.
    explicit ThreadExecutor(unsigned threads = 0);

    void run(std::size_t count, const std::function<void(std::size_t)>& task) override;

private:
    unsigned threads_;
};

} // namespace waysmith
