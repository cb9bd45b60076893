// The cells that props and closed doors keep units out of.
#pragma once

#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/level.hpp>

namespace waysmith {

/// Whether it is a prop or a shut door that blocks movement.
bool isInTheWay(const LevelObject& object);
/// Whether it is a door that the profile can open.
bool opensFor(const LevelObject& object, const Profile& profile);

/// A block that holds every cell that a prop or a door touches. It may reach off the map.
CellRect cellsRound(const LevelObject& object, const Grid& grid);
/// Those of the area whose centres are under half a cell from it.
std::vector<Cell> cellsUnder(const LevelObject& object, const Grid& grid, CellRect area);
/// Says anew which cells of the area the level's objects keep the profile out of.
void markCovered(const Level& level, const Profile& profile, CellRect area, Layer<bool>& covered);

/// Whether `withDoorsOpen` can change any cost.
bool hasDoorInTheWay(const Level& level);
/// No door then blocks or narrows any way, so every path of the level is one of this too.
Level withDoorsOpen(Level level);

/// The first object that is in the way in a cell, or null.
const LevelObject* objectCovering(const Level& level, Cell cell);

} // namespace waysmith
