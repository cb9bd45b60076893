#include "world/profile_map.hpp"

namespace waysmith {

Profile ProfileMap::profileIn(const Level& level) const {
    // An edit may have deleted the profile.
    const auto named = level.findProfile(key.profile);
    Profile profile = named ? *named : *level.findProfile(defaultProfile);
    profile.radius = std::max(profile.radius, key.radius);
    profile.keys.insert(profile.keys.end(), key.keys.begin(), key.keys.end());
    return profile;
}

void ProfileMap::note(std::span<const MapChange> changes, const Grid& grid) {
    current.reset();
    if (!fields_.isEmpty() && fields_.latest().map->grid() != grid) fields_.clear();
    fields_.note(changes, grid);
}

Versions<BuiltCostField>::Version& ProfileMap::spare() {
    return fields_.spare([this] {
        const auto& [field, missed] = fields_.latest();
        return Versions<BuiltCostField>::Version{std::make_shared<BuiltCostField>(*field), missed};
    });
}

std::vector<CostChange> ProfileMap::catchUp(const Level& level) {
    std::vector<CostChange> changes = repairField(level);
    tables.note(changes, level.grid);
    return changes;
}

std::vector<CostChange> ProfileMap::repairField(const Level& level) {
    if (fields_.isEmpty()) {
        profile_ = profileIn(level);
        fields_.start(std::make_shared<BuiltCostField>(level, profile_));
        return {{level.grid.bounds()}};
    }
    if (fields_.latest().missed.empty()) return {};
    if (!areasOf(fields_.latest().missed, {MapChange::Part::Settings}).empty())
        profile_ = profileIn(level);
    if (auto& [field, missed] = fields_.latest(); detail::isSoleOwner(field))
        return field->repair(level, profile_, std::exchange(missed, {}));
    auto& next = spare();
    next.map->repair(level, profile_, std::exchange(next.missed, {}));
    const auto& published = fields_.latest();
    auto changes = next.map->repair(level, profile_, published.missed, published.map.get());
    fields_.promote(next);
    return changes;
}

CostMap ProfileMap::trial(const Level& level, std::span<const MapChange> changes) {
    auto& [field, missed] = spare();
    missed.insert(missed.end(), changes.begin(), changes.end());
    field->repair(level, profile_, std::exchange(missed, {changes.begin(), changes.end()}));
    return costMapOver(field);
}

} // namespace waysmith
