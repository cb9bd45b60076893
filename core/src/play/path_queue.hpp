// Requests for paths and flow fields, served by priority within a budget for each frame.
//
// A few searches are under way at once, each in a lane of its own. How the budget is shared among
// them depends on nothing but the requests, so threads change no answer and no timing.
#pragma once

#include "play/flow_field.hpp"

#include <waysmith/base/executor.hpp>
#include <waysmith/search/path_finder.hpp>

#include <chrono>
#include <map>
#include <set>

namespace waysmith {

/// Chosen by whoever asks.
enum class Ticket : std::uint32_t {};

struct PathRequest {
    std::size_t map = 0; ///< An index into the maps that `run` is given.
    Query query{};
    int priority = 0;
    /// If there are any, a flow field to the query's goal is flooded until it has passed them all.
    std::vector<Cell> flowFrom{};
};

struct PathAnswer {
    Ticket ticket{};
    Path path{};
    std::shared_ptr<const FlowField> flow{};
};

class PathQueue {
public:
    /// Replaces any request with the same ticket. Of equal priorities, the older goes first.
    void submit(Ticket ticket, PathRequest request);
    void cancel(Ticket ticket);
    /// Call before a map changes: searches on it let go of it, and start again at the next run.
    void restartOn(std::size_t map);

    /// Both return the searches that ended. The rest carry on at the next run.
    std::vector<PathAnswer> run(std::span<const CostMap> maps, std::size_t expansions,
                                Executor* executor = nullptr);
    std::vector<PathAnswer> run(std::span<const CostMap> maps, std::chrono::microseconds time);

    [[nodiscard]] std::size_t size() const { return jobs_.size(); }
    /// In the last run.
    [[nodiscard]] std::size_t expanded() const { return expanded_; }

private:
    struct Turn {
        std::int64_t rank = 0;
        std::uint64_t serial = 0;
        Ticket ticket{};

        friend auto operator<=>(const Turn&, const Turn&) = default;
    };
    struct Job {
        Turn turn{};
        PathRequest request{};
    };
    /// A copy holds no search, but knows how far the original's got, and catches up when it runs.
    class Lane {
    public:
        Lane() = default;
        Lane(const Lane& other) : turn(other.turn), spent_(other.spent_) {}
        Lane& operator=(const Lane&) = delete;

        void advance(const CostMap& map, const PathRequest& request, std::size_t expansions);
        PathAnswer takeAnswer();
        void clear();
        [[nodiscard]] bool hasBegun() const { return hasBegun_; }

        std::optional<Turn> turn;
        std::size_t lastSpent = 0;
        bool isDone = false;

    private:
        [[nodiscard]] bool hasPassed(std::span<const Cell> cells);

        PathFinder finder_;
        std::shared_ptr<FlowField> flow_;
        std::size_t spent_ = 0;
        std::size_t passed_ = 0;
        bool hasBegun_ = false;
    };

    /// The busy lanes, the most urgent first.
    std::vector<Lane*> fillLanes(std::size_t most);
    void advance(Lane& lane, std::span<const CostMap> maps, std::size_t expansions) const;
    void collect(Lane& lane, std::vector<PathAnswer>& answers);

    std::map<Ticket, Job> jobs_;
    std::set<Turn> turns_;
    std::array<Lane, 4> lanes_;
    std::uint64_t serial_ = 0;
    std::size_t expanded_ = 0;
    std::chrono::steady_clock::duration slowestStart_{};
};

} // namespace waysmith
