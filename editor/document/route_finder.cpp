#include "document/route_finder.hpp"

#include <atomic>
#include <utility>

namespace waysmith::editor {

std::optional<RouteAnswer> RouteFinder::find(const RouteRequest& request,
                                             const KeepGoing& keepGoing) {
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
                              [&] { return goesOn = Clock::now() < deadline || keepGoing(); });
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
        runWhile(*finder_, [&] { return Clock::now() - began < shortSearch || keepGoing(); });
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

} // namespace waysmith::editor
