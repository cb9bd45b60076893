// What a search answers.
#pragma once

#include <waysmith/grid/grid.hpp>
#include <waysmith/level/query.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

enum class Outcome : std::uint8_t {
    NotStarted,
    Searching,
    Found,
    StartOutside,
    GoalOutside,
    StartBlocked,
    GoalBlocked,
    SeparateRegions, ///< Known without searching.
    Exhausted,       ///< Every reachable cell was tried: links or ledges lead only the other way.
    StartTooNarrow,
    GoalTooNarrow,
    LimitReached,
    Closest, ///< The path ends as near to the goal as it could: see `Query::orClosest`.
    Refused, ///< The algorithm does not fit the map: see `Path::refusal`.
    Flooded, ///< A flow field or a movement range is complete.
    CutOff,  ///< Every cell that the map's situation leaves in reach was tried.
};

/// The outcome as an English phrase, such as "the goal is on a blocked cell".
std::string_view describe(Outcome outcome);

/// A corner of a route that leaves the grid.
struct Waypoint {
    Point at{};          ///< In cells.
    bool byLink = false; ///< Whether a link leads here from the waypoint before.
    bool byJoin = false; ///< Whether a join does. Then that waypoint is on another floor.
};

struct Path {
    Outcome outcome = Outcome::NotStarted;
    Algorithm algorithm = Algorithm::AStar; ///< The one that ran; never `Auto`.
    std::vector<Cell> cells{}; ///< Every cell, both ends included, if `Found` or `Closest`.
    double cost = 0;           ///< In cells, whatever the cell size. Along `points`, if any.
    std::size_t expanded = 0;
    std::vector<Waypoint> points{}; ///< Only from `Theta`.
    std::vector<Cell> coarse{};     ///< The jump points, subgoals or portals on the way.
    std::string refusal{};
    std::size_t goal = 0; ///< From `beginNearest`: the index of the one that it ends at.

    [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
};

/// Whether the query's heuristic, times its weight, can be above the true cost on this grid, so
/// that the path may not be the cheapest.
bool canOverestimate(const Grid& grid, const Query& query);

} // namespace waysmith
