// Sight mode: objects, cones, field of view, fog and stealth.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makeSightMode(const ModeContext& context);

} // namespace waysmith::editor
