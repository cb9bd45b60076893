// Where the units of one simulation or sight world were in each frame.
#pragma once

#include "capture/events.hpp"
#include "capture/unit_track.hpp"

#include <waysmith/tools/captured/capture.hpp>

namespace waysmith {

class UnitHistory {
public:
    /// False if it does not follow the format.
    bool add(std::size_t frame, capture::UnitsEvent event);
    /// The next sample stands alone.
    void restart() { isRestarted_ = true; }
    void endAt(std::size_t frame) { end_ = frame; }

    void addUnitsAt(std::size_t frame, const Grid& grid, std::vector<CapturedUnit>& units) const;

private:
    struct Sample {
        std::size_t frame = 0;
        std::string track{};
        std::vector<SeenPair> seen{};
    };

    [[nodiscard]] std::vector<UnitSample> decode(std::size_t sample) const;

    std::vector<Sample> samples_;
    std::map<std::size_t, capture::UnitTrack> tracksBefore_; ///< Some of the samples.
    capture::UnitTrack latest_;
    bool isRestarted_ = true;
    std::size_t end_ = SIZE_MAX;
};

} // namespace waysmith
