#include "document/route_finder.hpp"

#include <atomic>

namespace waysmith::editor {

std::optional<RouteAnswer> RouteFinder::find(const RouteRequest& request,
                                             const KeepGoing& keepGoing) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds shortSearch{80};

    if (!finder_ || findersPlugin_ != request.algorithm.plugin)
        finder_ = request.algorithm.makeSearch();
    findersPlugin_ = request.algorithm.plugin;
    // As with a search, a short bake is finished even if it is overtaken.
    const auto deadline = Clock::now() + shortSearch;
    std::atomic<bool> goesOn = true;
    CostMap map =
        request.query.algorithm == Algorithm::Baked
            ? world_.bakedCostMap(request.level, request.profile.name,
                                  [&] { return goesOn = Clock::now() < deadline || keepGoing(); })
            : world_.costMap(request.level, request.profile.name);
    if (!goesOn) return std::nullopt;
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
