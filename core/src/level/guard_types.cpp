#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/properties.hpp>

namespace waysmith {
namespace {

template <class Visit>
void forEachTypedGuard(Level& level, const Visit& visit) {
    for (LevelObject& object : level.objects) {
        auto* unit = std::get_if<Unit>(&object.body);
        if (unit != nullptr && !unit->guardType.empty()) visit(*unit);
    }
}

/// Calls `visit(unit's, type's)` for each property that is not the unit's own.
template <class Visit>
void forEachFollowed(Unit& unit, Unit typical, const Visit& visit) {
    const Properties own = typedPropertiesOf(unit);
    const Properties shared = typedPropertiesOf(typical);
    for (std::size_t index = 0; index < own.size(); ++index) {
        if (!unit.ownValues.contains(std::string(own[index].key))) visit(own[index], shared[index]);
    }
}

} // namespace

const GuardType* findGuardType(const Level& level, std::string_view name) {
    const auto found = std::ranges::find(level.guardTypes, name, &GuardType::name);
    return found != level.guardTypes.end() ? &*found : nullptr;
}

void followType(Unit& unit, const GuardType& type) {
    unit.guardType = type.name;
    forEachFollowed(unit, type.unit,
                    [](const Property& own, const Property& shared) { copyValue(shared, own); });
}

void applyGuardTypes(Level& level) {
    forEachTypedGuard(level, [&](Unit& unit) {
        if (const GuardType* type = findGuardType(level, unit.guardType)) {
            followType(unit, *type);
        } else {
            unit.guardType.clear();
            unit.ownValues.clear();
        }
    });
}

void keepOwnValues(Level& level) {
    forEachTypedGuard(level, [&](Unit& unit) {
        const GuardType* type = findGuardType(level, unit.guardType);
        if (type == nullptr) return;
        forEachFollowed(unit, type->unit, [&](const Property& own, const Property& shared) {
            if (!holdSame(own, shared)) unit.ownValues.emplace(own.key);
        });
    });
}

void renameGuardType(Level& level, std::size_t index, const std::string& name) {
    const std::string old = std::exchange(level.guardTypes.at(index).name, name);
    forEachTypedGuard(level, [&](Unit& unit) {
        if (unit.guardType == old) unit.guardType = name;
    });
}

} // namespace waysmith
