#include "cli/sight_options.hpp"

#include "cli/console.hpp"
#include "cli/search_options.hpp"

#include <waysmith/level/object_kinds.hpp>

namespace waysmith::cli {
namespace {

Result<std::vector<FogOwner>> fogOwnersNamed(const Level& level, const std::string& name) {
    std::vector<std::string> names = teamsOf(level);
    if (names.empty()) return Error{"--fog needs a level with units"};
    std::vector<FogOwner> owners(names.begin(), names.end());
    const std::vector<FogOwner> teams = owners;
    std::vector<std::string> teamNames;
    std::ranges::transform(names, std::back_inserter(teamNames), inQuotes);
    for (const LevelObject& object : level.objects) {
        if (object.as<Unit>() == nullptr) continue;
        names.push_back(labelOf(object));
        owners.emplace_back(object.id);
    }
    if (const auto index = findName(names, name)) return std::vector{owners[*index]};
    if (equalsIgnoringCase(name, "all")) return teams;
    return Error{"--fog: " + inQuotes(name) +
                 " is not all, a unit's name or a team; the teams are " + joined(teamNames, ", ")};
}

} // namespace

std::vector<Argument> SightOptions::arguments() {
    return {{"--cones", "", "Show the cones of units, and lights", &cones},
            {"--fog", "OWNER", "Show the fog of a team, a unit or all", &fog},
            {"--watched", "", "Show how much of the time each cell is watched", &watched},
            {"--time", "SECONDS", "Show patrols, events and fog at this time", &time}};
}

std::optional<Error> SightOptions::setUp(SightPicture& picture, const Level& level,
                                         const SightProviders& providers,
                                         const std::string& file) const {
    const auto seconds = numberFrom("--time", time, 0, longestCycle);
    if (!seconds) return seconds.error();
    if (watched && !fog.empty()) return Error{"give --fog or --watched, not both"};
    if ((watched || cones) && std::ranges::count(level.objects, ObjectKind::Npc, kindOf) == 0)
        printWarnings(file, {"the level has no NPCs"});
    const auto schedule = std::make_shared<const PatrolSchedule>(level);
    picture.stage.setLevel(level);
    picture.stage.setSchedule(schedule);
    picture.stage.setTime(*seconds);

    if (!fog.empty()) {
        const auto owners = fogOwnersNamed(level, fog);
        if (!owners) return Error{owners.error().cause, file};
        FogReplay replay(schedule, providers.extra(), *owners);
        picture.tint.showFog(
            editor::fogTint(replay.fogAt(frameOfTime(*seconds), withProgress("Replaying"))));
        printWarnings(file, providers.warningsFor(level));
    }
    if (watched) {
        const WatchMap watch = WatchMap::of(*schedule, intruderOf(level), withProgress("Watching"));
        picture.tint.showWatch(editor::watchTint(watch, *CostMap::build(level)));
    }
    picture.cones.setShowsNight(!coloursCells());
    picture.shown = {&picture.tint, &picture.cones, &picture.figures};
    if (!cones) std::erase(picture.shown, &picture.cones);
    return std::nullopt;
}

} // namespace waysmith::cli
