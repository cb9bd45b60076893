// Work that may take longer than a frame: it runs on another thread while the window stays alive.
#pragma once

#include "document/operating_system.hpp"

#include <QThreadPool>

#include <future>
#include <memory>

class QWidget;

namespace waysmith::editor {

/// Returns false if the user gave up. Progress shows only when the wait is long enough to notice.
/// `share`, if given, says how much is done.
bool waitWithProgress(QWidget* window, const QString& label,
                      const std::function<bool(std::chrono::milliseconds)>& finishesWithin,
                      const std::function<double()>& share = {});

/// Not Qt's global pool: its painting waits for that one, so the progress bar would freeze.
QThreadPool& longTaskPool();

/// Null if it was cancelled. The work then runs on unseen, so it must own all that it reads.
template <class Work, class Value = std::invoke_result_t<Work>>
std::unique_ptr<Value> runLongTask(QWidget* window, const QString& label, Work work,
                                   const std::function<double()>& share = {}) {
    const auto task = std::make_shared<std::packaged_task<std::unique_ptr<Value>()>>(
        [work = std::move(work)]() mutable { return std::make_unique<Value>(work()); });
    auto result = task->get_future();
    longTaskPool().start([task] {
        yieldToTheWindow();
        (*task)();
    });
    const auto finishesWithin = [&](std::chrono::milliseconds wait) {
        return result.wait_for(wait) == std::future_status::ready;
    };
    return waitWithProgress(window, label, finishesWithin, share) ? result.get() : nullptr;
}

} // namespace waysmith::editor
