// Exports that need no Waysmith to read: a level's grid as JSON, and a path as GeoJSON.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/search/path.hpp>

#include <span>

namespace waysmith {

Result<std::string> gridJson(const Level& level);

/// One feature: a line through the points, or with none through the path's cells. It needs an
/// anchor.
Result<std::string> pathGeoJson(const Grid& grid, const Placement& placement, const Path& path,
                                std::span<const Waypoint> points);

} // namespace waysmith
