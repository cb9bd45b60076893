// Costs as tables hold them: in 32 bits, so that a vector instruction takes eight at once.
#pragma once

#include "costs/situation_field.hpp"

#include <cmath>

namespace waysmith {

using Length = std::uint32_t;

/// To be multiplied by a factor. Their ratio is √2 to 1 part in 20 million.
inline constexpr Length straightStep = 2378;
inline constexpr Length diagonalStep = 3363;
inline constexpr Length lengthOfOneCell = straightStep * plainFactor;
/// No way, or one that costs over 90,000 cells. The sum of two lengths never overflows.
inline constexpr Length unreached = 0x7fff'ffff;

constexpr Length sumOf(Length a, Length b) {
    return std::min(a + b, unreached);
}

/// For those of a file.
inline bool areLengths(std::span<const Length> values) {
    Length bits = 0;
    for (const Length value : values)
        bits |= value;
    return bits <= unreached;
}

inline Length lengthFromCells(double cells) {
    return static_cast<Length>(std::lround(std::min(cells * lengthOfOneCell, double{unreached})));
}

inline double cellsIn(Length length) {
    return static_cast<double>(length) / lengthOfOneCell;
}

/// What a field's moves and links measure, with any situation.
class StepLengths {
public:
    explicit StepLengths(const CostField& field)
        : map(field.view()), compass(map.grid.layout), hasSurcharges(map.hasSurcharges()) {}

    [[nodiscard]] Length stepOf(Direction direction) const {
        return direction < compass.edges() ? straightStep : diagonalStep;
    }
    /// `to` lies in that direction from `from`, and both are within the grid.
    [[nodiscard]] Length ofMove(Cell from, Direction direction, Cell to) const {
        if (!map.allows(from, direction)) return unreached;
        const Length step = stepOf(direction);
        return hasSurcharges ? withSurcharges(from, to, step)
                             : step * static_cast<Length>(map.factors[map.indexOf(to)]);
    }
    [[nodiscard]] Length ofLink(const LinkEdge& link, Cell from, Cell to) const {
        const Length own = std::max<Length>(1, lengthFromCells(link.cost));
        if (map.situation == nullptr) return own;
        const Factor factor = map.situation->factorAt(to);
        if (factor <= 0 || !map.situation->mayLeave(from)) return unreached;
        const auto extra = static_cast<Length>(link.isStep ? factor - map.factorAt(to) : 0);
        return sumOf(own, straightStep * extra);
    }
    [[nodiscard]] Length ofLink(const LinkEdge& link) const {
        return ofLink(link, map.cellOf(link.from), map.cellOf(link.to));
    }

    CostView map;
    Compass compass;
    bool hasSurcharges;

private:
    [[nodiscard]] Length withSurcharges(Cell from, Cell to, Length step) const {
        const Factor factor =
            map.situation != nullptr ? map.situation->factorOfStep(from, to) : map.factorAt(to);
        if (factor <= 0) return unreached;
        const double toll = map.rules != nullptr ? map.rules->tollOf(from, to) : 0;
        return sumOf(step * static_cast<Length>(factor), toll > 0 ? lengthFromCells(toll) : 0);
    }
};

} // namespace waysmith
