// A search's answer, for people and for scripts.
#pragma once

#include "cli/search_options.hpp"

namespace waysmith::cli {

/// A refusal is an error. No path is a report with the reason.
Result<Report> reportOf(const Path& path, const ChosenSearch& search, const LoadedMap& map);

std::string reasonFor(const Path& path, const ChosenSearch& search, const LoadedMap& map);

/// Adds `points`, and `linkedPoints`: the indexes of those that a link leads to.
void addPoints(Report& report, std::span<const Waypoint> points, const Grid& grid);

std::string numberText(double value);

} // namespace waysmith::cli
