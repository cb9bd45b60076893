// The rules for objects, events, and sight and volume settings.
#pragma once

#include "level/level_rules.hpp"

namespace waysmith {

inline constexpr std::size_t maxObjects = 50'000;
inline constexpr std::size_t maxObstacles = 10'000;
inline constexpr std::size_t maxEvents = 50'000;
inline constexpr std::size_t maxPolygonCorners = 256;
inline constexpr std::size_t maxPatrolStops = 1000;
inline constexpr std::size_t maxCustomProperties = 256;
inline constexpr std::size_t maxProviders = 15;
inline constexpr std::uint32_t maxObjectId = 999'999'999;

/// An object that equals the one at its place in `sound` is taken to be so too.
std::optional<BrokenRule> checkObjects(const Level& level, std::span<const LevelObject> sound);
std::optional<BrokenRule> checkEvents(const Level& level);
std::optional<BrokenRule> checkSight(const Level& level);
std::optional<BrokenRule> checkVolume(const Level& level);

/// `object` is the one that the event names, or null. The event's time is not checked.
Cause eventFault(const Level& level, SightEvent event, const LevelObject* object);

} // namespace waysmith
