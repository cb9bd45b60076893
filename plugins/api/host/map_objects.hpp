// Another editor's objects as markers, props and patrols.
#pragma once

#include <waysmith/plugin/map_format.hpp>

namespace waysmith {

/// Follows the level's rules. An object that has changed in the map keeps its own settings, and
/// takes its place and shape afresh. One that the map no longer has is removed.
void importObjects(const SourceMap& map, Level& level, QStringList& warnings);

/// As a rule names it.
inline std::string propertyText(const std::string& key, const std::string& value) {
    return key + '=' + value;
}

} // namespace waysmith
