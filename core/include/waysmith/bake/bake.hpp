// Turning a level into the bytes of a `.wsnav` file.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/level/level.hpp>

#include <cstddef>
#include <vector>

namespace waysmith {

/// Holds every profile. The same level always gives the same bytes.
Result<std::vector<std::byte>> bake(const Level& level);

} // namespace waysmith
