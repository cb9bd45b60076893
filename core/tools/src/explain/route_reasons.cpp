#include "search/path_measure.hpp"

#include <waysmith/tools/explain/route_reasons.hpp>

namespace waysmith {

std::vector<CostShare> costByTerrain(const Level& level, const CostMap& map,
                                     std::span<const Cell> cells) {
    const PathMeasure measure(fieldOf(map));
    std::vector<CostShare> shares;
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const PathStep step = measure.step(cells[index - 1], cells[index]).value_or(PathStep{});
        std::optional terrain(level.cells.at(cells[index]));
        if (step.link != nullptr) terrain.reset();
        auto share = std::ranges::find(shares, terrain, &CostShare::terrain);
        if (share == shares.end()) share = shares.insert(share, {terrain});
        ++share->steps;
        share->cost += step.cells();
    }
    std::ranges::stable_sort(shares, std::greater(), &CostShare::cost);
    return shares;
}

std::vector<double> flowCosts(const PathFinder& flow, const CostMap& map) {
    const CostView cells = fieldOf(map).view();
    const PathMeasure measure(fieldOf(map));
    const bool hasLinks = !fieldOf(map).links().all().empty();
    std::vector<double> costs(cells.grid.cellCount(), HUGE_VAL);
    std::vector<Cell> chain;
    for (CellIndex index = 0; index < costs.size(); ++index) {
        Cell cell = cells.cellOf(index);
        for (auto visit = flow.visit(cell); visit && costs[cells.indexOf(cell)] == HUGE_VAL;
             visit = flow.visit(cell)) {
            if (!hasLinks || visit->parent == cell) {
                costs[cells.indexOf(cell)] = visit->g;
            } else {
                chain.push_back(std::exchange(cell, visit->parent));
            }
        }
        for (; !chain.empty(); chain.pop_back()) {
            costs[cells.indexOf(chain.back())] =
                costs[cells.indexOf(cell)] +
                measure.step(chain.back(), cell).value_or(PathStep{}).cells();
            cell = chain.back();
        }
    }
    return costs;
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
    if (query.maxExpansions > 0) {
        leg.maxExpansions -= whole.expanded;
        if (leg.maxExpansions == 0)
            return {.outcome = Outcome::LimitReached,
                    .algorithm = whole.algorithm,
                    .expanded = whole.expanded};
    }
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
