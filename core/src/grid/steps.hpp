// The directions of a grid, in the order of the bits in a move mask. Baked files depend on it.
#pragma once

#include "grid/hex.hpp"

#include <array>
#include <cstddef>

namespace waysmith {

inline constexpr std::size_t straightDirections = 4;
inline constexpr std::size_t maxDirections = 8;

using Steps = std::array<Cell, maxDirections>;

inline constexpr Steps squareSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr std::size_t directionCount(Layout layout, Diagonals diagonals) {
    if (layout != Layout::Square) return axialDirections.size();
    return diagonals == Diagonals::Never ? straightDirections : maxDirections;
}

/// 0 or 1: which of a hex layout's two step tables the cell uses.
constexpr std::size_t parityOf(Layout layout, Cell cell) {
    return static_cast<std::size_t>((isFlatTop(layout) ? cell.x : cell.y) & 1);
}

constexpr Steps stepsFor(Layout layout, std::size_t parity) {
    if (layout == Layout::Square) return squareSteps;
    const Cell origin{static_cast<int>(parity), static_cast<int>(parity)};
    const Axial hex = toAxial(layout, origin);
    Steps steps{};
    for (std::size_t direction = 0; direction < axialDirections.size(); ++direction) {
        const Axial step = axialDirections[direction];
        steps[direction] = fromAxial(layout, {hex.q + step.q, hex.r + step.r}) - origin;
    }
    return steps;
}

} // namespace waysmith
