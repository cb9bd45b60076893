// The settings of objects, events and the like as lists, so that the file reader, the writer, the
// rules and the editor's forms all work from one description.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

inline constexpr double maxSightRange = 256;
inline constexpr double maxObjectSize = 128;
inline constexpr double maxHeight = 1000;
inline constexpr double maxEventTime = 3600;
inline constexpr int maxSpawnCount = 20'000;
inline constexpr int lastLayer = 31;
inline constexpr double maxVolumePlace = 1e9;

/// Points into the thing that it describes.
struct Property {
    using Value = std::variant<double*, std::optional<double>*, int*, bool*, std::string*,
                               LayerMask*, Point*, Cell*, ObjectId*, Point3*, std::byte*>;

    std::string_view key{};
    Value value{};
    double lowest = 0; ///< With `highest`, the limits of a number.
    double highest = 0;
    bool isRequired = false;
    /// The names of an enumeration, whose byte is the value.
    std::span<const std::string> choices{};
};
using Properties = std::vector<Property>;

/// Each leaves out the kind, which decides what the properties are, and any lists.
Properties propertiesOf(LevelObject& object);
Properties propertiesOf(PatrolStop& stop);
Properties propertiesOf(SightEvent& event);
Properties propertiesOf(ProviderSetting& provider);
Properties propertiesOf(SightSettings& settings);
Properties propertiesOf(Obstacle& obstacle);
Properties propertiesOf(Skill& skill);
Properties propertiesOf(LootEntry& entry);
Properties propertiesOf(LootTable& table);
Properties propertiesOf(PlaySettings& settings);
Properties propertiesOf(BakeSettings& settings);
Properties propertiesOf(Placement& placement);
Properties propertiesOf(Check& check);
Properties propertiesOf(BuiltInChecks& checks);
/// The start and the goal come last, and only if it has them.
Properties propertiesOf(VolumeSettings& settings);

/// Whether two properties with the same key hold the same value.
bool holdSame(const Property& a, const Property& b);

} // namespace waysmith
