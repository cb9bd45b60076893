// Spatial mode: an index over the level's objects and walls, opened up node by node.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makeSpatialMode(const ModeContext& context);

} // namespace waysmith::editor
