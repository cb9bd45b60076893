#include "search/speed_up.hpp"

#include "costs/built_cost_field.hpp"
#include "search/contraction.hpp"
#include "search/strategies.hpp"

#include <waysmith/chance/random.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/search/path_finder.hpp>

namespace waysmith {

namespace {

/// On scattered rubble they do not: the straight line is already a good estimate.
bool beatsJumpPoints(const CostMap& map, const SpeedUp& landmarks, BakeWork& work) {
    const CostMap guided = landmarks.addedTo(map);
    Random random(1);
    PathFinder finder;
    std::size_t jumps = 0;
    std::size_t steps = 0;
    for (int trial = 0; trial < 40 && work.reach(0); ++trial) {
        const Query query{anyCell(map.grid(), random), anyCell(map.grid(), random)};
        jumps += finder.find(map, query).expanded;
        steps += finder.find(guided, query).expanded;
    }
    return steps < 2 * jumps; // A jump takes about as long as two steps.
}

} // namespace

SpeedUp SpeedUp::build(const Level& level, const Profile& profile, BakeWork& work,
                       const CostMap* asSaved) {
    if (!level.bake.speedsUp || !fits(level)) return {};
    const CostMap open =
        asSaved != nullptr && !hasDoorInTheWay(level)
            ? *asSaved
            : costMapOver(std::make_shared<BuiltCostField>(withDoorsOpen(level), profile));
    const CostField& field = fieldOf(open);
    const bool allowsJumps = JumpSearch::refusal(field).empty();
    if (allowsJumps) {
        const std::size_t asLandmarks =
            std::max<std::size_t>(level.grid.cellCount(), 4096) * sizeof(Landmarks::Distances);
        if (auto built = buildHierarchy(field.view(), asLandmarks, work)) return {std::move(built)};
    }
    if (!work.reach(0)) return {};
    const bool centres = field.links().all().empty();
    const auto distances = std::make_shared<const std::vector<Landmarks::Distances>>(
        measureLandmarks(field, centres, work));
    SpeedUp guide{.landmarks = {*distances, centres}, .owner = distances};
    // The file of a map of one cost stays within 32 bytes a cell, and any file within its limit.
    const std::size_t cells = level.grid.cellCount();
    const std::size_t forTiles = field.factorRange().isUniform()
                                     ? 2 * cells
                                     : std::size_t{600'000'000} / level.profileNames().size();
    if (profile.climbCost == 0) guide.tiles = TileCrossings::build(field.view(), forTiles, work);
    if ((allowsJumps && !beatsJumpPoints(open, guide, work)) || !work.reach(1)) return {};
    return guide;
}

std::size_t SpeedUp::bytes() const {
    const auto sum = [](const auto&... lists) { return (lists.size_bytes() + ...); };
    const auto ranks = hierarchy ? hierarchy->lists() : Hierarchy::Lists();
    const auto ways = tiles ? tiles->lists() : TileCrossings::Lists();
    return sum(landmarks.distances, ranks.open, ranks.cells, ranks.firstArc, ranks.arcs,
               ranks.halves, ways.patternOfTile, ways.digests, ways.firstArc, ways.arcs,
               ways.trees);
}

CostMap SpeedUp::addedTo(const CostMap& map) const {
    if (isEmpty()) return map;
    WAYSMITH_ASSERT(hierarchy || landmarks.distances.size() == map.grid().cellCount());
    auto own = std::make_shared<SpeedUp>(*this);
    own->isOfThisMap = hierarchy && std::ranges::equal(hierarchy->lists().open,
                                                       SubgoalMap::openBitsOf(fieldOf(map).view()));
    if (tiles) own->intactTiles = tiles->intactOn(fieldOf(map));
    return withSpeedUp(map, std::move(own));
}

} // namespace waysmith
