// The thread that finds the live path, always for the latest request.
#pragma once

#include "document/route_ends.hpp"
#include "host/algorithms.hpp"
#include "level/built_cost_field.hpp"
#include "search/speed_up.hpp"

#include <waysmith/search/smoothing.hpp>

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace waysmith::editor {

struct RouteRequest {
    Level level{};
    Profile profile{};
    std::optional<Ends> ends{}; ///< The worker suggests them when there are none.
    AlgorithmChoice algorithm{};
    Query query{}; ///< For all but the ends.
    Smoothing smoothing = Smoothing::None;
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
};

class RouteWorker {
public:
    /// `onAnswer` is called on the worker's thread.
    explicit RouteWorker(std::function<void()> onAnswer);
    RouteWorker(const RouteWorker&) = delete;
    RouteWorker& operator=(const RouteWorker&) = delete;
    ~RouteWorker();

    /// Replaces any request that is waiting. A search under way is finished only if it is short,
    /// so that the path keeps moving during a stroke and a long search never holds up the next.
    void post(RouteRequest request);
    std::optional<RouteAnswer> takeAnswer();

private:
    void serve();
    std::optional<RouteRequest> nextRequest();
    std::optional<RouteAnswer> search(const RouteRequest& request);
    bool isOvertaken();

    std::function<void()> onAnswer_;
    CostMapUpdater costs_;
    SpeedUpCache speedUps_;
    std::unique_ptr<PathSearch> finder_;
    const SearchAlgorithm* findersPlugin_ = nullptr;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::optional<RouteRequest> request_;
    std::optional<RouteAnswer> answer_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace waysmith::editor
