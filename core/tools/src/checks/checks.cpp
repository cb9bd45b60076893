#include "checks/check_maps.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

namespace waysmith {
namespace {

std::string asProfile(const Check& check) {
    return check.profile.empty() ? "" : " as " + inQuotes(check.profile);
}

std::optional<Problem> pathProblem(CheckMaps& maps, const Check& check, Cell from, Cell to) {
    const auto profile = profileOrDefault(maps.level, check.profile);
    if (!profile) return Problem{profile.error().cause, from};
    const Path& path = maps.find(
        maps.of(*profile, check.opensDoors ? CheckMaps::Doors::Open : CheckMaps::Doors::AsSaved),
        from, to);
    const std::string start = inQuotes(check.from);
    const std::string goal = inQuotes(check.to) + asProfile(check);
    const std::string reaches =
        start + " reaches " + goal + " at a cost of " + shortNumber(path.cost);
    if (check.kind == Check::Kind::Apart) {
        if (!path.found()) return std::nullopt;
        return Problem{reaches + ", and must not", to};
    }
    if (!path.found()) {
        const bool startIsAmiss = path.outcome == Outcome::StartBlocked ||
                                  path.outcome == Outcome::StartTooNarrow ||
                                  path.outcome == Outcome::StartOutside;
        return Problem{start + " does not reach " + goal + ": " +
                           std::string(describe(path.outcome)),
                       startIsAmiss ? from : to};
    }
    if (!check.maxCost || path.cost <= *check.maxCost * (1 + 1e-7)) return std::nullopt;
    return Problem{reaches + ", over the limit of " + shortNumber(*check.maxCost), to};
}

std::optional<Problem> sightProblem(CheckMaps& maps, const Check& check, Cell marker) {
    const auto sighting = firstSighting(maps.schedule(), intruderOf(maps.level),
                                        maps.level.grid.centre(marker), maps.keepGoing);
    if (!sighting) return std::nullopt;
    const LevelObject& guard = *sighting->guard;
    std::string who = inQuotes(labelOf(guard));
    if (sharesName(maps.level, guard)) who += " from " + nameOf(maps.level.grid.cellAt(guard.at));
    const double time = timeOfFrame(sighting->frame);
    return Problem{who + " sees " + inQuotes(check.from) + " at " + shortNumber(time) + " s",
                   marker, Problem::Witness{guard.id, time}};
}

std::optional<Problem> problemOf(CheckMaps& maps, const Check& check) {
    const auto missing = [&](const std::string& name, std::optional<Cell> near) {
        return Problem{
            "a check names the marker " + inQuotes(name) + ", which the level does not have", near};
    };
    const auto from = markerNamed(maps.level.markers, check.from);
    const auto to = markerNamed(maps.level.markers, check.to);
    if (!from) return missing(check.from, to);
    if (check.kind == Check::Kind::Unseen) return sightProblem(maps, check, *from);
    return to ? pathProblem(maps, check, *from, *to) : missing(check.to, from);
}

} // namespace

std::string describe(const Check& check) {
    if (check.kind == Check::Kind::Unseen) return "No guard sees " + inQuotes(check.from);
    const bool reaches = check.kind == Check::Kind::Reach;
    return inQuotes(check.from) + (reaches ? " reaches " : " does not reach ") +
           inQuotes(check.to) + asProfile(check) +
           (reaches && check.maxCost ? " within " + shortNumber(*check.maxCost) : "") +
           (check.opensDoors ? " with the doors open" : "");
}

std::vector<CheckResult> runChecks(const Level& level, const KeepGoing& keepGoing) {
    CheckMaps maps(level, keepGoing);
    std::vector<CheckResult> results;
    for (const Check& check : level.checks) {
        if (!keepGoing()) return {};
        CheckResult& result = results.emplace_back(CheckResult{describe(check)});
        if (auto problem = problemOf(maps, check)) result.problems.push_back(*std::move(problem));
    }
    runBuiltInChecks(maps, results);
    return results;
}

} // namespace waysmith
