// The strategies that a finder chooses among. Each has a source file of its own.
#pragma once

#include "search/clusters.hpp"
#include "search/strategy.hpp"
#include "search/tunable_graph.hpp"

namespace waysmith {

/// The algorithms that step from cell to cell: A*, Dijkstra, their inexact kin, and floods.
class CellSearch final : public Strategy {
public:
    void begin(SearchState& state) override;
    /// A* to the cheapest of the goals, which are on the map.
    void beginNearest(SearchState& state, std::span<const Cell> goals);
    /// Dijkstra's, with no goal.
    void beginFlood(SearchState& state, std::span<const Cell> sources, Cost budget);
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;

    [[nodiscard]] Cost estimateAt(Cell cell) const { return tuning_.estimateAt(cell); }

private:
    Tuning tuning_;
    GoalSet goals_;
    bool isPlain_ = true; ///< Whether `GridGraph` can do all that the tuning asks.
};

/// Jump point search: A* that expands only the cells at which a cheapest path can turn.
class JumpSearch final : public Strategy {
public:
    /// Why it would answer wrongly on this map; empty if it fits.
    static std::string_view refusal(const CostField& field);

    void begin(SearchState& state) override;
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;
};

/// Theta*: A* in which a cell's parent may be any earlier cell that a straight line reaches.
class ThetaSearch final : public Strategy {
public:
    void begin(SearchState& state) override;
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;

private:
    std::vector<Cell> corners_;
};

/// Hierarchical search: A* from portal to portal, then A* on cells along a few clusters at a time.
class ClusterSearch final : public Strategy {
public:
    void begin(SearchState& state) override;
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;
    /// That cell is seldom a portal.
    [[nodiscard]] bool needsFloodForClosest() const override { return true; }

    [[nodiscard]] std::size_t bytes() const { return local_ ? local_->bytes() : 0; }

private:
    class Graph;

    void joinToPortals(const SearchState& state, Cell end, Sweep sweep);
    void refine(const SearchState& state, Cell to, CellRect within, std::vector<Cell>& cells);

    std::optional<BestFirst> local_;      ///< For searches inside clusters; made on first use.
    std::vector<Cluster::Edge> endEdges_; ///< Sorted: from the start, and to the goal.
};

} // namespace waysmith
