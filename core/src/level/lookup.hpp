// Finding a level's parts by the names that users give them.
#pragma once

#include <waysmith/level/level.hpp>

#include <span>

namespace waysmith {

/// An empty name stands for the default, as in patrols, spawn points and checks.
Result<Profile> profileOrDefault(const Level& level, std::string_view name);

/// The error lists the names that there are.
Result<std::size_t> findProfileName(std::span<const std::string> names, std::string_view name);

/// An exact match if there is one, or else one in another letter case.
std::optional<Cell> markerNamed(std::span<const Marker> markers, std::string_view name);

} // namespace waysmith
