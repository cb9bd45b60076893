// Checking a map's paths against the reference.
#pragma once

#include "search/speed_up.hpp"
#include "support/reference_search.hpp"
#include "support/searching.hpp"
#include "support/winding_level.hpp"

#include <waysmith/bake/bake.hpp>
#include <waysmith/bake/navigation.hpp>

namespace waysmith::test {

inline Navigation navigationOf(const Level& level) {
    return valueOf(Navigation::fromBytes(valueOf(bake(level))));
}

/// Paths from one cell to several. Returns how many the speed-up found.
inline int checkPathsOn(const CostMap& map, const Level& level, std::string_view profile,
                        Dice& dice, int goals, const Situation& situation = {}) {
    const Cell start = openCellIn(dice, map);
    if (!map.stepCost(start)) return 0;
    const ReferenceSearch reference(level, profile, situation, start);
    const std::vector<double> costs = reference.costsFrom(start);
    PathFinder finder;
    int sped = 0;
    for (; goals > 0; --goals) {
        const Cell goal = openCellIn(dice, map);
        CAPTURE(start, goal, profile);
        const Path& path = finder.find(map, {start, goal});
        const double best = costs[goal.y * map.grid().width + goal.x];
        REQUIRE(path.found() == std::isfinite(best));
        if (!path.found()) continue;
        REQUIRE((path.cells.front() == start && path.cells.back() == goal));
        REQUIRE(path.cost == Approx(best).epsilon(1e-6));
        REQUIRE(reference.costAlong(path.cells) == Approx(best).epsilon(1e-6));
        sped += static_cast<int>(path.algorithm == Algorithm::Baked);
    }
    return sped;
}

inline std::vector<Length> wordsOf(const PathTables& tables) {
    std::vector<Length> words;
    tables.forEachRun(
        [&](std::span<const Length> run) { words.insert(words.end(), run.begin(), run.end()); });
    return words;
}

} // namespace waysmith::test
