// The way between two squares on open ground, as jump points and subgoals take it.
#pragma once

#include "search/cost.hpp"

#include <cstdlib>

namespace waysmith {

/// The cheapest way over open ground: a diagonal run and a straight one.
struct Dogleg {
    Dogleg(Cell from, Cell to) {
        const Cell gap = to - from;
        const int across = std::abs(gap.x);
        const int down = std::abs(gap.y);
        diagonal = {gap.x < 0 ? -1 : 1, gap.y < 0 ? -1 : 1};
        straight = across > down ? Cell{diagonal.x, 0} : Cell{0, diagonal.y};
        diagonals = std::min(across, down);
        straights = std::abs(across - down);
    }

    /// At a factor of 1.
    [[nodiscard]] Cost length() const {
        return diagonals * diagonalLength + straights * straightLength;
    }

    /// Where it turns if the diagonal run comes first.
    [[nodiscard]] Cell turnAfter(Cell from) const {
        return from + Cell{diagonal.x * diagonals, diagonal.y * diagonals};
    }

    Cell diagonal;
    Cell straight;
    int diagonals;
    int straights;
};

} // namespace waysmith
