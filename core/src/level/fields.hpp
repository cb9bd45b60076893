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
struct Field {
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
using Fields = std::vector<Field>;

/// Each leaves out the kind, which decides what the fields are, and any lists.
Fields fieldsOf(LevelObject& object);
Fields fieldsOf(PatrolStop& stop);
Fields fieldsOf(SightEvent& event);
Fields fieldsOf(ProviderSetting& provider);
Fields fieldsOf(SightSettings& settings);
Fields fieldsOf(Obstacle& obstacle);
Fields fieldsOf(Skill& skill);
Fields fieldsOf(LootEntry& entry);
Fields fieldsOf(LootTable& table);
Fields fieldsOf(PlaySettings& settings);
Fields fieldsOf(BakeSettings& settings);
Fields fieldsOf(Placement& placement);
Fields fieldsOf(Check& check);
Fields fieldsOf(BuiltInChecks& checks);
/// The start and the goal come last, and only if it has them.
Fields fieldsOf(VolumeSettings& settings);

/// Whether two fields with the same key hold the same value.
bool holdSame(const Field& a, const Field& b);

} // namespace waysmith
