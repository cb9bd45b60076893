// The Map menu's commands that repaint much at once. Each keeps to the selection, if there is one.
#pragma once

#include "modes/paint/paint_box.hpp"
#include "window/mode.hpp"

namespace waysmith::editor {

QList<QAction*> makeMapCommands(const ModeContext& context, PaintBox& box);

} // namespace waysmith::editor
