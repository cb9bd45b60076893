// Work on another thread of which only the latest result is wanted.
#pragma once

#include "document/operating_system.hpp"

#include <waysmith/tools/jobs/keep_going.hpp>

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>

namespace waysmith::editor {

/// Jobs run one after another, so they may share things that nothing else uses.
class BackgroundJob final : public QObject {
public:
    BackgroundJob() { pool_->setMaxThreadCount(1); }
    /// Waits for the work in hand.
    ~BackgroundJob() override { cancel(); }

    /// Gives up any earlier job. `work(keepGoing)` must own all that it reads. `done(result)` is
    /// called on this object's thread, unless the job has been given up by then.
    template <class Work, class Done>
    void start(Work work, Done done) {
        cancel();
        isRunning_ = true;
        const KeepGoing isLatest = [latest = latest_, number = latest_->load()] {
            return *latest == number;
        };
        pool_->start(
            [this, pool = pool_.get(), isLatest, work = std::move(work), done = std::move(done)] {
                if (!isLatest()) return;
                yieldToTheWindow();
                auto result = std::make_shared<decltype(work(isLatest))>(work(isLatest));
                const auto deliver = [this, isLatest, result, done] {
                    if (!isLatest()) return;
                    isRunning_ = false;
                    done(std::move(*result));
                };
                QMetaObject::invokeMethod(pool, deliver, Qt::QueuedConnection);
            });
    }

    void cancel() {
        ++*latest_;
        isRunning_ = false;
        if (pool_) pool_->clear();
    }
    /// For its owner's destructor, which then need not wait: the work in hand ends unseen.
    void abandon() {
        cancel();
        QThreadPool* pool = pool_.release();
        pool->setParent(QCoreApplication::instance());
        pool->start([pool] { pool->deleteLater(); });
    }
    [[nodiscard]] bool isRunning() const { return isRunning_; }

private:
    std::shared_ptr<std::atomic<std::uint64_t>> latest_ =
        std::make_shared<std::atomic<std::uint64_t>>();
    bool isRunning_ = false;
    std::unique_ptr<QThreadPool> pool_ = std::make_unique<QThreadPool>();
};

} // namespace waysmith::editor
