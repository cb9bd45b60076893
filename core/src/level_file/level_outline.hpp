// A level's text without its layers of cells, for a file that holds those as arrays.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// The level must have no fault. An error if `parseOutline` would refuse the text.
Result<std::string> outlineText(const Level& level);
/// Every cell has the first terrain.
Result<Level> parseOutline(std::string_view text, const Grid& grid);

} // namespace waysmith
