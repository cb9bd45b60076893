// What Tiled's terrain brush knows of a tileset's tiles.
#pragma once

#include "element.hpp"

#include <unordered_map>

namespace waysmith::tiled {

/// The terrains at a tile's sides and corners, clockwise from the top. Empty where it has none.
using TileTerrains = std::array<QString, 8>;

/// By the tiles' ids. The first set to name a tile's terrain counts.
std::unordered_map<int, TileTerrains> terrainSetsOf(const Element& tileset);

/// Each at its place from the tile's centre, along the map's own axes. Bare corners are listed if
/// any corner has a terrain.
std::vector<std::pair<Point, std::string>> partsOf(const TileTerrains& terrains);

} // namespace waysmith::tiled
