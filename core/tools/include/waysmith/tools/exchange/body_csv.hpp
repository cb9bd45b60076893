// Bodies from CSV, as spreadsheets save it.
#pragma once

#include <waysmith/spatial/spatial_index.hpp>

namespace waysmith::spatial {

inline constexpr std::size_t maxCsvBodies = 1'000'000;

using BodyList = std::variant<std::vector<Body<2>>, std::vector<Body<3>>>;

/// The columns are x, y, perhaps z, and radius or width, height and (with z) depth. `text` is
/// UTF-8.
Result<BodyList> parseBodies(std::string_view text, const std::string& fileName);

} // namespace waysmith::spatial
