// The algorithms that step from cell to cell: A*, Dijkstra, their inexact kin, and floods.
#pragma once

#include "search/strategy.hpp"
#include "search/tunable_graph.hpp"

namespace waysmith {

class CellSearch final : public Strategy {
public:
    void begin(SearchState& state) override;
    /// Dijkstra's, with no goal.
    void beginFlood(SearchState& state, std::span<const Cell> sources, Cost budget);
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;

private:
    Tuning tuning_;
    bool isPlain_ = true; ///< Whether `GridGraph` can do all that the tuning asks.
};

} // namespace waysmith
