// The arguments that name a map and a profile, shared by the commands that take them.
#pragma once

#include "cli/command.hpp"

#include <waysmith/level/cost_map.hpp>

namespace waysmith::cli {

/// Prints the import's warnings.
Result<Level> readLevel(const Formats& formats, const std::string& file);

struct LoadedMap {
    CostMap costs;
    std::vector<std::string> profileNames;
    std::vector<Marker> markers;
    std::string file;
    std::string profile;
    std::vector<Link> links{}; ///< Empty for a baked file.
    Placement placement{};
};

struct MapOptions {
    std::string file;
    std::string profile{defaultProfile};
    std::string diagonals;

    Argument fileArgument();
    Argument profileArgument();
    /// Those two and --diagonals.
    std::vector<Argument> arguments();

    /// From a level or from a baked file. For the algorithm `baked`, a level gets its speed-up.
    [[nodiscard]] Result<LoadedMap> load(const Formats& formats,
                                         std::string_view algorithm = {}) const;
    [[nodiscard]] Result<LoadedMap> prepare(const Level& level) const;
};

} // namespace waysmith::cli
