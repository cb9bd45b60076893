// A cost field's values in the engine's units.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/search/numbering.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace waysmith {

/// 0 for NaN and below 0, and never past `infiniteCost`.
inline Cost costFromCells(double cells) {
    return cells > 0 ? std::llround(std::min(cells * costOfOneCell, double{infiniteCost})) : 0;
}

inline Cost costOf(const LinkEdge& link) {
    return std::max<Cost>(1, std::llround(link.cost * costOfOneCell));
}

} // namespace waysmith
