// The user's own keys for commands: keeping them, and the dialog that changes them.
#pragma once

#include "window/mode_switch.hpp"

class QMenuBar;

namespace waysmith::editor {

void restoreShortcuts(const QMenuBar& bar, ModeSwitch& modes);
/// A change counts at once, and is kept for the next time.
void editShortcuts(QWidget& window, const QMenuBar& bar, ModeSwitch& modes);

} // namespace waysmith::editor
