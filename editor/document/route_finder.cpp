#include "document/route_finder.hpp"

#include <waysmith/tools/inspection/cost_maps.hpp>
#include <waysmith/tools/inspection/unpacked_bake.hpp>

namespace waysmith::editor {
namespace {

/// That of a captured search or of a baked file.
std::optional<CostMap> gamesMapFor(const RouteRequest& request) {
    if (!request.bake && !request.game) return std::nullopt;
    const CostMap map =
        request.game ? request.game->map : bakedMapOf(*request.bake, request.profile);
    return request.algorithm.usesSpeedUp() ? map : withoutSpeedUp(map);
}

} // namespace

std::optional<RouteAnswer> RouteFinder::find(const RouteRequest& request,
                                             const KeepGoing& keepGoing) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds shortSearch{80};

    if (!finder_ || findersPlugin_ != request.algorithm.plugin)
        finder_ = request.algorithm.makeSearch();
    findersPlugin_ = request.algorithm.plugin;
    std::optional<CostMap> sped = gamesMapFor(request);
    if (!sped && request.algorithm.usesSpeedUp() && (request.waitsForSpeedUp || !lacksSpeedUp_)) {
        const auto deadline = Clock::now() + shortSearch;
        const auto baked = world_.bakedCostMap(request.level, request.profile.name, [&] {
            return request.waitsForSpeedUp ? keepGoing() : Clock::now() < deadline;
        });
        lacksSpeedUp_ = !baked;
        if (baked) sped = *baked;
    }
    if (!sped && request.waitsForSpeedUp) return std::nullopt;
    CostMap map = sped ? *sped : world_.costMap(request.level, request.profile.name);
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
    return RouteAnswer{ends,
                       path,
                       std::move(smoothed),
                       unsmoothed,
                       searchTime,
                       finder_->scratchBytes(),
                       std::move(map),
                       request.algorithm.usesSpeedUp() && !sped};
}

} // namespace waysmith::editor
