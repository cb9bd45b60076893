// The arguments that say how to search and between which cells, shared by the commands.
#pragma once

#include "cli/map_options.hpp"
#include "host/algorithms.hpp"

#include <waysmith/search/smoothing.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith::cli {

/// The error starts with the cell's name.
Result<Cell> cellOn(const Grid& grid, Cell place, int floor);

/// "X,Y", "X,Y,FLOOR" or a marker's name, which must lie on the map.
Result<Cell> cellFrom(const std::string& flag, const std::string& text, const LoadedMap& map);
Result<std::vector<Cell>> cellsFrom(const std::string& flag, std::span<const std::string> texts,
                                    const LoadedMap& map);
Result<double> numberFrom(const std::string& flag, const std::string& text, double lowest,
                          double highest);
Result<std::size_t> choiceFrom(const std::string& flag, const std::string& text,
                               const std::vector<std::string>& names);

/// Why a cell cannot be an end on this map, if it cannot.
std::optional<std::string> outsideFault(const CostMap& map, const std::string& role, Cell cell);

struct ChosenSearch {
    AlgorithmChoice algorithm;
    Query query;
};

struct SearchOptions {
    std::string algorithm = "auto";
    std::string heuristic = "auto";
    std::string tieBreak = "newest";
    std::string weight{};
    std::string limit = "0";
    bool closest = false;
    std::string from{};
    std::string to{};

    /// --algo and its settings.
    std::vector<Argument> arguments();
    std::vector<Argument> endArguments(Need need);

    /// Its query has no ends yet.
    [[nodiscard]] Result<ChosenSearch> choose(const Algorithms& algorithms) const;
    [[nodiscard]] Result<ChosenSearch> chooseWithEnds(const Algorithms& algorithms,
                                                      const LoadedMap& map) const;
};

struct SmoothingOptions {
    bool pulls = false;
    std::string stage{};

    /// --smooth, with the command's own words for it, and --smoothing.
    std::vector<Argument> arguments(const std::string& help);
    [[nodiscard]] bool areGiven() const { return pulls || !stage.empty(); }
    [[nodiscard]] Result<Smoothing> choose() const;
};

/// Shows a line of progress on a terminal for as long as it is kept.
KeepGoing withProgress(const std::string& activity);

} // namespace waysmith::cli
