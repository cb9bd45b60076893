// Cutting, moving, turning and pasting parts of a level.
//
// A stamp is a level whose cells off the map are clear. So it can be saved, or go through the
// clipboard, as any level can.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/tools/authoring/map_layers.hpp>
#include <waysmith/tools/authoring/motion.hpp>

namespace waysmith {

/// With the things that stand wholly in the shape, which must not be empty.
Level stampOf(const Level& level, const Shape& shape, LayerSet layers);

/// An error if it would pass the limits of a map.
Result<Level> turnedStamp(const Level& stamp, Turn turn);

/// The stamp's cell that goes under the mouse.
Cell handleOf(const Level& stamp);

/// Terrains match by name, and those that the level lacks are added; things get names and ids of
/// their own. A stamp with other cells than the level's goes column by column, without its things.
/// Returns the cells that it covered. After an error the level is as it was.
Result<Shape> placeStamp(Level& level, const Level& stamp, Cell at, LayerSet layers);

/// Leaves cells of one floor erased and flat, with nothing on them.
void clearCells(Level& level, const Shape& shape, LayerSet layers);

/// Takes the cells and what stands on them, and leaves them cleared. What goes off their floor is
/// dropped. Returns where they are now.
Shape moveCells(Level& level, const Shape& shape, const Motion& motion, LayerSet layers);

} // namespace waysmith
