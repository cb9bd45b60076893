// Keeping guards in step with their types. A unit always holds its values in full, so only code
// that edits a type, or a guard that has one, needs this.
#pragma once

#include <waysmith/level/level.hpp>

#include <string_view>

namespace waysmith {

/// Null if there is none of exactly that name.
const GuardType* findGuardType(const Level& level, std::string_view name);

/// Gives the unit the type, and each of the type's values that is not among its `ownValues`.
void followType(Unit& unit, const GuardType& type);
/// Call after editing types. A guard whose type is gone keeps its values, and has no type.
void applyGuardTypes(Level& level);
/// Call after editing guards: each value that now differs from the type's becomes the guard's own.
void keepOwnValues(Level& level);

/// Its guards follow the new name.
void renameGuardType(Level& level, std::size_t index, const std::string& name);

} // namespace waysmith
