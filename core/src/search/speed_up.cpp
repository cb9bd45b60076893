#include "search/speed_up.hpp"

#include "costs/built_cost_field.hpp"
#include "search/contraction.hpp"
#include "search/strategies.hpp"

#include <waysmith/chance/random.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/search/path_finder.hpp>

namespace waysmith {
namespace {

/// Along slanted streets it does not, as each step of a wall is a subgoal.
bool beatsJumpPoints(const std::shared_ptr<const Hierarchy>& hierarchy, const CostField& field) {
    const CostMap plain = costMapOver({std::shared_ptr<const CostField>(), &field});
    const CostMap sped = SpeedUp{hierarchy, true}.addedTo(plain);
    Random random(1);
    PathFinder finder;
    std::size_t jumps = 0;
    std::size_t subgoals = 0;
    for (int trial = 0, found = 0; trial < 20'000 && found < 40; ++trial) {
        const Query query{anyCell(field.grid(), random), anyCell(field.grid(), random)};
        jumps += finder.find(plain, query).expanded;
        found += finder.path().found() ? 1 : 0;
        subgoals += finder.find(sped, query).expanded;
    }
    return 2 * subgoals < 3 * jumps; // A jump takes longer than reading a subgoal's hubs.
}

std::shared_ptr<const Hierarchy> hierarchyWithin(const CostField& field, const TableLimits& limits,
                                                 BakeWork& work) {
    constexpr std::size_t leastCells = 65'536;
    auto hierarchy =
        buildHierarchy(field,
                       std::min(limits.bytes, limits.bytesPerCell *
                                                  std::max(field.grid().cellCount(), leastCells)),
                       work);
    return hierarchy && JumpSearch::refusal(field).empty() && !beatsJumpPoints(hierarchy, field)
               ? nullptr
               : hierarchy;
}

/// Whether the way over open ground is open, and all of the cheapest terrain.
bool isPlainSailing(const CostField& field, const Query& query) {
    const CostView map = field.view();
    const Compass compass(map.grid.layout);
    Cell at = query.start;
    for (const auto [direction, steps] : runsBetween(map.grid, at, query.goal)) {
        for (int step = 0; step < steps; ++step) {
            if (!map.allows(at, direction)) return false;
            at = compass.beyond(at, direction);
            if (map.factorAt(at) != field.factorRange().cheapest) return false;
        }
    }
    return true;
}

} // namespace

TableLimits tableLimitsOf(const Level& level) {
    constexpr std::size_t megabyte = 1'000'000;
    return {level.bake.speedsUp ? static_cast<std::uint64_t>(level.bake.megabytes) * megabyte /
                                      level.profileNames().size()
                                : 0};
}

bool gainsFromTables(const CostField& field, const TableLimits& limits) {
    return limits.bytes > 0 && field.grid().cellCount() >= limits.leastFloor &&
           !JumpSearch::refusal(field).empty();
}

std::shared_ptr<const Hierarchy> hierarchyWithDoorsOpen(const Level& level, const Profile& profile,
                                                        BakeWork& work) {
    return hierarchyWithin(BuiltCostField(withDoorsOpen(level), profile), tableLimitsOf(level),
                           work);
}

std::shared_ptr<const Hierarchy> hierarchyFor(const Level& level, const Profile& profile,
                                              const CostField& field, BakeWork& work) {
    const TableLimits limits = tableLimitsOf(level);
    if (limits.bytes == 0 || !field.factorRange().isUniform() ||
        std::cmp_less(
            std::ranges::count_if(field.view().factors, [](Factor own) { return own > 0; }),
            limits.leastFloor))
        return nullptr;
    if (!hasDoorInTheWay(level)) return hierarchyWithin(field, limits, work);
    // A path that a shut door spoils is searched for again, which only jump points do quickly.
    if (!JumpSearch::refusal(field).empty()) return nullptr;
    const BuiltCostField open(withDoorsOpen(level), profile);
    return JumpSearch::refusal(open).empty() ? hierarchyWithin(open, limits, work) : nullptr;
}

SpeedUp SpeedUp::build(const Level& level, const Profile& profile, const CostMap& map,
                       BakeWork& work) {
    if (auto hierarchy = hierarchyFor(level, profile, fieldOf(map), work))
        return {std::move(hierarchy), !hasDoorInTheWay(level)};
    const TableLimits limits = tableLimitsOf(level);
    if (!gainsFromTables(fieldOf(map), limits)) return {};
    TableBuilder builder(detail::Inside<CostMap>::field(map), limits);
    if (!builder.finish(work) || builder.result()->isEmpty()) return {};
    return {.tables = builder.result()};
}

std::size_t SpeedUp::bytes() const {
    const auto sum = [](const auto&... lists) { return (lists.size_bytes() + ...); };
    const auto ranks = hierarchy ? hierarchy->lists() : Hierarchy::Lists();
    return sum(ranks.open, ranks.cells, ranks.firstArc, ranks.arcs, ranks.halves, ranks.endOfHubs,
               ranks.hubs, ranks.hops) +
           (tables ? tables->bytes() : 0);
}

CostMap SpeedUp::addedTo(const CostMap& map) const {
    return isEmpty() && !demand ? map : withSpeedUp(map, std::make_shared<SpeedUp>(*this));
}

std::size_t patienceWith(const PathTables& tables, const CostField& field, const Query& query) {
    const Grid& grid = field.grid();
    const Cell gap = grid.onFloor(query.goal, 0) - grid.onFloor(query.start, 0);
    const auto distance = static_cast<std::size_t>(std::max({std::abs(gap.x), std::abs(gap.y), 1}));
    const std::size_t leaf = tables.dissection ? std::size_t{1} << tables.grain
                                               : std::size_t{TileGrid::side} * TileGrid::side;
    // What the tables take, in expansions.
    const std::size_t price = 600 + 3 * leaf + leaf * distance / 64;
    if (distance <= 16 || isPlainSailing(field, query)) return 4 * price + distance;
    // Even at best, A* expands about the square of the distance that it gets.
    const std::size_t reach = price / distance;
    return reach * reach < 2 * distance ? 0 : std::min(4 * price, reach * reach);
}

} // namespace waysmith
