// Costs inside a search are whole numbers, so that every compiler adds and compares them alike.
#pragma once

#include "level/cost_field.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace waysmith {

using Cost = std::int64_t;
using NodeId = std::uint32_t;

/// The lengths of steps, to be multiplied by a factor. Their ratio is √2 to 1 part in 10¹², and the
/// dearest path through the largest map, with the most links, still costs less than 2⁶¹.
inline constexpr Cost straightLength = 470'832;
inline constexpr Cost diagonalLength = 665'857;
inline constexpr Cost costOfOneCell = straightLength * plainFactor;
inline constexpr Cost infiniteCost = Cost{1} << 61U;

inline double inCells(Cost cost) {
    return static_cast<double>(cost) / costOfOneCell;
}

/// 0 for NaN and below 0, and never past `infiniteCost`.
inline Cost costFromCells(double cells) {
    return cells > 0 ? std::llround(std::min(cells * costOfOneCell, double{infiniteCost})) : 0;
}

inline Cost costOf(const LinkEdge& link) {
    return std::max<Cost>(1, std::llround(link.cost * costOfOneCell));
}

} // namespace waysmith
