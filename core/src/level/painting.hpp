// The edits that change many cells or parts of a level at once.
#pragma once

#include "grid/shapes.hpp"

#include <waysmith/level/level.hpp>

namespace waysmith {

template <class T>
void paint(Layer<T>& layer, const Shape& shape, T value) {
    for (const Span span : shape)
        layer.fillRow({span.left, span.y}, span.right - span.left, value);
}

/// Repaints the cells of one terrain that are joined to `seed` by their edges.
void floodFill(Level& level, Cell seed, TerrainId terrain);

/// Its cells become the first terrain that is left, and profiles forget it.
void removeTerrain(Level& level, TerrainId terrain);

/// Links, patrols and saved searches follow the new name.
void renameProfile(Level& level, std::size_t index, const std::string& name);

/// Links that served it alone go with it, and all else falls back to the default profile.
void removeProfile(Level& level, std::size_t index);

/// Above every id in use.
ObjectId unusedObjectId(const Level& level);

/// Patrol stops in its own cell, where it only waits and turns, go with it.
void moveObject(const Grid& grid, LevelObject& object, Point to);

/// Its events go with it.
void removeObject(Level& level, ObjectId id);

/// A glyph that no terrain has, easy to type while such ones last.
char32_t unusedGlyph(const Level& level);

} // namespace waysmith
