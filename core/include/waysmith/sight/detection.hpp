// Whether one unit notices another, with the numbers behind the answer.
#pragma once

#include <waysmith/sight/sight_map.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace waysmith {

/// In cells and degrees.
struct Pose {
    Point at{};
    double facing = 0;

    friend bool operator==(Pose, Pose) = default;
};

struct Detection {
    /// In the order that they are made. The first that fails ends the check.
    enum class Test : std::uint8_t { Target, Range, Angle, Line, Score };
    enum class Zone : std::uint8_t { Near, Focus, Peripheral };

    /// Each is from 0 to 1, and the score is their product.
    struct Factors {
        double distance = 1; ///< Falls evenly to 0.5 at the zone's range.
        double zone = 1;     ///< 0.5 in peripheral vision.
        double light = 1;
        double cover = 1;
        double posture = 1; ///< 0.5 when the target crouches.
        double visibility = 1;
    };

    std::optional<Test> failed{};
    double distance = 0;  ///< In cells.
    double range = 0;     ///< The longest that applies.
    double offAxis = 0;   ///< Degrees from the watcher's facing.
    double halfAngle = 0; ///< The widest that applies at this distance.
    Zone zone = Zone::Focus;
    Sightline line{};
    Factors factors{};
    double score = 0;

    [[nodiscard]] bool isSeen() const { return !failed; }
};

/// The zones of a unit in the given weather, in the order of `Detection::Zone`.
/// While it `isTracking` a target, its focus reaches to the lose-sight range.
std::array<Cone, 3> zonesOf(const Vision& vision, double facing, Conditions conditions,
                            bool isTracking = false);

/// Where its eyes are, allowing for crouching.
Spot eyeOf(const Unit& unit, Point at);

/// `isTracking` says that the watcher saw the target at its last check.
Detection detect(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                 Point targetAt, bool isTracking = false);

} // namespace waysmith
