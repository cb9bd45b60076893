// Paint mode's inspector: the minimap, the layers, the movement range and the undo history.
#pragma once

#include "window/mode.hpp"

namespace waysmith::editor {

/// It takes `range`.
QWidget* makeOverview(const ModeContext& context, QWidget* range);

} // namespace waysmith::editor
