// The parts of `detect` that tools use to ask about many places at once.
#pragma once

#include <waysmith/sight/detection.hpp>

namespace waysmith {

/// What a zone's score has lost at the zone's range.
inline constexpr double fadeAtRange = 0.5;
inline constexpr double peripheralFactor = 0.5;

bool looksFor(const Unit& watcher, const Unit& target);
double postureOf(const Unit& unit);
/// The point of it that watchers look for.
Spot bodyOf(const Unit& target, Point at);

/// `detect`, which skips the line of sight if that `isKnownClear`.
Detection detect(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                 Point targetAt, bool isTracking, bool isKnownClear);

} // namespace waysmith
