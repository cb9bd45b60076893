// Where a map is all alike, so that a straight line need not look at each cell that it crosses.
#pragma once

#include "costs/cost_field.hpp"

namespace waysmith {

/// A block is even if its cells have one factor and every move. Blocks of each size double the
/// last.
class EvenGround final : public DerivedData {
public:
    static constexpr Slot slot = Slot::EvenGround;

    explicit EvenGround(const CostField& field);

    [[nodiscard]] std::unique_ptr<DerivedData> clone() const override {
        return std::make_unique<EvenGround>(*this);
    }
    void repair(const CostField& field, std::span<const CellRect> areas) override;

    /// The largest even block round a cell of the grid, or an empty one. It may reach past the
    /// grid.
    [[nodiscard]] CellRect blockAt(Cell cell) const {
        int shift = firstShift;
        for (const Blocks& size : sizes_) {
            if (size.factors[(cell.y >> shift) * size.across + (cell.x >> shift)] <= 0) break;
            ++shift;
        }
        if (shift-- == firstShift) return {};
        const Cell corner{cell.x >> shift << shift, cell.y >> shift << shift};
        return CellRect{0, 0, 1 << shift, 1 << shift}.shiftedBy(corner);
    }

private:
    static constexpr int firstShift = 3;

    struct Blocks {
        int across = 0;
        int down = 0;
        std::vector<Factor> factors{}; ///< 0 for one that is not even.
    };

    std::vector<Blocks> sizes_;
};

} // namespace waysmith
