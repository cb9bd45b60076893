// The three axes, as rulers along those edges of the scene that nothing hides.
#pragma once

#include "modes/volume/scene_labels.hpp"

namespace waysmith::editor {

struct Rulers {
    std::vector<Instance> strokes{};
    std::vector<SceneLabel> labels{};
};

/// An axis that is seen end on has none.
Rulers rulersOf(const Box3& extent, const OrbitCamera& camera, const QColor& colour);

} // namespace waysmith::editor
