// Paint mode's inspector: the minimap, the layers and the undo history.
#pragma once

#include "window/mode.hpp"

namespace waysmith::editor {

QWidget* makeOverview(const ModeContext& context);

} // namespace waysmith::editor
