// Plays a capture again, and compares every tick and answer with the game's.
#pragma once

#include <waysmith/tools/captured/capture.hpp>

namespace waysmith {

struct Mismatch {
    std::size_t event = 0; ///< From 0.
    std::uint64_t frame = 0;
    std::string difference{};
};

struct CaptureReplay {
    Capture capture{};
    std::size_t events = 0;
    std::size_t ticks = 0;
    /// Questions that the game gave up, or asked of a map from before the capture.
    std::size_t unchecked = 0;
    std::size_t mismatches = 0;
    std::optional<Mismatch> first{};
};

/// It holds a ring's later keyframes to be right. `progress` is told how many bytes are done.
Result<CaptureReplay> replayCapture(std::string_view bytes,
                                    const std::function<void(std::size_t)>& progress = {});

} // namespace waysmith
