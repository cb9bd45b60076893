// Hierarchical search: A* from portal to portal, then A* on cells along a few clusters at a time.
#pragma once

#include "search/clusters.hpp"
#include "search/strategy.hpp"

namespace waysmith {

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
