// Every mode of the editor, in the order of their tabs and of Ctrl+1, Ctrl+2 and so on.
#pragma once

#include "modes/paint/paint_mode.hpp"
#include "modes/play/play_mode.hpp"
#include "modes/search/search_mode.hpp"
#include "modes/ship/ship_mode.hpp"
#include "modes/sight/sight_mode.hpp"
#include "modes/spatial/spatial_mode.hpp"
#include "modes/volume/volume_mode.hpp"

namespace waysmith::editor {

inline std::vector<ModeFactory> allModes() {
    return {makePaintMode,  makeSearchMode, makeSightMode, makeSpatialMode,
            makeVolumeMode, makePlayMode,   makeShipMode};
}

} // namespace waysmith::editor
