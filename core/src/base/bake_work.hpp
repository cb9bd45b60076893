// What long preparation is given: threads, and someone to tell how far it has got.
#pragma once

#include "base/tasks.hpp"

#include <mutex>

namespace waysmith {

class BakeWork {
public:
    using Progress = std::function<bool(double)>;

    /// Either may be null.
    BakeWork(Executor* executor, Progress progress)
        : executor_(executor), progress_(std::move(progress)) {}

    void run(std::size_t count, const std::function<void(std::size_t)>& task) const {
        runEach(executor_, count, task);
    }

    /// From now on, shares are of this one of `count` equal parts.
    void beginPart(std::size_t part, std::size_t count) {
        part_ = static_cast<double>(part);
        parts_ = static_cast<double>(count);
    }
    /// False once the work has been given up. Safe on any thread.
    bool reach(double share) {
        const std::scoped_lock lock(mutex_);
        reached_ = std::max(reached_, (part_ + share) / parts_);
        goesOn_ = goesOn_ && (!progress_ || progress_(reached_));
        return goesOn_;
    }

private:
    Executor* executor_;
    Progress progress_;
    std::mutex mutex_;
    double part_ = 0;
    double parts_ = 1;
    double reached_ = 0;
    bool goesOn_ = true;
};

} // namespace waysmith
