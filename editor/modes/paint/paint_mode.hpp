// Paint mode: terrain tools and markers, with the level's terrains, profiles and markers as tables.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makePaintMode(const ModeContext& context);

} // namespace waysmith::editor
