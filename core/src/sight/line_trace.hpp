// One line of sight, followed through cells and past obstacles.
#pragma once

#include "sight/sight_data.hpp"

namespace waysmith {

/// A line that only touches a top passes it.
inline constexpr double heightSlack = 1e-6;

struct Gaze {
    enum class Aim : std::uint8_t {
        Point,
        Cell,      ///< A prop does not hide the cells that it stands on.
        Wall,      ///< On a level with floors: the target is opaque, and does not hide itself.
        CoverOnly, ///< Nothing blocks.
    };

    Point from{};
    Point to{};
    double fromLevel = 0; ///< Above height 0 of its own floor.
    double toLevel = 0;
    LayerMask obstacles = LayerMask::All;
    Cell target{}; ///< Its bare ground does not block.
    Aim aim = Aim::Point;
};

/// Of the two lines a hair to each side, the clearer, or the one that gets farther.
Sightline traceLine(const SightData& sight, const Gaze& gaze);

} // namespace waysmith
