// Every mode of the editor, in the order of their tabs and of Ctrl+1, Ctrl+2 and so on.
#pragma once

#include "window/mode.hpp"

namespace waysmith::editor {

std::unique_ptr<Mode> makePaintMode(const ModeContext& context);
std::unique_ptr<Mode> makeSearchMode(const ModeContext& context);
std::unique_ptr<Mode> makeSightMode(const ModeContext& context);
std::unique_ptr<Mode> makeSpatialMode(const ModeContext& context);
std::unique_ptr<Mode> makeVolumeMode(const ModeContext& context);
std::unique_ptr<Mode> makePlayMode(const ModeContext& context);
std::unique_ptr<Mode> makeShipMode(const ModeContext& context);
std::unique_ptr<Mode> makeCaptureMode(const ModeContext& context);

inline std::vector<ModeFactory> allModes() {
    return {makePaintMode,  makeSearchMode, makeSightMode, makeSpatialMode,
            makeVolumeMode, makePlayMode,   makeShipMode,  makeCaptureMode};
}

} // namespace waysmith::editor
