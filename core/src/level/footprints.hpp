// The cells that props and closed doors keep units out of.
#pragma once

#include "geometry/figure.hpp"

#include <waysmith/level/level.hpp>

namespace waysmith {

/// The outlines of all that blocks movement.
std::vector<Figure> solidFigures(const Level& level);

/// No door then blocks or narrows any way, so every path of the level is one of this too.
Level withDoorsOpen(Level level);

/// Whether a figure comes nearer than half a cell to the cell's centre. No straight step between
/// two cells that it does not cover can touch it.
bool coversCell(const Grid& grid, const Figure& figure, Cell cell);

Layer<bool> coveredCells(const Grid& grid, std::span<const Figure> figures);

/// The first object that keeps units out of a cell, or null.
const LevelObject* objectCovering(const Level& level, Cell cell);

} // namespace waysmith
