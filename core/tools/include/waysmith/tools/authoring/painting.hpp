// The edits that change many cells or parts of a level at once.
#pragma once

#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

#include <bitset>

namespace waysmith {

template <class T>
void paint(Layer<T>& layer, const Shape& shape, T value) {
    for (const Span span : shape)
        layer.fillRow({span.left, span.y}, span.right - span.left, value);
}

/// Those within `area` whose value passes the test.
template <class T, class Test>
Shape cellsWhere(const Layer<T>& layer, CellRect area, const Test& passes) {
    area = area.clippedTo(layer.bounds());
    Shape shape;
    std::array<T, chunkSide> values{};
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const int index = (x - area.left) % chunkSide;
            if (index == 0)
                layer.readRow({x, y}, std::span(values).first(std::min(chunkSide, area.right - x)));
            if (!passes(values[index])) continue;
            if (shape.empty() || shape.back().y != y || shape.back().right != x)
                shape.push_back({y, x, x});
            ++shape.back().right;
        }
    }
    return shape;
}

/// What erasing leaves: the first terrain on the floor nearest to elevation 0, and a hole on
/// others.
TerrainId erasedTerrain(const Level& level, int floor);

Shape cellsOfTerrain(const Level& level, TerrainId terrain);
/// The cells of one terrain that are joined to `seed` by their edges.
Shape joinedCells(const Level& level, Cell seed);
std::bitset<maxTerrains + 1> terrainsInUse(const Level& level);

/// A soft brush `size` cells across, dragged from one cell to another. Its middle adds `amount`,
/// which may be negative, to what a cell had `before` the stroke, however often it passes.
void paintPenalty(Layer<ExtraPenalty>& penalties, const Layer<ExtraPenalty>& before,
                  const Grid& grid, const Shape& stroke, std::pair<Cell, Cell> ends, int size,
                  int amount);

/// For each terrain, the one that takes its place.
using TerrainMap = std::array<TerrainId, maxTerrains + 1>;
/// In the cells and the profiles. The table of terrains is left to the caller.
void renumberTerrains(Level& level, const TerrainMap& moved);

/// The import's mapping follows the new name.
void renameTerrain(Level& level, TerrainId terrain, const std::string& name);

/// Its cells become the first terrain that is left, and profiles forget it.
void removeTerrain(Level& level, TerrainId terrain);

/// Links, patrols and saved searches follow the new name.
void renameProfile(Level& level, std::size_t index, const std::string& name);
/// Its checks follow it.
void renameMarker(Level& level, std::size_t index, const std::string& name);

/// Links that served it alone go with it, and all else falls back to the default profile.
void removeProfile(Level& level, std::size_t index);

/// Patrol stops in its own cell, where it only waits and turns, go with it.
void moveObject(const Grid& grid, LevelObject& object, Point to);

/// Its events go with it.
void removeObject(Level& level, ObjectId id);
void removeObjects(Level& level, const std::set<ObjectId>& ids);
/// Call after an area was renamed. Checks follow it, unless another area still has the old name.
void followAreaRename(Level& level, const std::string& old, const std::string& name);

/// A glyph that no terrain has, easy to type while such ones last.
char32_t unusedGlyph(const Level& level);

} // namespace waysmith
