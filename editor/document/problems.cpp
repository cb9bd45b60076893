#include "document/problems.hpp"

namespace waysmith::editor {

Problems::Problems(const Workspace& workspace) : workspace_(workspace) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(150));
    connect(&pause_, &QTimer::timeout, this, [this] {
        job_.start([level = workspace_.level()](
                       const KeepGoing& keepGoing) { return runChecks(level, keepGoing); },
                   [this](std::vector<CheckResult> results) {
                       adopt(std::move(results),
                             pause_.isActive() ? State::Checking : State::Current);
                   });
    });
    connect(&workspace, &Workspace::opened, this, [this] {
        job_.cancel();
        adopt({}, State::Checking);
    });
    connect(&workspace, &Workspace::levelChanged, this, &Problems::outdate);
    outdate();
}

void Problems::setWatched(bool isWatched) {
    isWatched_ = isWatched;
    if (isWatched && state_ == State::Unchecked) outdate();
}

void Problems::outdate() {
    constexpr std::size_t mostCellsUnasked = std::size_t{1024} * 1024;
    if (!isWatched_ && workspace_.level().grid.cellCount() > mostCellsUnasked) {
        pause_.stop();
        job_.cancel();
        if (state_ != State::Unchecked) adopt({}, State::Unchecked);
        return;
    }
    // The timer is not restarted, so that the list also follows a long stroke.
    if (!pause_.isActive()) pause_.start();
    if (std::exchange(state_, State::Checking) != State::Checking) emit changed();
}

void Problems::adopt(std::vector<CheckResult> results, State state) {
    results_ = std::move(results);
    all_.clear();
    for (const CheckResult& result : results_)
        all_.insert(all_.end(), result.problems.begin(), result.problems.end());
    state_ = state;
    emit changed();
}

} // namespace waysmith::editor
