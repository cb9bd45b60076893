// How grids and cells are spelt in files, on the command line and in messages.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/grid/grid.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace waysmith {

std::string_view nameOf(Layout layout);
std::string_view nameOf(Diagonals rule);
/// "3,4".
std::string nameOf(Cell cell);
/// The same, or "3,4,1" on a grid with floors.
std::string nameOf(Cell cell, const Grid& grid);
/// "64 x 48", of one floor.
std::string sizeOf(const Grid& grid);

/// Both accept any letter case, and underscores or spaces for hyphens.
Result<Layout> parseHexLayout(std::string_view name);
Result<Diagonals> parseDiagonals(std::string_view name);

/// Why a map cannot have this size or cell size, if it cannot.
std::optional<std::string> gridFault(const Grid& grid);

} // namespace waysmith
