// Rules that hold for every map with a tileset. They are kept in a `.wstiles` file beside it.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// One for each of the map's tilesets, whether it is there or not.
QStringList sharedRuleFiles(const SourceMap& map);

/// The level with the shared rules as they are now, under its own, and the terrains that they need.
Result<Level> withSharedRules(const SourceMap& map, Level level);

/// Moves the rules for tiles and their properties that were chosen or taken back since `before`
/// into the files. On an error the rest stay the level's own.
[[nodiscard]] std::optional<Error> shareRules(const SourceMap& map,
                                              const std::vector<ImportRule>& before, Level& level);

/// The terrains and rules of such a file, as a level.
Result<Level> parseSharedRules(std::string text, const std::string& file);

} // namespace waysmith
