// Ship mode: what the bake holds and gains, the level's checks, and its place in the game's world.
#pragma once

#include "shell/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makeShipMode(const ModeContext& context);

} // namespace waysmith::editor
