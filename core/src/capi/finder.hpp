// What lies behind a finder's handle.
#pragma once

#include "capi/open_world.hpp"

#include <waysmith/play/local_avoidance.hpp>
#include <waysmith/search/path_finder.hpp>
#include <waysmith/search/smoothing.hpp>
#include <waysmith/volume/flight.hpp>

namespace waysmith::capi {

/// A `WsQuery` as a value, which points to nothing of the caller's.
struct Request {
    WsQuestion question = WsQuestionPath;
    Query query{};
    Point from{};
    Point to{};
    double budget = 0;
    double range = 0;
    std::uint64_t seed = 0;
    WsSmoothing smoothing = WsSmoothingOff;
    std::vector<Cell> cells{};
    Situation situation{};
    std::vector<WorldEdit> edits{};
    std::string profile{};
    std::vector<std::string> keys{};
    std::shared_ptr<OpenFog> fog{};
    std::uint64_t unit = 0;
    std::string label{};
    std::uint32_t ticket = 0;

    /// It uses its memory again.
    void read(Call& call, const WsQuery& given, std::string_view usualProfile);
};

/// Of all the last answers.
struct AnswerLists {
    std::vector<WsCell> cells;
    std::vector<WsWaypoint> waypoints;

    void clear() {
        cells.clear();
        waypoints.clear();
    }
};

/// Answers one request at a time. It holds the world's lock only to take a map, or places.
class Asker {
public:
    /// Starts on `request`. The outcome is then `WsOutcomeSearching` unless the call fails.
    void begin(Call& call, OpenWorld& world);
    /// When the search ends, its cells and waypoints are added to the lists.
    const WsAnswer& run(OpenWorld& world, std::size_t expansions, AnswerLists& lists);
    /// Forgets the question, and any field.
    void cancel();
    /// Forgets the question, but not a field that is complete.
    void dropAnswer();

    [[nodiscard]] bool hasQuestion() const { return hasQuestion_; }
    [[nodiscard]] bool hasField() const { return hasField_; }
    [[nodiscard]] WsVisit visit(Cell cell) const;

    Request request;

private:
    void start(const CostMap& plain);
    /// Those that cannot be sliced.
    void answerAtOnce();
    void findOne(std::optional<Cell> cell);
    void conclude(OpenWorld& world, const Path& path, AnswerLists& lists);

    PathFinder paths_;
    std::optional<CostMap> map_; ///< Only until it ends, as edits cost more while it is held.
    std::optional<Path> ready_;  ///< An answer that took no slices.
    WsAnswer answer_{};
    bool hasQuestion_ = false;
    bool hasField_ = false;
};

/// Its lock is taken before its world's.
struct Finder : OwnLock {
    static constexpr std::string_view noun = "finder";
    struct Turn {
        std::int64_t rank = 0;
        std::uint64_t serial = 0;

        friend auto operator<=>(Turn, Turn) = default;
    };

    /// Nothing if the call fails.
    std::optional<CostMap> costMap(Call& call) const;
    void begin(Call& call, const WsQuery& query);
    void expectOnMap(Call& call, WsCell cell) const;

    std::shared_ptr<OpenWorld> world;
    std::string profile;
    CellRect bounds; ///< Of the map, which never change.
    Asker asker;
    AnswerLists lists;
    std::map<Turn, Request> queue;
    Asker server;                       ///< On the request that has left the queue.
    std::uint32_t servedExpansions = 0; ///< For that one, so far.
    std::uint64_t submitted = 0;
    FieldOfView view;
    LocalAvoidance avoidance;
    FlightFinder flights;
    std::vector<Cell> seen;
};

} // namespace waysmith::capi
