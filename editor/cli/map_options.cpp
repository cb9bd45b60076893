#include "cli/map_options.hpp"

#include "cli/console.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/base/files.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/choices.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/tools/inspection/cost_maps.hpp>
#include <waysmith/tools/inspection/sections.hpp>
#include <waysmith/tools/replay/edited_world.hpp>

namespace waysmith::cli {
namespace {

Result<LoadedMap> loadBaked(const MapOptions& options) {
    const auto navigation = Navigation::open(toFilePath(QString::fromStdString(options.file)));
    if (!navigation) return navigation.error();
    const auto costs = navigation->costMap(options.profile);
    if (!costs) return Error{costs.error().cause, options.file};
    return LoadedMap{*costs,
                     navigation->profileNames(),
                     navigation->markers(),
                     options.file,
                     options.profile,
                     {},
                     navigation->placement(),
                     {},
                     true,
                     [baked = *navigation] { return baked.level(); }};
}

Result<LoadedMap> loadFromLevel(const MapOptions& options, const Formats& formats, bool speedsUp) {
    QStringList warnings;
    const auto level = readLevel(formats, options.file, &warnings);
    if (!level) return level.error();
    auto map = options.prepare(*level);
    if (map) map->warnings = warnings;
    if (!map || !speedsUp) return map;
    if (const auto warning = speedUpWarning(*level))
        printWarnings(options.file, {QString::fromStdString(*warning)});
    ProgressLine progress("Baking");
    map->costs = *EditedWorld().bakedCostMap(*level, options.profile, [&] {
        progress.pulse();
        return true;
    });
    return map;
}

} // namespace

Result<Level> readLevel(const Formats& formats, const std::string& file, QStringList* warnings) {
    auto imported = [&] {
        const ProgressLine progress("Reading");
        return formats.readLevel(QString::fromStdString(file));
    }();
    if (!imported) return imported.error();
    printWarnings(file, imported->warnings);
    if (warnings != nullptr) *warnings = imported->warnings;
    return std::move(imported->level);
}

std::optional<Locks> locksOf(const Level& level, const Profile& profile) {
    const bool hasAny = std::ranges::any_of(level.objects, [&](const LevelObject& object) {
        const auto* door = object.as<Door>();
        return door != nullptr && !door->key.empty() && isInTheWay(object) &&
               !opensFor(object, profile);
    });
    return hasAny ? std::optional(Locks{level, profile}) : std::nullopt;
}

bool isChoosy(const Level& level, const Profile& profile) {
    return profile.radius > 0 || profile.size > 1 || profile.mindsHeights() ||
           !profile.overrides.empty() ||
           std::ranges::any_of(level.links,
                               [&](const Link& link) { return !link.serves(profile.name); }) ||
           locksOf(level, profile);
}

Result<LiveNavigation> MapOptions::openWorld(const Formats& formats) const {
    if (hasExtension(QString::fromStdString(file), bakeExtension)) {
        const auto navigation = Navigation::open(toFilePath(QString::fromStdString(file)));
        return navigation ? inFile(LiveNavigation::create(*navigation), file) : navigation.error();
    }
    const auto level = readLevel(formats, file);
    return level ? inFile(LiveNavigation::create(*level), file) : level.error();
}

Argument MapOptions::fileArgument() {
    return {"LEVEL", "FILE",         "A level in any known format, or a .wsnav",
            &file,   Need::Required, Role::Input};
}

Argument MapOptions::profileArgument() {
    return {"--profile", "NAME", "The movement profile", &profile};
}

std::vector<Argument> MapOptions::arguments() {
    return {fileArgument(),
            profileArgument(),
            {"--diagonals", "RULE",
             "no-corners, one-corner, always or never, instead of the level's", &diagonals}};
}

Result<LoadedMap> MapOptions::load(const Formats& formats, std::string_view algorithm) const {
    const auto rule = diagonals.empty() ? Diagonals::NoCorners : parseDiagonals(diagonals);
    if (!rule) return Error{"--diagonals: " + rule.error().cause};
    const bool baked = hasExtension(QString::fromStdString(file), bakeExtension);
    if (baked && formats.makesFloors())
        return Error{"its floors were made when it was baked; bake it again to change them", file};
    auto map = baked ? loadBaked(*this)
                     : loadFromLevel(*this, formats,
                                     equalsIgnoringCase(algorithm, spellingOf(Algorithm::Baked)));
    if (!map || diagonals.empty()) return map;
    if (map->costs.grid().isHex()) return Error{"--diagonals does not apply to hexes", file};
    map->costs = withDiagonals(map->costs, *rule);
    return map;
}

Result<LoadedMap> MapOptions::prepare(const Level& level) const {
    const ProgressLine progress("Preparing the map");
    const auto costs = CostMap::build(level, profile);
    if (!costs) return Error{costs.error().cause, file};
    return LoadedMap{*costs,
                     level.profileNames(),
                     level.markers,
                     file,
                     level.findProfile(profile)->name,
                     level.links,
                     level.world,
                     locksOf(level, *level.findProfile(profile)),
                     true,
                     [level] { return Result(level); }};
}

} // namespace waysmith::cli
