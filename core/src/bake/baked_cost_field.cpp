#include "bake/baked_arrays.hpp"
#include "bake/baked_parts.hpp"
#include "costs/moves.hpp"
#include "level/level_rules.hpp"

#include <waysmith/grid/names.hpp>

#include <wsnav_generated.h>

namespace waysmith {
namespace {

using RegionRuns = std::span<const wsnav::RegionRun>;

class BakedCostField final : public CostField {
public:
    BakedCostField(BakedBytes bytes, const CostView& map, RegionRuns runs,
                   std::vector<LinkEdge> links, std::vector<ShutEdges> shutEdges, FactorRange range)
        : bytes_(std::move(bytes)), map_(map), runs_(runs), shutEdges_(std::move(shutEdges)) {
        map_.shutEdges = shutEdges_;
        setLinks(LinkTable(std::move(links)), map.grid);
        setFactorRange(range);
    }

    [[nodiscard]] CostView view() const override { return map_; }
    [[nodiscard]] const Grid& grid() const override { return map_.grid; }
    [[nodiscard]] RegionId regionAt(Cell cell) const override {
        const auto after =
            std::ranges::upper_bound(runs_, map_.indexOf(cell), {}, &wsnav::RegionRun::first);
        return RegionId{(after - 1)->region()};
    }

private:
    BakedBytes bytes_;
    CostView map_;
    RegionRuns runs_;
    std::vector<ShutEdges> shutEdges_;
};

Result<FactorRange> factorRangeOf(std::span<const Factor> factors) {
    FactorRange range;
    range.include(factors);
    if (std::ranges::min(factors) < barredFactor || range.dearest > maxFactor)
        return Error{"a cost is out of range"};
    return range;
}

/// Searches rely on the moves being exactly those that the cells and the barriers allow.
std::optional<Error> illegalMove(const CostView& map) {
    std::vector<MoveMask> allowed(map.moves.size());
    for (int y = 0; y < map.grid.height; ++y)
        computeMoves(map, {0, y}, std::span(allowed).subspan(map.indexOf({0, y}), map.grid.width));
    applyShutEdges(map, map.grid.bounds(), allowed);
    const auto wrong = std::ranges::mismatch(allowed, map.moves).in1;
    if (wrong == allowed.end()) return std::nullopt;
    return Error{"cell " + nameOf(map.cellOf(static_cast<CellIndex>(wrong - allowed.begin()))) +
                 " has impossible moves"};
}

Result<std::vector<ShutEdges>> storedShutEdges(const Grid& grid, const wsnav::Profile& profile) {
    std::vector<ShutEdges> edges;
    for (const wsnav::ShutEdges& stored : spanOf<wsnav::ShutEdges>(profile.shut_edges())) {
        if (stored.cell() >= grid.cellCount() ||
            (!edges.empty() && stored.cell() <= edges.back().cell)) {
            return Error{"its barriers are out of order"};
        }
        edges.push_back({stored.cell(), stored.directions()});
    }
    return edges;
}

Result<std::vector<LinkEdge>> linksOf(const CostView& map, const wsnav::Profile& profile) {
    const auto stored = spanOf<wsnav::Jump>(profile.jumps());
    const std::size_t stated = profile.jumps() != nullptr ? profile.jumps()->size() : 0;
    if (stored.size() != stated || stated > 2 * maxLinks) return Error{"the links are unreadable"};
    const auto isPassable = [&](CellIndex cell) {
        return cell < map.factors.size() && map.factors[cell] > 0;
    };
    std::vector<LinkEdge> links;
    for (const wsnav::Jump& link : stored) {
        const bool valid = isPassable(link.start()) && isPassable(link.end()) && link.cost() > 0 &&
                           link.cost() <= maxLinkCost;
        if (!valid) return Error{"link " + std::to_string(links.size()) + " is impossible"};
        links.push_back({link.start(), link.end(), link.cost()});
    }
    return links;
}

} // namespace

Result<CostMap> bakedCostMap(const BakedBytes& bytes, const Grid& grid,
                             const wsnav::Profile& profile, double radius) {
    if (!(radius >= 0) || radius > maxRadius) return Error{"its radius is impossible"};
    auto shut = storedShutEdges(grid, profile);
    if (!shut) return shut.error();
    const CostView map{grid, spanOf<Factor>(profile.factors()), spanOf<MoveMask>(profile.moves()),
                       *shut, radius};
    if (map.factors.size() != grid.cellCount() || map.moves.size() != grid.cellCount()) {
        return Error{"its cells do not fit the " + sizeOf(grid) + " map"};
    }
    const RegionRuns runs = spanOf<wsnav::RegionRun>(profile.regions());
    if (runs.empty() || runs.front().first() != 0 ||
        !std::ranges::is_sorted(runs, {}, &wsnav::RegionRun::first)) {
        return Error{"its regions are out of order"};
    }
    const auto range = factorRangeOf(map.factors);
    if (!range) return range.error();
    if (auto fault = illegalMove(map)) return *fault;
    auto links = linksOf(map, profile);
    if (!links) return links.error();
    return withBakedSpeedUp(costMapOver(std::make_shared<BakedCostField>(
                                bytes, map, runs, *std::move(links), *std::move(shut), *range)),
                            bytes, profile.speed_up());
}

} // namespace waysmith
