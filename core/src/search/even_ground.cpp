#include "search/even_ground.hpp"

#include <bit>

namespace waysmith {
namespace {

Factor evenFactorIn(const CostView& map, CellRect block) {
    const Grid& grid = map.grid;
    const unsigned all = (1U << directionCount(grid.layout, grid.diagonals)) - 1;
    const Factor factor = map.factors[map.indexOf({block.left, block.top})];
    bool isEven = factor > 0;
    forEachCell(block, [&](Cell cell) {
        isEven = isEven && map.factors[map.indexOf(cell)] == factor;
        // No line between two squares leaves the grid, as one between hexes can.
        for (unsigned missing = all & ~unsigned{map.moves[map.indexOf(cell)]};
             isEven && missing != 0; missing &= missing - 1)
            isEven = !grid.isHex() && !grid.contains(cell + squareSteps[std::countr_zero(missing)]);
    });
    return isEven ? factor : blockedFactor;
}

} // namespace

EvenGround::EvenGround(const CostField& field) {
    const Grid& grid = field.grid();
    for (int shift = firstShift; sizes_.empty() || sizes_.back().factors.size() > 1; ++shift) {
        Blocks& size = sizes_.emplace_back(
            Blocks{((grid.width - 1) >> shift) + 1, ((grid.height - 1) >> shift) + 1});
        size.factors.resize(static_cast<std::size_t>(size.across) * size.down);
    }
    EvenGround::repair(field, std::array{grid.bounds()});
}

void EvenGround::repair(const CostField& field, std::span<const CellRect> areas) {
    const CostView map = field.view();
    const auto factorOf = [&](std::size_t size, Cell block) {
        if (size == 0) {
            constexpr int side = 1 << firstShift;
            return evenFactorIn(map, CellRect{0, 0, side, side}
                                         .shiftedBy({block.x * side, block.y * side})
                                         .clippedTo(map.grid.bounds()));
        }
        const Blocks& smaller = sizes_[size - 1];
        Factor factor = smaller.factors[2 * (block.y * smaller.across + block.x)];
        forEachCell(CellRect{0, 0, 2, 2}
                        .shiftedBy(block + block)
                        .clippedTo({0, 0, smaller.across, smaller.down}),
                    [&](Cell part) {
                        if (smaller.factors[part.y * smaller.across + part.x] != factor)
                            factor = blockedFactor;
                    });
        return factor;
    };
    for (const CellRect wanted : areas) {
        const CellRect area = wanted.clippedTo(map.grid.bounds());
        for (std::size_t size = 0; size < sizes_.size() && !area.empty(); ++size) {
            const int shift = firstShift + static_cast<int>(size);
            forEachCell({area.left >> shift, area.top >> shift, ((area.right - 1) >> shift) + 1,
                         ((area.bottom - 1) >> shift) + 1},
                        [&](Cell block) {
                            sizes_[size].factors[block.y * sizes_[size].across + block.x] =
                                factorOf(size, block);
                        });
        }
    }
}

} // namespace waysmith
