// The cells that props and closed doors keep units out of.
#pragma once

#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/level.hpp>

namespace waysmith {

/// The outlines of all that blocks movement.
std::vector<Figure> solidFigures(const Level& level);

/// Whether `withDoorsOpen` can change any cost.
bool hasDoorInTheWay(const Level& level);
/// No door then blocks or narrows any way, so every path of the level is one of this too.
Level withDoorsOpen(Level level);

Layer<bool> coveredCells(const Grid& grid, std::span<const Figure> figures);

/// The first object that keeps units out of a cell, or null.
const LevelObject* objectCovering(const Level& level, Cell cell);

} // namespace waysmith
