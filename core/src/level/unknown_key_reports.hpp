// Words for the keys of a level's file that mean nothing here, and may be misspelt.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// One for each key, with its lines and the nearest known key, in the file's order. Past 100, the
/// last counts the rest. None if the level has turned this check off.
std::vector<std::string> unknownKeyReports(const Level& level);

} // namespace waysmith
