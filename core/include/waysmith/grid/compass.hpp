// The directions of a grid, in the order of the bits in a move mask. Baked files depend on it.
#pragma once

#include <waysmith/grid/hex.hpp>

#include <array>
#include <cstddef>
#include <optional>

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

/// The index of a bit in a move mask.
using Direction = std::size_t;

class Compass {
public:
    explicit constexpr Compass(Layout layout)
        : layout_(layout), steps_{stepsFor(layout, 0), stepsFor(layout, 1)} {}

    /// The first directions cross an edge of the cell; any others cross a corner.
    [[nodiscard]] constexpr std::size_t edges() const { return isHex() ? 6 : straightDirections; }
    [[nodiscard]] constexpr std::size_t directions() const { return isHex() ? 6 : maxDirections; }

    [[nodiscard]] constexpr Cell beyond(Cell cell, Direction direction) const {
        return cell + steps_[parityOf(layout_, cell)][direction];
    }
    [[nodiscard]] constexpr Direction opposite(Direction direction) const {
        return isHex() ? (direction + 3) % 6 : direction ^ 2U;
    }
    /// Nothing unless the cells are neighbours.
    [[nodiscard]] constexpr std::optional<Direction> between(Cell from, Cell to) const {
        for (Direction direction = 0; direction < directions(); ++direction) {
            if (beyond(from, direction) == to) return direction;
        }
        return std::nullopt;
    }
    [[nodiscard]] constexpr bool shareEdge(Cell a, Cell b) const {
        return between(a, b).value_or(maxDirections) < edges();
    }

private:
    [[nodiscard]] constexpr bool isHex() const { return layout_ != Layout::Square; }

    Layout layout_;
    std::array<Steps, 2> steps_;
};

} // namespace waysmith
