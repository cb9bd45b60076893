// LinkEdge point search: A* that expands only the cells at which a cheapest path can turn.
#pragma once

#include "search/strategy.hpp"

namespace waysmith {

class JumpSearch final : public Strategy {
public:
    /// Why it would answer wrongly on this map; empty if it fits.
    static std::string_view refusal(const CostField& field);

    void begin(SearchState& state) override;
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;
};

} // namespace waysmith
