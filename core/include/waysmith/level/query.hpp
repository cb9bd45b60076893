// What a search is asked. It is plain data, so that a level can save one.
#pragma once

#include <waysmith/grid/cell.hpp>

#include <cstddef>
#include <cstdint>

namespace waysmith {

enum class Algorithm : std::uint8_t {
    Auto, ///< The fastest that is exact on the map.
    AStar,
    Dijkstra,
    JumpPoints, ///< Exact. Needs squares of one cost under `NoCorners`, with no links or barriers.
    Baked,      ///< Exact. Uses the speed-up of a baked map, and is `Auto` on a map without one.
    // The rest may miss the cheapest path.
    BreadthFirst, ///< The fewest steps.
    Greedy,       ///< Follows the estimate alone.
    Weighted,     ///< A* with its estimate multiplied by `Query::weight`.
    Theta,        ///< Straight lines at any angle.
    Hierarchical, ///< A* over clusters of cells, then refined.
};

/// A distance to the goal, priced as the map's cheapest terrain and allowing for links.
/// `Auto` is the tightest that never overestimates on the grid.
enum class Heuristic : std::uint8_t { Auto, Octile, Manhattan, Euclidean, Chebyshev, Hex, Zero };

/// Which of two open cells with the same f is expanded first.
enum class TieBreak : std::uint8_t {
    Newest,
    Oldest,
    NearestGoal, ///< The lower h.
    Straightest, ///< The nearer to the line from the start to the goal.
};

inline constexpr double maxWeight = 100;

struct Query {
    Cell start{};
    Cell goal{};
    Algorithm algorithm = Algorithm::Auto;
    /// These two apply to `AStar`, `Weighted` and `Greedy`; the tie-break also to `Dijkstra`.
    Heuristic heuristic = Heuristic::Auto;
    TieBreak tieBreak = TieBreak::Newest;
    double weight = 1.5;           ///< From 1 to `maxWeight`.
    std::size_t maxExpansions = 0; ///< 0 for no limit.
    /// When the goal cannot be reached, or not within the limit, go as near to it as possible.
    bool orClosest = false;

    friend bool operator==(const Query&, const Query&) = default;
};

} // namespace waysmith
