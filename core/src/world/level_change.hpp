// How a level differs from another of the same size, as bytes.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// It holds what a save would, but of the layers only the chunks that differ.
std::string levelChangeBytes(const Level& base, const Level& level);
/// Refuses what gives a level with a fault.
Result<Level> withLevelChange(const Level& base, std::string_view change);

} // namespace waysmith
