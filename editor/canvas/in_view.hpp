// What of a level is on the screen, so that the legend speaks of nothing else.
#pragma once

#include "canvas/overlay.hpp"

namespace waysmith::editor {

/// The level without its hidden layers, and without the markers, links, edges, heights, extra costs
/// and fixtures that are out of view. Whatever may have walked from its place is kept.
Level partInView(const Scene& scene);

/// It looks at a bounded number of cells, so a speck in a huge view may be missed.
TerrainSet terrainsInView(const Scene& scene);

} // namespace waysmith::editor
