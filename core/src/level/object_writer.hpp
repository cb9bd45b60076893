// Objects, events, skills, tables, settings, and heights as the text of a level file. Values that
// a reader would assume are left out.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

std::string entryText(const Level& level, const LevelObject& object);
std::string entryText(const Level& level, const SightEvent& event);
std::string entryText(const Level& level, const ProviderSetting& provider);
std::string entryText(const Level& level, const Obstacle& obstacle);
std::string entryText(const Level& level, const Skill& skill);
std::string entryText(const Level& level, const LootTable& table);
std::string entryText(const Level& level, const Check& check);
/// The keys for play, the bake, the world and the built-in checks, each with its value.
std::vector<std::pair<std::string, std::string>> settingsText(const Level& level);
std::string volumeText(const VolumeSettings& settings);
/// Without the providers.
std::string sightText(const SightSettings& settings);
/// A string for each row, without the zeros that end it; nothing if all are 0. Blank rows are
/// kept, so that edits to rows apart merge as text.
std::vector<std::string> numberRows(const Layer<std::uint8_t>& layer);

} // namespace waysmith
