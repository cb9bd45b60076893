// Short ways to search a level in a test.
#pragma once

#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/search/path_finder.hpp>

namespace waysmith::test {

inline constexpr std::array everyAlgorithm{
    Algorithm::Auto,       Algorithm::AStar,        Algorithm::Dijkstra,
    Algorithm::JumpPoints, Algorithm::BreadthFirst, Algorithm::Greedy,
    Algorithm::Weighted,   Algorithm::Theta,        Algorithm::Hierarchical};

inline CostMap mapOf(const Level& level, std::string_view profile = defaultProfile) {
    return valueOf(CostMap::build(level, profile));
}

inline Path pathOn(const Level& level, Cell start, Cell goal,
                   Algorithm algorithm = Algorithm::AStar) {
    return PathFinder().find(mapOf(level), {start, goal, algorithm});
}

/// A passable one, if a few tries can find it.
inline Cell openCellIn(Dice& dice, const CostMap& map) {
    Cell cell = dice.cellIn(map.grid());
    for (int tries = 0; tries < 50 && !map.stepCost(cell); ++tries)
        cell = dice.cellIn(map.grid());
    return cell;
}

inline bool haveSameRegions(const CostMap& a, const CostMap& b) {
    std::map<RegionId, RegionId> there;
    std::map<RegionId, RegionId> back;
    return std::ranges::all_of(cellsOf(a.grid()), [&](Cell cell) {
        const auto own = a.regionAt(cell);
        const auto other = b.regionAt(cell);
        if (!own || !other) return own.has_value() == other.has_value();
        return there.emplace(*own, *other).first->second == *other &&
               back.emplace(*other, *own).first->second == *own;
    });
}

struct EventLog : SearchObserver {
    void onEvent(const SearchEvent& event) override { events.push_back(event); }
    std::vector<SearchEvent> events;
};

} // namespace waysmith::test
