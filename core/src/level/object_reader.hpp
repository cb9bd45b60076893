// The parts of a level file that hold objects, events, skills, tables and settings.
#pragma once

#include "level/json_values.hpp"

namespace waysmith {

/// One without an id gets `ObjectId::None`.
LevelObject readObject(ValueReader& values, const JsonNode& node);
SightEvent readEvent(ValueReader& values, const JsonNode& node);
ProviderSetting readProvider(ValueReader& values, const JsonNode& node);
/// Leaves the providers alone.
void readSightSettings(ValueReader& values, const JsonNode& node, SightSettings& settings);
Obstacle readObstacle(ValueReader& values, const JsonNode& node);
void readVolumeSettings(ValueReader& values, const JsonNode& node, VolumeSettings& settings);
Skill readSkill(ValueReader& values, const JsonNode& node);
LootTable readTable(ValueReader& values, const JsonNode& node);
Check readCheck(ValueReader& values, const JsonNode& node);
/// Those for play, the bake, the world and the built-in checks.
void readSettings(ValueReader& values, Members& top, Level& level);

} // namespace waysmith
