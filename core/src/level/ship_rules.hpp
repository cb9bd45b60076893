// The rules for a level's bake settings, placement and checks.
#pragma once

#include "level/level_rules.hpp"

namespace waysmith {

inline constexpr std::size_t maxChecks = 1000;

Cause placementFault(Placement placement);
std::optional<BrokenRule> checkShipping(const Level& level);

} // namespace waysmith
