#include "checks/check_maps.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/checks/checks.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

namespace waysmith {
namespace {

std::string asProfile(const Check& check) {
    return check.profile.empty() ? "" : " as " + inQuotes(check.profile);
}

/// The level must have its profile.
CostMap mapOfCheck(CheckMaps& maps, const Check& check) {
    return maps.of(*profileOrDefault(maps.level, check.profile),
                   check.opensDoors ? CheckMaps::Doors::Open : CheckMaps::Doors::AsSaved);
}

std::optional<Problem> pathProblem(CheckMaps& maps, const Check& check, Cell from, Cell to) {
    const Path& path = maps.find(mapOfCheck(maps, check), from, to);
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

std::optional<Problem> sightProblem(CheckMaps& maps, const std::string& place, Cell cell) {
    const auto sighting = firstSighting(maps.schedule(), intruderOf(maps.level),
                                        maps.level.grid.centre(cell), maps.keepGoing);
    if (!sighting) return std::nullopt;
    const LevelObject& guard = *sighting->guard;
    std::string who = inQuotes(labelOf(guard));
    if (sharesName(maps.level, guard)) who += " from " + nameOf(maps.level.grid.cellAt(guard.at));
    const double time = timeOfFrame(sighting->frame);
    return Problem{who + " sees " + place + " at " + shortNumber(time) + " s", cell,
                   Problem::Witness{guard.id, time}};
}

std::optional<Problem> hidingProblem(CheckMaps& maps, const Check& check, std::vector<Cell> cells) {
    const Unit intruder = intruderOf(maps.level);
    const WatchMap watch = WatchMap::of(maps.schedule(), intruder, maps.keepGoing);
    const CostMap map =
        maps.of(*profileOrDefault(maps.level, intruder.patrol.profile), CheckMaps::Doors::Open);
    std::erase_if(cells,
                  [&](Cell cell) { return watch.counts.at(cell) == 0 || !map.stepCost(cell); });
    if (cells.empty()) return std::nullopt;
    const Cell worst =
        std::ranges::max(cells, {}, [&](Cell cell) { return watch.counts.at(cell); });
    return sightProblem(maps, nameOf(worst, maps.level.grid) + " in " + inQuotes(check.area),
                        worst);
}

std::optional<Problem> entryProblem(CheckMaps& maps, const Check& check, Cell from,
                                    std::span<const Cell> cells) {
    const Path& path = maps.findAny(mapOfCheck(maps, check), from, cells);
    if (path.found() == (check.kind == Check::Kind::Enters)) return std::nullopt;
    const std::string area = inQuotes(check.area) + asProfile(check);
    if (!path.found()) return Problem{inQuotes(check.from) + " cannot enter " + area, from};
    return Problem{inQuotes(check.from) + " enters " + area + " at a cost of " +
                       shortNumber(path.cost) + ", and must not",
                   path.cells.back()};
}

std::optional<Problem> detourProblem(CheckMaps& maps, const Check& check, Cell from, Cell to,
                                     const std::vector<Cell>& cells) {
    if (auto problem = pathProblem(maps, check, from, to)) return problem;
    const bool goesRound =
        std::ranges::count(cells, from) == 0 &&
        maps.find(mapOfCheck(maps, check).with({.blocked = cells}), from, to).found();
    if (goesRound == (check.kind == Check::Kind::Avoids)) return std::nullopt;
    return Problem{inQuotes(check.from) + " reaches " + inQuotes(check.to) + asProfile(check) +
                       (goesRound ? " without entering " : " only through ") + inQuotes(check.area),
                   cells.front()};
}

std::optional<Problem> problemOf(CheckMaps& maps, const Check& check) {
    using Kind = Check::Kind;
    const Level& level = maps.level;
    const auto missing = [&](const std::string& what, const std::string& name,
                             std::optional<Cell> near) {
        return Problem{"a check names the " + what + " " + inQuotes(name) +
                           ", which the level does not have",
                       near};
    };
    const auto from = markerNamed(level.markers, check.from);
    const auto to = markerNamed(level.markers, check.to);
    std::vector<Cell> cells;
    if (check.isOfArea()) {
        const auto areas = areasNamed(level, check.area);
        if (areas.empty()) return missing("area", check.area, from);
        for (const LevelObject* area : areas)
            std::ranges::copy(cellsOfArea(*area, level.grid), std::back_inserter(cells));
        if (cells.empty())
            return Problem{"the area " + inQuotes(check.area) + " holds the centre of no cell",
                           level.grid.cellAt(areas.front()->at)};
    }
    if (check.kind == Kind::Hidden) return hidingProblem(maps, check, std::move(cells));
    if (!from) return missing("marker", check.from, to);
    if (check.kind == Kind::Unseen) return sightProblem(maps, inQuotes(check.from), *from);
    if (check.hasGoal() && !to) return missing("marker", check.to, from);
    if (const auto profile = profileOrDefault(level, check.profile); !profile)
        return Problem{profile.error().cause, from};
    if (!check.hasGoal()) return entryProblem(maps, check, *from, cells);
    return check.isOfArea() ? detourProblem(maps, check, *from, *to, cells)
                            : pathProblem(maps, check, *from, *to);
}

std::string claimOf(const Check& check) {
    const std::string reaches = " reaches " + inQuotes(check.to);
    switch (check.kind) {
    case Check::Kind::Apart: return " does not reach " + inQuotes(check.to);
    case Check::Kind::Enters: return " can enter " + inQuotes(check.area);
    case Check::Kind::KeptOut: return " cannot enter " + inQuotes(check.area);
    case Check::Kind::Avoids: return reaches + " without entering " + inQuotes(check.area);
    case Check::Kind::Passes: return reaches + " only through " + inQuotes(check.area);
    default: return " reaches " + inQuotes(check.to);
    }
}

} // namespace

std::string describe(const Check& check) {
    if (check.kind == Check::Kind::Unseen) return "No guard sees " + inQuotes(check.from);
    if (check.kind == Check::Kind::Hidden) return "No guard sees into " + inQuotes(check.area);
    const bool hasLimit = check.kind == Check::Kind::Reach && check.maxCost;
    return inQuotes(check.from) + claimOf(check) + asProfile(check) +
           (hasLimit ? " within " + shortNumber(*check.maxCost) : "") +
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
