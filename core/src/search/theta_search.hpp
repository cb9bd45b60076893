// Theta*: A* in which a cell's parent may be any earlier cell that a straight line reaches.
#pragma once

#include "search/strategy.hpp"

namespace waysmith {

class ThetaSearch final : public Strategy {
public:
    void begin(SearchState& state) override;
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;

private:
    std::vector<Cell> corners_;
};

} // namespace waysmith
