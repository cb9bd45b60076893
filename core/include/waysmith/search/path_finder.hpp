// Cheapest paths on a cost map: at once, a slice at a time, or step by step.
#pragma once

#include <waysmith/level/cost_map.hpp>
#include <waysmith/search/observer.hpp>
#include <waysmith/search/path.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace waysmith {

/// A resumable search. Implement it to add an algorithm.
/// The `Path` that it returns lasts until the next query.
class PathSearch {
public:
    virtual ~PathSearch() = default;

    /// Starts a search and expands nothing yet. The search keeps the map until it ends; the
    /// observer, which may be null, must last as long.
    virtual const Path& begin(const CostMap& map, const Query& query, SearchObserver* observer) = 0;
    /// Expands at most `expansions` cells. The outcome is `Searching` while there is more to do.
    virtual const Path& run(std::size_t expansions) = 0;
    /// Forgets the search and lets go of its map.
    virtual void cancel() = 0;
    /// The most scratch memory that any one search has touched.
    [[nodiscard]] virtual std::size_t scratchBytes() const = 0;

    /// `begin`, then `run` to the end.
    const Path& find(const CostMap& map, const Query& query);
    const Path& step() { return run(1); }
};

/// What a search knows about a cell that it has reached. Costs are in cells.
struct Visit {
    bool closed = false;
    Cell parent{}; ///< The cell itself at the start.
    double g = 0;
    double h = 0;
};

/// Runs every built-in algorithm, and owns the scratch memory of one search at a time: keep one for
/// each thread, and use it for any map. Once warm, that is after a search as large on a map as
/// large, a query allocates nothing. `JumpPoints` and `Hierarchical` also keep data with the map,
/// made as it is first needed.
class PathFinder final : public PathSearch {
public:
    PathFinder();
    PathFinder(PathFinder&& other) noexcept;
    PathFinder& operator=(PathFinder&& other) noexcept;
    ~PathFinder() override;

    const Path& begin(const CostMap& map, const Query& query, SearchObserver* observer) override;
    const Path& begin(const CostMap& map, const Query& query) { return begin(map, query, nullptr); }
    /// A* from the goal to the start, whatever the query's algorithm. The path still runs forwards.
    const Path& beginBackward(const CostMap& map, const Query& query,
                              SearchObserver* observer = nullptr);
    /// A flow field. Once it is `Flooded`, a cell's `visit` has the cost to the nearest goal as
    /// `g` and the next cell as `parent`. Goals that are not passable are left out.
    const Path& beginFlow(const CostMap& map, std::span<const Cell> goals,
                          SearchObserver* observer = nullptr);
    /// A movement range. Once it is `Flooded`, `closedCells` are those that cost at most `budget`.
    const Path& beginRange(const CostMap& map, Cell start, double budget,
                           SearchObserver* observer = nullptr);
    /// A* to whichever goal is the cheapest to reach. `Path::goal` then says which that is.
    const Path& beginNearest(const CostMap& map, Cell start, std::span<const Cell> goals,
                             SearchObserver* observer = nullptr);
    /// A path to flee along: of the cells that cost at most `budget`, to the one that is furthest
    /// in a straight line from its nearest threat, and of those to the cheapest.
    const Path& beginEscape(const CostMap& map, Cell start, std::span<const Cell> threats,
                            double budget, SearchObserver* observer = nullptr);

    const Path& run(std::size_t expansions) override;
    /// Runs to the end.
    const Path& finish();
    void cancel() override;

    [[nodiscard]] const Path& path() const;
    /// Nothing for a cell that the search has not reached, or if it ran on a baked hierarchy.
    [[nodiscard]] std::optional<Visit> visit(Cell cell) const;
    /// In reading order.
    [[nodiscard]] std::vector<Cell> closedCells() const;
    [[nodiscard]] std::size_t scratchBytes() const override;

private:
    friend detail::Inside<PathFinder>;
    class Search;
    std::unique_ptr<Search> search_;
};

} // namespace waysmith
