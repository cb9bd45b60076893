// Paths across large maps with few walls, where searches are at their slowest.
#pragma once

namespace waysmith::bench {

/// Prints its figures, and returns whether the targets are met.
bool runOpenGround();

} // namespace waysmith::bench
