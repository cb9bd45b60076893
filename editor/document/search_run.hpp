// One search, run to its end and recorded, for the debugger and for pictures.
#pragma once

#include "document/game_search.hpp"
#include "host/algorithms.hpp"
#include "host/trace/trace_comparison.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/tools/explain/moment.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

#include <chrono>

namespace waysmith::editor {

enum class SearchTask : std::uint8_t { Path, Flow, Range, Nearest, Approach, Escape };

/// Whether it has a goal to estimate the way to.
constexpr bool isGuided(SearchTask task) {
    return task == SearchTask::Path || task == SearchTask::Nearest || task == SearchTask::Approach;
}
constexpr bool takesMoreGoals(SearchTask task) {
    return task == SearchTask::Flow || task == SearchTask::Nearest || task == SearchTask::Escape;
}

struct SearchRequest {
    Level level{};
    Profile profile{};
    AlgorithmChoice algorithm = AlgorithmChoice::of(Algorithm::AStar);
    Query query{};
    SearchTask task = SearchTask::Path;
    std::vector<Cell> moreGoals{}; ///< Or more threats.
    double budget = 0;             ///< Of a movement range or an escape, or the range to come into.
    bool wantsTruth = false;
    bool wantsTime = false;
    std::optional<Situation> situation{};
    std::shared_ptr<const Navigation> bake{}; ///< Then its speed-up is used, and none is made.
    std::shared_ptr<const GameSearch> game{}; ///< Likewise, if the map is this one's.
    std::shared_ptr<const Trace> trace{};     ///< Only of a run that was replayed from one.
};

/// It never changes, so threads may share it.
struct SearchRun {
    /// `map` is of the request's level and profile.
    SearchRun(SearchRequest asked, CostMap costs, const KeepGoing& keepGoing);
    /// The trace, replayed on the map of our own search and compared with that.
    SearchRun(const std::shared_ptr<const Trace>& trace, const SearchRun& ours);

    [[nodiscard]] SpeedUpKind speedUpUsed() const;
    [[nodiscard]] OpenOrder openOrder() const {
        if (path.algorithm == Algorithm::Baked) return OpenOrder::ByRank;
        return path.algorithm == Algorithm::Greedy ? OpenOrder::ByH : OpenOrder::ByF;
    }
    /// Whether it skips most cells, so that its few must be drawn larger.
    [[nodiscard]] bool isSparse() const {
        return path.algorithm == Algorithm::JumpPoints ||
               path.algorithm == Algorithm::Hierarchical || path.algorithm == Algorithm::Baked;
    }

    SearchRequest request;
    CostMap map;
    Recording recording;
    Path path;
    std::size_t scratchBytes = 0;
    std::chrono::duration<double, std::milli> time{}; ///< Of a warm search that is not recorded.
    std::optional<PathFinder> truth;                  ///< A flow field to the goal.
    std::optional<TraceComparison> comparison;        ///< Only of a trace.
};

} // namespace waysmith::editor
