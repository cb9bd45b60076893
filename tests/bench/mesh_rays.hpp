// The triangle BVH beside Embree 3: build times and closest-hit rays, on one thread each.
#pragma once

namespace waysmith::bench {

/// Prints a table. Returns whether the answers agree and the targets are met.
bool compareRaysWithEmbree();

} // namespace waysmith::bench
