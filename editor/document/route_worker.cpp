#include "document/route_worker.hpp"

#include "explain/keep_going.hpp"

#include <atomic>
#include <utility>

namespace waysmith::editor {

RouteWorker::RouteWorker(std::function<void()> onAnswer)
    : onAnswer_(std::move(onAnswer)), thread_([this] { serve(); }) {}

RouteWorker::~RouteWorker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void RouteWorker::post(RouteRequest request) {
    {
        const std::scoped_lock lock(mutex_);
        request_ = std::move(request);
        if (answer_) answer_->map.reset();
    }
    wake_.notify_one();
}

std::optional<RouteAnswer> RouteWorker::takeAnswer() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(answer_, std::nullopt);
}

void RouteWorker::serve() {
    while (const auto request = nextRequest()) {
        auto answer = search(*request);
        if (!answer) continue;
        {
            const std::scoped_lock lock(mutex_);
            if (request_) answer->map.reset();
            answer_ = std::move(answer);
        }
        onAnswer_();
    }
}

std::optional<RouteRequest> RouteWorker::nextRequest() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || request_; });
    if (stopping_) return std::nullopt;
    return std::exchange(request_, std::nullopt);
}

std::optional<RouteAnswer> RouteWorker::search(const RouteRequest& request) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds shortSearch{80};

    if (!finder_ || findersPlugin_ != request.algorithm.plugin)
        finder_ = request.algorithm.makeSearch();
    findersPlugin_ = request.algorithm.plugin;
    CostMap map = costs_.update(request.level, request.profile);
    if (request.query.algorithm == Algorithm::Baked) {
        // As with a search, a short bake is finished even if it is overtaken.
        const auto deadline = Clock::now() + shortSearch;
        std::atomic<bool> goesOn = true;
        map = speedUps_.addTo(map, request.level, request.profile,
                              [&] { return goesOn = Clock::now() < deadline || !isOvertaken(); });
        if (!goesOn) return std::nullopt;
    } else {
        speedUps_ = {};
    }
    const Ends ends = request.ends ? *request.ends : suggestEnds(map);
    Query query = request.query;
    query.start = ends.start;
    query.goal = ends.goal;

    const auto began = Clock::now();
    finder_->begin(map, query, nullptr);
    const Path& path =
        runWhile(*finder_, [&] { return Clock::now() - began < shortSearch || !isOvertaken(); });
    const auto searchTime = Clock::now() - began;
    if (path.outcome == Outcome::Searching) {
        finder_->cancel();
        return std::nullopt;
    }
    SmoothPath smoothed;
    if (request.smoothing != Smoothing::None && path.points.empty())
        smoothed = smooth(map, path.cells, request.smoothing);
    const double unsmoothed =
        smoothed.points.empty() ? 0 : smooth(map, path.cells, Smoothing::None).cost;
    return RouteAnswer{ends,          path,       std::move(smoothed),
                       unsmoothed,    searchTime, finder_->scratchBytes(),
                       std::move(map)};
}

bool RouteWorker::isOvertaken() {
    const std::scoped_lock lock(mutex_);
    return stopping_ || request_;
}

} // namespace waysmith::editor
