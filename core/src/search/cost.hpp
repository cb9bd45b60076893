// A cost field's values in the engine's units.
#pragma once

#include "costs/situation_field.hpp"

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

/// What one of the map's moves costs beyond its length times its factor: a climb, a door, or what a
/// situation adds. Infinite if the situation refuses it.
inline Cost surchargeOf(const CostView& map, Cell from, Cell to, Cost length) {
    const Cost toll = map.rules != nullptr ? costFromCells(map.rules->tollOf(from, to)) : 0;
    if (map.situation == nullptr) return toll;
    const Factor factor = map.situation->factorOfStep(from, to);
    return factor > 0 ? toll + length * (factor - map.factorAt(to)) : infiniteCost;
}

/// With what a situation adds to a join. Infinite if the situation refuses it.
inline Cost costOf(const LinkEdge& link, const CostView& map, Cell from, Cell to) {
    if (map.situation == nullptr) return costOf(link);
    const Factor factor = map.situation->factorAt(to);
    if (factor <= 0 || !map.situation->mayLeave(from)) return infiniteCost;
    return costOf(link) + (link.isStep ? straightLength * (factor - map.factorAt(to)) : 0);
}

} // namespace waysmith
