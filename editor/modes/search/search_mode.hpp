// Search mode: a debugger for the search that found the live path.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makeSearchMode(const ModeContext& context);

} // namespace waysmith::editor
