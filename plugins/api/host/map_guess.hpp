// A first mapping for a map, from the names, properties and colours in it.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// Words in a grid of text are the names of terrains, which the level may lack.
void addNamedTerrains(const SourceMap& map, Level& level);

/// `level` gives the terrains to choose from.
std::vector<ImportRule> guessMapping(const SourceMap& map, const Level& level);
/// Every tile of one layer is a wall, and all else plain. The error lists the layers.
Result<std::vector<ImportRule>> wallsMapping(const SourceMap& map, const std::string& layer);

/// Whether a name such as "Collisions" or "solid_walls" speaks of walls.
bool suggestsWall(std::string_view name);
bool isAllGrey(const SourceMap& map);

} // namespace waysmith
