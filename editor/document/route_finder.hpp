// Finds the live path on a worker, repairing its maps from one request to the next.
#pragma once

#include "document/game_search.hpp"
#include "document/route_ends.hpp"
#include "host/algorithms.hpp"

#include <waysmith/search/smoothing.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>
#include <waysmith/tools/replay/edited_world.hpp>

#include <chrono>

namespace waysmith::editor {

struct RouteRequest {
    Level level{};
    Profile profile{};
    std::optional<Ends> ends{}; ///< The worker suggests them when there are none.
    AlgorithmChoice algorithm{};
    Query query{}; ///< For all but the ends.
    Smoothing smoothing = Smoothing::None;
    bool waitsForSpeedUp = false;
    std::shared_ptr<const Navigation> bake{}; ///< Its maps stand in for the level's.
    std::shared_ptr<const GameSearch> game{}; ///< So does its map.
};

struct RouteAnswer {
    Ends ends{};
    Path path{};
    SmoothPath smoothed{};     ///< Empty unless it was asked for, and the path keeps to the grid.
    double unsmoothedCost = 0; ///< Measured as the smoothed path is.
    std::chrono::duration<double, std::milli> searchTime{};
    std::size_t scratchBytes = 0;
    /// Only on the answer to the latest request. Holding it through the next one costs a copy.
    std::optional<CostMap> map{};
    /// The speed-up was not ready, so a game may get other cells at the same cost.
    bool isProvisional = false;
};

class RouteFinder {
public:
    /// Nothing if it was given up. A short search is finished even then, so that the path keeps
    /// moving during a stroke and a long search never holds up the next.
    std::optional<RouteAnswer> find(const RouteRequest& request, const KeepGoing& keepGoing);

private:
    EditedWorld world_;
    bool lacksSpeedUp_ = false; ///< The last try at one was given up.
    std::unique_ptr<PathSearch> finder_;
    const SearchAlgorithm* findersPlugin_ = nullptr;
};

} // namespace waysmith::editor
