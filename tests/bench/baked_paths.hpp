// Baked searches against Boost.Graph's, on the public maps as they are and painted.
#pragma once

#include "host/formats.hpp"

namespace waysmith::bench {

/// Prints a table, and says whether its targets are met.
bool runBakedPaths(const Formats& formats);

} // namespace waysmith::bench
