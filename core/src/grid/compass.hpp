// A grid's directions as an object: from a cell to its neighbour, and from two cells to a
// direction.
#pragma once

#include "grid/steps.hpp"

#include <optional>

namespace waysmith {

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
