// Questions about a level's named areas. Positions are in cells.
#pragma once

#include <waysmith/level/level.hpp>

#include <string_view>
#include <vector>

namespace waysmith {

/// Whether the object is an area that holds the position, on its own floor.
bool areaHolds(const LevelObject& object, const Grid& grid, Point position);
/// Those whose centres it holds, in reading order. None unless the object is an area.
std::vector<Cell> cellsOfArea(const LevelObject& object, const Grid& grid);

// Each of these goes through all of the level's objects, and points into them.

/// In the level's order.
std::vector<const LevelObject*> areasAt(const Level& level, Point position);
/// Areas that share a name are the parts of one, such as a tower with a part on each floor. The
/// name matches in any letter case, and one with no name is like "area 12".
std::vector<const LevelObject*> areasNamed(const Level& level, std::string_view name);
/// False if there is no area of that name.
bool isInArea(const Level& level, std::string_view name, Point position);

} // namespace waysmith
