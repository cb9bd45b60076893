// The limits that `Level::fault` holds a level to.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

inline constexpr int levelFormatVersion = 2;
inline constexpr std::size_t maxProfiles = 64;
inline constexpr std::size_t maxMarkers = 100'000;
inline constexpr std::size_t maxLinks = 100'000;
inline constexpr std::size_t maxBarriers = 100'000;
inline constexpr std::size_t maxJoins = 100'000;
inline constexpr double maxElevation = 1e5;
inline constexpr std::size_t maxSearches = 10'000;
inline constexpr std::size_t maxSavedExpansions = 999'999'999;
inline constexpr std::size_t maxNameBytes = 1000;
inline constexpr double maxLinkCost = 1e6;
inline constexpr double maxOpenCost = 1000;
inline constexpr double maxClimbCost = 10;
inline constexpr std::size_t maxKeys = 256;
inline constexpr std::size_t maxObjects = 50'000;
inline constexpr std::size_t maxGuardTypes = 256;
inline constexpr std::size_t maxObstacles = 10'000;
inline constexpr std::size_t maxEvents = 50'000;
inline constexpr std::size_t maxPolygonCorners = 256;
inline constexpr std::size_t maxPatrolStops = 1000;
inline constexpr std::size_t maxCustomProperties = 256;
inline constexpr std::size_t maxProviders = 15;
inline constexpr std::uint32_t maxObjectId = 999'999'999;
inline constexpr std::size_t maxSkills = 1000;
inline constexpr std::size_t maxTables = 1000;
inline constexpr std::size_t maxTableEntries = 10'000;
inline constexpr std::size_t maxChecks = 1000;
inline constexpr std::size_t maxImportRules = 100'000;
inline constexpr double maxSightRange = 256;
inline constexpr double maxObjectSize = 128;
inline constexpr double maxHeight = 1000;
inline constexpr double maxEventTime = 3600;
inline constexpr int maxSpawnCount = 20'000;
inline constexpr int lastLayer = 31;
inline constexpr double maxVolumePlace = 1e9;

/// Whether the profile's steps depend on more than cells and barriers: on its size, on heights, on
/// floors or on doors that it may open. Files of format 1 cannot say so.
bool hasStepRules(const Level& level, const Profile& profile);
/// The oldest whose reader gets it right.
int formatVersionOf(const Level& level);

/// The same as `edited.fault()` if `sound` has none, without going over unchanged objects again.
std::optional<Error> faultAfterEdit(const Level& sound, const Level& edited);

} // namespace waysmith
