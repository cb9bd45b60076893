// Checking an edited level without going over all its objects again.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// The same as `edited.fault()`, if `sound` has none.
std::optional<Error> faultAfterEdit(const Level& sound, const Level& edited);

} // namespace waysmith
