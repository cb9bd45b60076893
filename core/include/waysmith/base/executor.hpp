// Where the core's parallel work runs. Implement it to use a game's own job system.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace waysmith {

class Executor {
public:
    virtual ~Executor() = default;

    /// Calls `task` with each number below `count`, on any threads, and returns when all are done.
    virtual void run(std::size_t count, const std::function<void(std::size_t)>& task) = 0;
};

/// Starts its threads when they are first needed and keeps them; copies share them. The calling
/// thread works too. Any thread may call `run`, and so may a task.
class ThreadExecutor final : public Executor {
public:
    /// 0 for one a core. In WebAssembly without threads, the calling thread does all.
    explicit ThreadExecutor(unsigned threads = 0);
    // With no moves, an executor never loses its threads.
    ThreadExecutor(const ThreadExecutor&) = default;
    ThreadExecutor& operator=(const ThreadExecutor&) = default;
    ~ThreadExecutor() override = default;

    /// If a task throws, those that have not started are dropped, and the exception comes out here.
    void run(std::size_t count, const std::function<void(std::size_t)>& task) override;

private:
    class Pool;
    std::shared_ptr<Pool> pool_;
};

/// For work that takes long: a bake, or the build of an octree. Neither member changes the result.
struct WorkOptions {
    Executor* executor = nullptr; ///< Null for the calling thread alone.
    /// Is told the share that is done, from 0 to 1, on any thread but never on two at once. If it
    /// returns false, the work ends with an error.
    std::function<bool(double)> progress{};
};

} // namespace waysmith
