#include "costs/moves.hpp"

namespace waysmith {
namespace {

constexpr int stretch = 256;

/// Three rows of cells with one more at each end: all ones where passable, so they act as masks.
class Surroundings {
public:
    Surroundings(const CostView& map, Cell first, int count) {
        const int left = std::max(first.x - 1, 0);
        const int right = std::min(first.x + count + 1, map.grid.width);
        for (int row = 0; row < 3; ++row) {
            const int y = first.y + row - 1;
            if (y < 0 || y >= map.grid.height) continue;
            const Factor* factors = &map.factors[map.indexOf({left, y})];
            MoveMask* open = &rows_[row][left - first.x + 1];
            for (int x = 0; x < right - left; ++x)
                open[x] = factors[x] > 0 ? 0xFF : 0;
        }
    }

    /// Indexed like the stretch itself, but looking one step away.
    [[nodiscard]] const MoveMask* towards(Cell step) const {
        return &rows_[1 + step.y][1 + step.x];
    }

private:
    std::array<std::array<MoveMask, stretch + 2>, 3> rows_{};
};

void addSquareMoves(const Surroundings& open, Diagonals rule, std::size_t direction,
                    std::span<MoveMask> moves) {
    const Cell step = squareSteps[direction];
    const MoveMask* target = open.towards(step);
    const MoveMask* beside = open.towards({step.x, 0});
    const MoveMask* ahead = open.towards({0, step.y});
    const MoveMask oneIsEnough = rule == Diagonals::OneCorner ? 0xFF : 0;
    const MoveMask noneNeeded = rule == Diagonals::Always ? 0xFF : 0;
    const auto bit = static_cast<MoveMask>(1U << direction);
    for (std::size_t x = 0; x < moves.size(); ++x) {
        const int sides =
            (beside[x] & ahead[x]) | ((beside[x] | ahead[x]) & oneIsEnough) | noneNeeded;
        moves[x] |= static_cast<MoveMask>(target[x] & sides & bit);
    }
}

void addHexMoves(const Surroundings& open, Cell evenStep, Cell oddStep, std::size_t direction,
                 std::span<MoveMask> moves) {
    const MoveMask* even = open.towards(evenStep);
    const MoveMask* odd = open.towards(oddStep);
    const auto bit = static_cast<MoveMask>(1U << direction);
    for (std::size_t x = 0; x < moves.size(); ++x) {
        const auto isOdd = static_cast<MoveMask>(0U - (static_cast<MoveMask>(x) & 1U));
        moves[x] |= static_cast<MoveMask>(((odd[x] & isOdd) | (even[x] & ~isOdd)) & bit);
    }
}

void computeStretch(const CostView& map, Cell first, std::span<MoveMask> moves) {
    const Layout layout = map.grid.layout;
    const Surroundings open(map, first, static_cast<int>(moves.size()));
    const Steps evenSteps = stepsFor(layout, parityOf(layout, first));
    const Steps oddSteps = stepsFor(layout, parityOf(layout, first + Cell{1, 0}));
    std::ranges::fill(moves, 0);
    const std::size_t directions = directionCount(layout, map.grid.diagonals);
    for (std::size_t direction = 0; direction < directions; ++direction) {
        if (map.grid.isHex()) {
            addHexMoves(open, evenSteps[direction], oddSteps[direction], direction, moves);
        } else {
            addSquareMoves(open, map.grid.diagonals, direction, moves);
        }
    }
    const MoveMask* here = open.towards({0, 0});
    for (std::size_t x = 0; x < moves.size(); ++x)
        moves[x] &= here[x];
}

} // namespace

void computeMoves(const CostView& map, Cell first, std::span<MoveMask> moves) {
    while (!moves.empty()) {
        const std::size_t count = std::min<std::size_t>(moves.size(), stretch);
        computeStretch(map, first, moves.first(count));
        moves = moves.subspan(count);
        first.x += stretch;
    }
}

} // namespace waysmith
