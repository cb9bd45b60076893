// Volume mode: a 3D scene, its octree, and flights through it.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makeVolumeMode(const ModeContext& context);

} // namespace waysmith::editor
