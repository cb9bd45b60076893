#include "costs/built_cost_field.hpp"
#include "costs/situation_field.hpp"

#include <waysmith/level/cost_map.hpp>

namespace waysmith {

Result<CostMap> CostMap::build(const Level& level, std::string_view profile) {
    if (auto fault = level.fault()) return *fault;
    const auto chosen = level.findProfile(profile);
    if (!chosen) return chosen.error();
    return costMapOver(std::make_shared<BuiltCostField>(level, *chosen));
}

const Grid& CostMap::grid() const {
    return field_->grid();
}

int CostMap::unitSize() const {
    return field_->view().size;
}

bool CostMap::isOnMap(Cell cell) const {
    return field_->view().factorAt(cell) != outsideFactor;
}

std::optional<double> CostMap::stepCost(Cell cell) const {
    const Factor factor = presentFactor(field_->view(), cell);
    if (factor <= 0) return std::nullopt;
    return static_cast<double>(factor) / plainFactor;
}

bool CostMap::isTooNarrow(Cell cell) const {
    return field_->view().factorAt(cell) == narrowFactor;
}

std::optional<RegionId> CostMap::regionAt(Cell cell) const {
    return field_->view().factorAt(cell) > 0 ? std::optional(field_->regionAt(cell)) : std::nullopt;
}

bool CostMap::inSameRegion(Cell a, Cell b) const {
    const auto region = regionAt(a);
    return region && region == regionAt(b);
}

} // namespace waysmith
