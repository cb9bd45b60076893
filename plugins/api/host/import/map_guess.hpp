// The rules that a map states or that its names suggest, for all that the designer has not chosen.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// Words in a grid of text are the names of terrains, which the level may lack.
void addNamedTerrains(const SourceMap& map, Level& level);

/// If the level's link guesses, this renews the rules that were not chosen. The warnings list each
/// guess that is in effect, and what the map says that no rule reads.
void renewGuesses(const SourceMap& map, Level& level, QStringList& warnings);

/// All in these layers is a wall, and all else plain. The error lists the layers.
Result<std::vector<ImportRule>> wallsMapping(const SourceMap& map,
                                             const std::vector<std::string>& layers);

bool isAllGrey(const SourceMap& map);
/// An image or a grid of text is one layer with no name.
inline bool isPlainGrid(const SourceMap& map) {
    return map.layers.size() == 1 && map.layers[0].name.empty();
}

} // namespace waysmith
