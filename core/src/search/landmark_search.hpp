// A* guided by a bake's landmarks. It crosses each intact tile in one step, and goes cell by cell
// through the others and those of its two ends.
#pragma once

#include "search/speed_up.hpp"
#include "search/strategy.hpp"

namespace waysmith {

class LandmarkSearch final : public Strategy {
public:
    /// That of the next search's map.
    void use(const SpeedUp& speedUp) { speedUp_ = &speedUp; }

    void begin(SearchState& state) override;
    BestFirst::State run(SearchState& state, std::size_t expansions) override;
    void extract(const SearchState& state, NodeId end, Path& path) override;
    /// That cell is seldom on a tile's line.
    [[nodiscard]] bool needsFloodForClosest() const override { return true; }

private:
    const SpeedUp* speedUp_ = nullptr;
};

} // namespace waysmith
