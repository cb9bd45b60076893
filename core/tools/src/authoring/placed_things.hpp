// Moving and dropping all that stands on a level: markers, links, joins, barriers, searches and
// objects.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/tools/authoring/map_layers.hpp>
#include <waysmith/tools/authoring/motion.hpp>

#include <functional>

namespace waysmith {

using CellTest = std::function<bool(Cell)>;

/// Moves each place that passes the test; a barrier goes with either of its sides. `grid` is the
/// one that the places are on. They may end up off the map.
void moveThings(Level& level, const Grid& grid, const Motion& motion, const CellTest& isMoved,
                LayerSet layers);

/// The same where places move in different ways. `motionOf` is null for one that stays.
void moveThings(Level& level, const Grid& grid, const std::function<const Motion*(Cell)>& motionOf,
                LayerSet layers);

/// Drops each thing that has a place which fails the test. A patrol loses only such stops.
void keepThings(Level& level, const CellTest& isKept, LayerSet layers);
/// Its position, and every cell of an area. Only then does a selection move it or copy it.
bool isWhollyOn(const LevelObject& object, const Grid& grid, const CellTest& isOn);

} // namespace waysmith
