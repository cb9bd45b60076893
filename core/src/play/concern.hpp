// Whether an edit concerns a route or a flow field. Most concern none, so that is found out first.
#pragma once

#include "costs/built_cost_field.hpp"
#include "play/flow_field.hpp"
#include "play/route.hpp"

namespace waysmith {

/// A place along a route.
struct Progress {
    std::size_t leg = 0;
    double along = 0;
};

/// In each, `map` is as the changes left it. Whether the lines and links from a place on are open,
/// and cost no more than they did.
bool isStillGood(const Route& route, Progress from, const CostMap& map,
                 std::span<const CostChange> changes);
/// Whether that holds for all of it, and its cells cost what they did.
bool isIntact(const Route& route, const CostMap& map, std::span<const CostChange> changes);
/// False proves that no way between its ends has become cheaper.
bool mayBeBeaten(const Route& route, const CostMap& map, std::span<const CostChange> changes);

enum class FlowFate : std::uint8_t { Stands, MayBeBeaten, IsBroken };

/// For those who are no further than `furthest` from its goal.
FlowFate fateOf(const FlowField& flow, double furthest, const CostMap& map,
                std::span<const CostChange> changes);

/// At most the straight distance to the centre of any cell in the area.
double distanceToArea(const Grid& grid, Cell cell, CellRect area);

} // namespace waysmith
