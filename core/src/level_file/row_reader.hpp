// The parts of a level file that hold a value for each cell, as rows of text.
#pragma once

#include "level_file/json_values.hpp"

namespace waysmith {

/// The level has its terrains, and a grid as large as the rows.
void readGlyphRows(ValueReader& values, const JsonNode& rows, int floor, Level& level);

/// What the last import gave where it differs from the cells, which have been read.
void readRepaintedRows(ValueReader& values, const JsonNode& rows, Level& level);

/// `what` names one number in errors.
void readNumberRows(ValueReader& values, const JsonNode& rows, const std::string& what,
                    const Grid& grid, int floor, Layer<std::uint8_t>& layer);

} // namespace waysmith
