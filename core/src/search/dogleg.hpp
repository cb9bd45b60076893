// The way between two cells on open ground.
#pragma once

#include "search/cost.hpp"

#include <cstdlib>

namespace waysmith {

/// On squares, as jump points and subgoals take it: a diagonal run and a straight one.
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

struct StraightRun {
    Direction direction = 0;
    int steps = 0;
};

/// The same on any grid.
inline std::array<StraightRun, 2> runsBetween(const Grid& grid, Cell from, Cell to) {
    if (grid.isHex()) {
        const Axial start = toAxial(grid.layout, from);
        const Axial end = toAxial(grid.layout, to);
        const Axial gap{end.q - start.q, end.r - start.r};
        for (Direction direction = 0;; ++direction) {
            const Direction next = (direction + 1) % axialDirections.size();
            const int first = gap.q * axialDirections[next].r - gap.r * axialDirections[next].q;
            const int second =
                axialDirections[direction].q * gap.r - axialDirections[direction].r * gap.q;
            if (first >= 0 && second >= 0) return {{{direction, first}, {next, second}}};
        }
    }
    const StraightRun across{to.x < from.x ? 2U : 0U, std::abs(to.x - from.x)};
    const StraightRun down{to.y < from.y ? 3U : 1U, std::abs(to.y - from.y)};
    if (grid.diagonals == Diagonals::Never) return {across, down};
    constexpr std::array<Direction, 4> diagonals{4, 7, 5, 6};
    const StraightRun longer = across.steps > down.steps ? across : down;
    const int shorter = std::min(across.steps, down.steps);
    return {{{diagonals[across.direction + down.direction / 2], shorter},
             {longer.direction, longer.steps - shorter}}};
}

} // namespace waysmith
