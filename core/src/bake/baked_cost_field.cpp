#include "bake/baked_cost_field.hpp"

#include "grid/names.hpp"
#include "level/cost_field.hpp"
#include "level/level_rules.hpp"
#include "level/moves.hpp"

#include <wsnav_generated.h>

namespace waysmith {
namespace {

using RegionRuns = std::span<const wsnav::RegionRun>;

class BakedCostField final : public CostField {
public:
    BakedCostField(BakedBytes bytes, const CostView& map, RegionRuns runs, std::vector<Jump> jumps,
                   Factor cheapest)
        : bytes_(std::move(bytes)),
          map_(map),
          runs_(runs),
          jumps_(std::move(jumps)),
          cheapest_(cheapest) {}

    [[nodiscard]] CostView view() const override { return map_; }
    [[nodiscard]] const Grid& grid() const override { return map_.grid; }
    [[nodiscard]] const JumpTable& jumps() const override { return jumps_; }
    [[nodiscard]] Factor cheapestFactor() const override { return cheapest_; }
    [[nodiscard]] RegionId regionAt(Cell cell) const override {
        const auto after =
            std::ranges::upper_bound(runs_, map_.indexOf(cell), {}, &wsnav::RegionRun::first);
        return RegionId{(after - 1)->region()};
    }

private:
    BakedBytes bytes_;
    CostView map_;
    RegionRuns runs_;
    JumpTable jumps_;
    Factor cheapest_;
};

/// Empty if the array is absent or misaligned.
template <class T, class Stored>
std::span<const T> spanOf(const flatbuffers::Vector<Stored>* array) {
    if (array == nullptr || reinterpret_cast<std::uintptr_t>(array->Data()) % alignof(T) != 0)
        return {};
    return {reinterpret_cast<const T*>(array->Data()), array->size()};
}

Result<Factor> cheapestFactorIn(std::span<const Factor> factors) {
    Factor lowest = 0;
    Factor highest = 0;
    Factor cheapest = maxFactor;
    for (const Factor factor : factors) {
        lowest = std::min(lowest, factor);
        highest = std::max(highest, factor);
        cheapest = std::min(cheapest, factor > 0 ? factor : Factor{maxFactor});
    }
    if (lowest < outsideFactor || highest > maxFactor) return Error{"a cost is out of range"};
    return cheapest;
}

std::optional<Error> illegalMove(const CostView& map) {
    std::vector<MoveMask> allowed(static_cast<std::size_t>(map.grid.width));
    for (int y = 0; y < map.grid.height; ++y) {
        computeMoves(map, {0, y}, allowed);
        const MoveMask* stated = &map.moves[map.indexOf({0, y})];
        MoveMask extra = 0;
        for (std::size_t x = 0; x < allowed.size(); ++x) {
            extra |= static_cast<MoveMask>(stated[x] & ~allowed[x]);
        }
        if (extra != 0) return Error{"row " + std::to_string(y) + " has an impossible move"};
    }
    return std::nullopt;
}

Result<std::vector<Jump>> jumpsOf(const CostView& map, const wsnav::Profile& profile) {
    const auto stored = spanOf<wsnav::Jump>(profile.jumps());
    const std::size_t stated = profile.jumps() != nullptr ? profile.jumps()->size() : 0;
    if (stored.size() != stated || stated > 2 * maxLinks) return Error{"the links are unreadable"};
    const auto isPassable = [&](CellIndex cell) {
        return cell < map.factors.size() && map.factors[cell] > 0;
    };
    std::vector<Jump> jumps;
    for (const wsnav::Jump& jump : stored) {
        const bool valid = isPassable(jump.start()) && isPassable(jump.end()) && jump.cost() > 0 &&
                           jump.cost() <= maxLinkCost;
        if (!valid) return Error{"link " + std::to_string(jumps.size()) + " is impossible"};
        jumps.push_back({jump.start(), jump.end(), jump.cost()});
    }
    return jumps;
}

} // namespace

Result<CostMap> bakedCostMap(const BakedBytes& bytes, const Grid& grid,
                             const wsnav::Profile& profile) {
    const CostView map{grid, spanOf<Factor>(profile.factors()), spanOf<MoveMask>(profile.moves())};
    if (map.factors.size() != grid.cellCount() || map.moves.size() != grid.cellCount()) {
        return Error{"its cells do not fit the " + sizeOf(grid) + " map"};
    }
    const RegionRuns runs = spanOf<wsnav::RegionRun>(profile.regions());
    if (runs.empty() || runs.front().first() != 0 ||
        !std::ranges::is_sorted(runs, {}, &wsnav::RegionRun::first)) {
        return Error{"its regions are out of order"};
    }
    const auto cheapest = cheapestFactorIn(map.factors);
    if (!cheapest) return cheapest.error();
    if (auto fault = illegalMove(map)) return *fault;
    auto jumps = jumpsOf(map, profile);
    if (!jumps) return jumps.error();
    return CostMap(
        std::make_shared<BakedCostField>(bytes, map, runs, *std::move(jumps), *cheapest));
}

} // namespace waysmith
