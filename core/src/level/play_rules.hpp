// The rules for skills, tables and the settings of play.
#pragma once

#include "level/level_rules.hpp"

#include <waysmith/chance/random.hpp>

namespace waysmith {

inline constexpr std::size_t maxSkills = 1000;
inline constexpr std::size_t maxTables = 1000;
inline constexpr std::size_t maxTableEntries = 10'000;

std::optional<BrokenRule> checkPlay(const Level& level);

/// It names the table, and any entry at fault.
Cause tableFault(const LootTable& table);

/// With `onlyRare`, the other entries weigh nothing.
std::vector<Weight> weightsOf(const LootTable& table, bool onlyRare = false);

} // namespace waysmith
