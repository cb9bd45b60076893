// The arguments that name a map and say how to search it, shared by the commands that take them.
#pragma once

#include "cli/command.hpp"

#include <waysmith/search/path_finder.hpp>

namespace waysmith::cli {

/// Prints the import's warnings.
Result<Level> readLevel(const Formats& formats, const std::string& file);

struct LoadedMap {
    CostMap costs;
    std::vector<std::string> profileNames;
    std::vector<Marker> markers;
};

struct MapOptions {
    std::string file;
    std::string profile{defaultProfile};
    std::string diagonals;
    std::string algorithm = "auto";

    Argument fileArgument();
    Argument profileArgument();
    /// --algo, --profile and --diagonals.
    std::vector<Argument> searchArguments();

    /// From a level or from a baked file.
    [[nodiscard]] Result<LoadedMap> load(const Formats& formats) const;
    [[nodiscard]] Result<Algorithm> chosenAlgorithm() const;
};

std::string nameOf(Algorithm algorithm);

/// Why a query cannot be asked on this map, if it cannot.
std::optional<std::string> endOutsideMap(const CostMap& map, const Query& query);

} // namespace waysmith::cli
