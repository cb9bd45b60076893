// Holding settings to the limits that their fields state.
#pragma once

#include "level/fields.hpp"
#include "level/level_rules.hpp"

namespace waysmith {

/// Why a value is not allowed, such as `"range" must be from 0 to 256, not 1e9`.
Cause fieldFault(const Level& level, const Field& field);
Cause firstFieldFault(const Level& level, std::span<const Field> fields);

} // namespace waysmith
