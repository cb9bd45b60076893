#include "cli/map_options.hpp"

#include "base/text.hpp"
#include "cli/console.hpp"
#include "grid/names.hpp"

#include <waysmith/bake/navigation.hpp>

namespace waysmith::cli {
namespace {

/// In the order of `Algorithm`.
std::vector<std::string> algorithmNames() {
    return {"auto", "astar", "dijkstra"};
}

Result<LoadedMap> loadBaked(const MapOptions& options) {
    const auto navigation = Navigation::open(toFilePath(QString::fromStdString(options.file)));
    if (!navigation) return navigation.error();
    const auto costs = navigation->costMap(options.profile);
    if (!costs) return Error{costs.error().cause, options.file};
    return LoadedMap{*costs, navigation->profileNames(), navigation->markers()};
}

Result<LoadedMap> loadFromLevel(const MapOptions& options, const Formats& formats) {
    const auto level = readLevel(formats, options.file);
    if (!level) return level.error();
    const ProgressLine progress("Preparing the map");
    const auto costs = CostMap::build(*level, options.profile);
    if (!costs) return Error{costs.error().cause, options.file};
    return LoadedMap{*costs, level->profileNames(), level->markers};
}

} // namespace

Result<Level> readLevel(const Formats& formats, const std::string& file) {
    auto imported = [&] {
        const ProgressLine progress("Reading");
        return formats.readLevel(QString::fromStdString(file));
    }();
    if (!imported) return imported.error();
    printWarnings(file, imported->warnings);
    return std::move(imported->level);
}

Argument MapOptions::fileArgument() {
    return {"LEVEL", "FILE", "A level in any known format, or a .wsnav", &file, Need::Required};
}

Argument MapOptions::profileArgument() {
    return {"--profile", "NAME", "The movement profile", &profile};
}

std::vector<Argument> MapOptions::searchArguments() {
    return {{"--algo", "NAME", "One of " + joined(algorithmNames(), ", "), &algorithm},
            profileArgument(),
            {"--diagonals", "RULE",
             "no-corners, one-corner, always or never, instead of the level's", &diagonals}};
}

Result<LoadedMap> MapOptions::load(const Formats& formats) const {
    const auto rule = diagonals.empty() ? Diagonals::NoCorners : parseDiagonals(diagonals);
    if (!rule) return Error{"--diagonals: " + rule.error().cause};
    const bool baked = hasExtension(QString::fromStdString(file), bakeExtension);
    auto map = baked ? loadBaked(*this) : loadFromLevel(*this, formats);
    if (!map || diagonals.empty()) return map;
    if (map->costs.grid().isHex()) return Error{"--diagonals does not apply to hexes", file};
    map->costs = map->costs.withDiagonals(*rule);
    return map;
}

Result<Algorithm> MapOptions::chosenAlgorithm() const {
    if (const auto index = findName(algorithmNames(), algorithm)) {
        return static_cast<Algorithm>(*index);
    }
    return Error{"--algo: there is no algorithm named " + inQuotes(algorithm) + "; use one of " +
                 joined(algorithmNames(), ", ")};
}

std::string nameOf(Algorithm algorithm) {
    return algorithmNames().at(static_cast<std::size_t>(algorithm));
}

std::optional<std::string> endOutsideMap(const CostMap& map, const Query& query) {
    for (const auto& [end, cell] :
         {std::pair{"the start ", query.start}, {"the goal ", query.goal}}) {
        if (map.isOnMap(cell)) continue;
        return std::string(end).append(waysmith::nameOf(cell)) + " is outside the " +
               (map.grid().contains(cell) ? "map's outline" : sizeOf(map.grid()) + " map");
    }
    return std::nullopt;
}

} // namespace waysmith::cli
