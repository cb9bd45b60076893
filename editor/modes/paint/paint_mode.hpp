// Paint mode: tools for terrain, markers, links and barriers, with the level's lists as tables.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makePaintMode(const ModeContext& context);

} // namespace waysmith::editor
