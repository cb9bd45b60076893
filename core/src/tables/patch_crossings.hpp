// The cheapest way from each cell of a patch's rim to each other, through its area and its ring.
#pragma once

#include "tables/min_plus.hpp"
#include "tables/piece.hpp"

namespace waysmith {

/// In a rim, for a place on the ring that cannot be entered.
inline constexpr CellIndex noCell = ~CellIndex{0};

/// It spreads from 32 cells of the rim at once, by sweeping the patch back and forth.
class PatchCrossings {
public:
    PatchCrossings(const CostField& field, const Patch& patch);

    [[nodiscard]] bool isDone() const { return done_ == rim_.size(); }
    /// Returns its work, in expansions.
    std::size_t step();
    /// A row for each cell of the rim.
    [[nodiscard]] std::vector<Length> take() { return std::move(crossings_); }

private:
    struct Shortcut {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        Length length = 0;
    };

    void wakeRound(std::size_t place);
    bool followLinks();

    Spread spread_;
    std::vector<std::uint32_t> rim_; ///< Places in the spread; 0, on its border, for `noCell`.
    std::vector<Shortcut> links_;
    std::vector<Length> crossings_;
    std::size_t done_ = 0;
};

/// Of the area and its ring.
Factor cheapestIn(const CostView& map, CellRect area);

} // namespace waysmith
