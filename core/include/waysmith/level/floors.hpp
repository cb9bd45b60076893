// A level's floors in the world: how high each cell lies, and which cell is at a place.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// These are in cells. A flat level lies at elevation 0.
double elevationOf(const Level& level, int floor);
/// Of the cell's ground, with its floor's elevation.
double surfaceOf(const Level& level, Cell cell);
/// Where a wall with no top ends for those on other floors, unless a floor lies on it sooner: at
/// the next elevation, but at least a usual storey above its ground. On the highest, it has no end.
double storeyTopOf(std::span<const Floor> floors, int floor, double ground);

/// The cell's centre, on its surface.
Point3 worldPlaceOf(const Level& level, Cell cell);
/// On the highest surface that is not above the place by more than a step. Nothing if there is
/// none.
std::optional<Cell> cellAtWorld(const Level& level, const Point3& place);

/// The blocks of a grid that belong to no floor. Their cells must be `Outside`.
std::vector<CellRect> gapsOf(const Grid& grid);
void clearBetweenFloors(Level& level);

} // namespace waysmith
