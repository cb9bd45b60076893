// Requests for paths and flow fields, served by priority within a budget for each frame.
//
// A few searches are under way at once, each in a lane of its own. How the budget is shared among
// them depends on nothing but the requests, so threads change no answer and no timing. A search
// ends on the map that it began on, so edits never hold one up.
#pragma once

#include "play/flow_field.hpp"
#include "play/tick_pace.hpp"
#include "search/question_log.hpp"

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
    QuestionTag asker{}; ///< Only for captures, and not saved.
};

struct PathAnswer {
    Ticket ticket{};
    Path path{};
    std::shared_ptr<const FlowField> flow{};
    std::optional<CostMap> map{}; ///< That it was found on.
};

/// What the maps were made from, so that a search on an old one can be saved.
struct MapSource {
    std::shared_ptr<const Level> level{};
    std::uint64_t revision = 0;
};

class Archive;
class World;

class PathQueue {
public:
    /// Replaces any request with the same ticket. Of equal priorities, the older goes first.
    void submit(Ticket ticket, PathRequest request);
    void cancel(Ticket ticket);
    /// Searches on a map of another grid start again at the next run.
    void restartIfUnlike(std::size_t number, const CostMap& map);

    /// It returns the searches that ended. The rest carry on at the next run.
    std::vector<PathAnswer> run(std::span<const CostMap> maps, std::size_t expansions,
                                Executor* executor = nullptr);
    /// Likewise, unless there is `adopt`. That then takes each answer, within the time.
    std::vector<PathAnswer> run(std::span<const CostMap> maps, std::chrono::microseconds time,
                                const std::function<void(PathAnswer)>& adopt = {},
                                TickPace* pace = nullptr);
    void describe(Archive& archive, World& world);

    MapSource source; ///< Of the maps of the next run.

    [[nodiscard]] std::size_t size() const { return jobs_.size(); }
    /// In the last run.
    [[nodiscard]] std::size_t expanded() const { return expanded_; }

private:
    struct Turn {
        std::int64_t rank = 0;
        std::uint64_t serial = 0;
        Ticket ticket{};

        void describe(auto& archive) { archive(rank, serial, ticket); }
        friend auto operator<=>(const Turn&, const Turn&) = default;
    };
    struct Job {
        Turn turn{};
        PathRequest request{};

        void describe(auto& archive) {
            archive(turn, request.map, request.query, request.priority, request.flowFrom);
        }
    };
    /// A copy holds no search, but knows how far the original's got, and catches up when it runs.
    class Lane {
    public:
        Lane() = default;
        Lane(const Lane& other) : turn(other.turn), source(other.source), spent(other.spent) {
            if (other.map) map = withOrigin(*other.map, nullptr); // Its world is another.
        }
        Lane& operator=(const Lane&) = delete;

        void advance(const PathRequest& request, std::size_t expansions);
        PathAnswer takeAnswer();
        void clear();
        [[nodiscard]] bool hasBegun() const { return hasBegun_; }

        std::optional<Turn> turn;
        std::optional<CostMap> map;
        MapSource source;
        std::size_t spent = 0;
        std::size_t lastSpent = 0;
        bool isDone = false;

    private:
        [[nodiscard]] bool hasPassed(std::span<const Cell> cells);

        PathFinder finder_;
        std::shared_ptr<FlowField> flow_;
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
    std::chrono::steady_clock::duration slowestAnswer_{};
};

} // namespace waysmith
