// The keys of a level file that link it to the file that it was imported from, and to its art.
#pragma once

#include "level/json_values.hpp"
#include "level/level_rules.hpp"

namespace waysmith {

inline constexpr std::size_t maxImportRules = 100'000;

/// After the level's cells have been read.
void readImportLink(ValueReader& values, Members& top, Level& level);
void readArt(ValueReader& values, const JsonNode& node, Art& art);
/// Top-level keys with their JSON. None if the level has neither a source nor art.
std::vector<std::pair<std::string, std::string>> importLinkText(const Level& level);
std::optional<BrokenRule> checkImportLink(const Level& level);

} // namespace waysmith
