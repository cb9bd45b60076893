// Work on another thread of which only the latest result is wanted.
#pragma once

#include "explain/keep_going.hpp"

#include <QObject>
#include <QThreadPool>

#include <atomic>

namespace waysmith::editor {

/// Jobs run one after another, so they may share things that nothing else uses.
class BackgroundJob final : public QObject {
public:
    BackgroundJob() { pool_.setMaxThreadCount(1); }
    ~BackgroundJob() override {
        cancel();
        pool_.waitForDone();
    }

    /// Gives up any earlier job. `work(keepGoing)` must own all that it reads. `done(result)` is
    /// called on this object's thread, unless the job has been given up by then.
    template <class Work, class Done>
    void start(Work work, Done done) {
        cancel();
        isRunning_ = true;
        pool_.start(
            [this, number = latest_.load(), work = std::move(work), done = std::move(done)] {
                const KeepGoing isLatest = [this, number] { return latest_ == number; };
                if (!isLatest()) return;
                auto result = std::make_shared<decltype(work(isLatest))>(work(isLatest));
                const auto deliver = [this, isLatest, result, done] {
                    if (!isLatest()) return;
                    isRunning_ = false;
                    done(std::move(*result));
                };
                QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
            });
    }

    void cancel() {
        ++latest_;
        isRunning_ = false;
        pool_.clear();
    }
    [[nodiscard]] bool isRunning() const { return isRunning_; }

private:
    std::atomic<std::uint64_t> latest_ = 0;
    bool isRunning_ = false;
    QThreadPool pool_;
};

} // namespace waysmith::editor
