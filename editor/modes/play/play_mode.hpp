// Play mode: the level comes alive, and can be painted, ordered about and scrubbed while it runs.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makePlayMode(const ModeContext& context);

} // namespace waysmith::editor
