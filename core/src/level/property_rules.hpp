// Holding settings to the limits that their properties state.
#pragma once

#include "level/level_rules.hpp"
#include "level/properties.hpp"

namespace waysmith {

/// Why a value is not allowed, such as `"range" must be from 0 to 256, not 1e9`.
Cause propertyFault(const Level& level, const Property& property);
Cause firstPropertyFault(const Level& level, std::span<const Property> properties);

} // namespace waysmith
