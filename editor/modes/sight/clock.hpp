// The time of the patrols and events, as a track.
#pragma once

#include "inspect/track.hpp"
#include "modes/sight/sight_session.hpp"

namespace waysmith::editor {

std::unique_ptr<Track> makeClock(SightSession& session);

} // namespace waysmith::editor
