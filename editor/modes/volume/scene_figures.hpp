// What stands on a level but stops no flight: markers, units, lamps, spawn points, chests and
// links.
#pragma once

#include "canvas/legend_entry.hpp"
#include "modes/volume/scene_labels.hpp"

#include <waysmith/level/level.hpp>

namespace waysmith::editor {

struct SceneFigures {
    std::vector<Instance> pawns{};
    std::vector<Instance> diamonds{};
    std::vector<Instance> boxes{};
    std::vector<Instance> strokes{};
    std::vector<SceneLabel> names{};
    Legend legend{};
};

/// The first few thousand of each kind. None is smaller than `leastSize`, in the scene's units.
/// Markers in the `hidden` cells are left out, as is all that is above `topFloor`.
SceneFigures figuresOf(const Level& level, int upAxis, double leastSize,
                       std::span<const Cell> hidden, int topFloor);

} // namespace waysmith::editor
