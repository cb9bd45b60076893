// Sharing out patches among floors, so that none lies over another on the same one.
#pragma once

#include "walkable/patches.hpp"

namespace waysmith {

/// The floor of each patch, or -1 for one that is dropped. Lower ground gets the lower floor, and
/// keeps the `margin` cells round it from whatever lies more than `apart` above. An error if it
/// takes too many floors.
Result<std::vector<int>> floorsFor(std::span<const SurfacePatch> patches, const Grid& grid,
                                   int margin, double apart);

} // namespace waysmith
