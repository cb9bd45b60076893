// Another editor's objects as markers, areas, props and patrols.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// For each layer of objects that has a rule, what they become.
std::map<std::string, std::string> objectRulesOf(const Level& level);

/// Whether its name or class says that the player begins there.
bool isPlayersStart(const SourceObject& object);

/// For each object, whether it was to be a prop, but is a line, too large or off the map. Those
/// become walls.
std::vector<bool> wallsInPlaceOfProps(const SourceMap& map, const Level& level);

/// Follows the level's rules. `wallRules` has, for each object, any rule that made cells of it. An
/// object that has changed in the map keeps its own settings, and takes its place and shape afresh.
/// One that the map no longer has is removed.
void importObjects(const SourceMap& map, const std::vector<const ImportRule*>& wallRules,
                   Level& level, QStringList& warnings);

} // namespace waysmith
