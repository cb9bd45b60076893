#include "explain/route_reasons.hpp"

#include "search/path_measure.hpp"

namespace waysmith {

std::vector<CostShare> costByTerrain(const Level& level, const CostMap& map,
                                     std::span<const Cell> cells) {
    const PathMeasure measure(map.field());
    std::vector<CostShare> shares;
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const PathStep step = measure.step(cells[index - 1], cells[index]).value_or(PathStep{});
        const auto terrain =
            step.link != nullptr ? std::nullopt : std::optional(level.cells.at(cells[index]));
        auto share = std::ranges::find(shares, terrain, &CostShare::terrain);
        if (share == shares.end()) share = shares.insert(share, {terrain});
        ++share->steps;
        share->cost += step.cells();
    }
    std::ranges::stable_sort(shares, std::greater(), &CostShare::cost);
    return shares;
}

Path pathVia(PathSearch& search, const CostMap& map, const Query& query, Cell via,
             const KeepGoing& keepGoing) {
    Query leg = query;
    leg.goal = via;
    leg.orClosest = false;
    search.begin(map, leg, nullptr);
    Path whole = runWhile(search, keepGoing);
    if (!whole.found()) return whole;

    leg = query;
    leg.start = via;
    search.begin(map, leg, nullptr);
    Path rest = runWhile(search, keepGoing);
    rest.expanded += whole.expanded;
    if (rest.cells.empty()) return rest;
    const auto append = [](auto& first, const auto& second) {
        if (!second.empty()) first.insert(first.end(), second.begin() + 1, second.end());
    };
    append(whole.cells, rest.cells);
    append(whole.points, rest.points);
    append(whole.coarse, rest.coarse);
    whole.outcome = rest.outcome;
    whole.cost += rest.cost;
    whole.expanded = rest.expanded;
    return whole;
}

} // namespace waysmith
