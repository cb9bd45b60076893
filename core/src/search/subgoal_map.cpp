#include "search/subgoal_map.hpp"

namespace waysmith {

SubgoalMap::SubgoalMap(const Grid& grid, std::span<const std::uint64_t> open,
                       std::span<const CellIndex> subgoals)
    : open_(grid.width, grid.height),
      subgoals_(grid.width, grid.height),
      stops_(grid.width, grid.height, ~BitRows::Word{0}),
      turnedStops_(grid.height, grid.width, ~BitRows::Word{0}),
      numbers_(subgoals.size()) {
    const Numbering numbering(grid.width);
    const auto mark = [&](BitRows& rows, CellIndex index) {
        const Cell cell = numbering.cellOf(index);
        rows.flip(cell);
        stops_.flip(cell);
        turnedStops_.flip({cell.y, cell.x});
    };
    for (CellIndex index = 0; index < grid.cellCount(); ++index) {
        if ((open[index / 64] >> index % 64 & 1U) != 0) mark(open_, index);
    }
    for (const CellIndex index : subgoals)
        mark(subgoals_, index);
    std::uint32_t count = 0;
    for (const BitRows::Word word : subgoals_.words()) {
        countBefore_.push_back(count);
        count += static_cast<std::uint32_t>(std::popcount(word));
    }
    for (NodeId number = 0; number < subgoals.size(); ++number)
        numbers_[number] = number;
    std::ranges::sort(numbers_, {}, [&](NodeId number) { return subgoals[number]; });
}

std::vector<std::uint64_t> SubgoalMap::openBitsOf(const CostView& map) {
    std::vector<std::uint64_t> bits((map.factors.size() + 63) / 64);
    for (std::size_t index = 0; index < map.factors.size(); ++index)
        bits[index / 64] |= static_cast<std::uint64_t>(map.factors[index] > 0) << index % 64;
    return bits;
}

std::vector<CellIndex> SubgoalMap::subgoalsOf(const CostView& map) {
    std::vector<CellIndex> subgoals;
    for (CellIndex index = 0; index < map.moves.size(); ++index) {
        // Each diagonal lies between the straight direction of its number and the next.
        const unsigned straight = map.moves[index] & 15U;
        const unsigned next = straight >> 1U | straight << 3U;
        if ((straight & next & ~(map.moves[index] >> 4U)) != 0) subgoals.push_back(index);
    }
    return subgoals;
}

bool SubgoalMap::isOpenBetween(Cell from, Cell to) const {
    const Dogleg way(from, to);
    for (int step = 0; step < way.diagonals; ++step, from = from + way.diagonal) {
        if (!allowsDiagonal(from, way.diagonal)) return false;
    }
    for (; from != to; from = from + way.straight) {
        if (!open_.at(from + way.straight)) return false;
    }
    return true;
}

} // namespace waysmith
