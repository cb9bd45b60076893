// The names by which objects belong together: that of an area's parts, and that of a key and the
// doors that it opens.
#pragma once

#include <waysmith/level/level.hpp>

#include <set>

namespace waysmith {

std::set<std::string> areaNamesIn(const Level& level);
/// Those of doors' locks, and of the keys that lie about.
std::set<std::string> keyNamesIn(const Level& level);

/// In its checks too.
void renameArea(Level& level, const std::string& old, const std::string& name);
/// In doors, keys and profiles.
void renameKey(Level& level, const std::string& old, const std::string& name);

} // namespace waysmith
