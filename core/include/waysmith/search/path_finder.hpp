// Cheapest paths on a cost map: at once, a slice at a time, or step by step.
#pragma once

#include <waysmith/level/cost_map.hpp>
#include <waysmith/search/observer.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace waysmith {

/// `Auto` is the fastest algorithm that is exact on the map.
enum class Algorithm : std::uint8_t { Auto, AStar, Dijkstra };

struct Query {
    Cell start{};
    Cell goal{};
    Algorithm algorithm = Algorithm::Auto;

    friend bool operator==(const Query&, const Query&) = default;
};

enum class Outcome : std::uint8_t {
    NotStarted,
    Searching,
    Found,
    StartOutside,
    GoalOutside,
    StartBlocked,
    GoalBlocked,
    SeparateRegions, ///< Known without searching.
    Exhausted,       ///< Every reachable cell was tried: links lead only the other way.
};

/// The outcome as an English phrase, such as "the goal is on a blocked cell".
std::string_view describe(Outcome outcome);

struct Path {
    Outcome outcome = Outcome::NotStarted;
    Algorithm algorithm = Algorithm::AStar; ///< The one that ran; never `Auto`.
    std::vector<Cell> cells{};              ///< Start and goal included; empty unless found.
    double cost = 0;                        ///< In cells, whatever the cell size.
    std::size_t expanded = 0;

    [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
};

/// What a search knows about a cell that it has reached. Costs are in cells.
struct Visit {
    bool closed = false;
    Cell parent{}; ///< The cell itself at the start.
    double g = 0;
    double h = 0;
};

/// Owns the scratch memory of one search at a time: keep one for each thread, and use it for any
/// map. Once warm, that is after a search as large on a map as large, a query allocates nothing.
/// The `Path` that it returns lasts until the next query.
class PathFinder {
public:
    PathFinder();
    PathFinder(PathFinder&& other) noexcept;
    PathFinder& operator=(PathFinder&& other) noexcept;
    ~PathFinder();

    /// `begin`, then `run` to the end.
    const Path& find(const CostMap& map, const Query& query);

    /// Starts a search and expands nothing yet. The finder keeps the map until the search ends;
    /// the observer must last as long.
    const Path& begin(const CostMap& map, const Query& query, SearchObserver* observer = nullptr);
    /// Expands at most `expansions` cells. The outcome is `Searching` while there is more to do.
    const Path& run(std::size_t expansions);
    const Path& step() { return run(1); }
    /// Forgets the search and lets go of its map.
    void cancel();

    [[nodiscard]] const Path& path() const;
    /// Nothing for a cell that the search has not reached.
    [[nodiscard]] std::optional<Visit> visit(Cell cell) const;
    /// The most scratch memory that any one search has touched.
    [[nodiscard]] std::size_t scratchBytes() const;

private:
    class Search;
    std::unique_ptr<Search> search_;
};

} // namespace waysmith
