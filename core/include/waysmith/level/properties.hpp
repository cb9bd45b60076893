// The settings of objects, events and the like as lists, so that the file reader, the writer, the
// rules and the editor's forms all work from one description.
#pragma once

#include <waysmith/level/limits.hpp>

namespace waysmith {

/// Points into the thing that it describes.
struct Property {
    using Value =
        std::variant<double*, std::optional<double>*, int*, bool*, std::string*, LayerMask*, Point*,
                     Cell*, ObjectId*, Point3*, std::byte*, std::vector<std::string>*>;

    std::string_view key{};
    Value value{};
    double lowest = 0; ///< With `highest`, the limits of a number.
    double highest = 0;
    bool isRequired = false;
    /// The names of an enumeration, whose byte is the value.
    std::span<const std::string> choices{};
    bool isAlwaysSaved = false; ///< Otherwise the file leaves out a value that a reader assumes.
    bool keepsPoint = false;    ///< Whether 2 is saved as 2.0.
};
using Properties = std::vector<Property>;

/// Each leaves out the kind, which decides what the properties are, and all that is no `Value`.
Properties propertiesOf(Terrain& terrain);
Properties propertiesOf(Profile& profile);
Properties propertiesOf(Marker& marker);
Properties propertiesOf(Link& link);
Properties propertiesOf(Barrier& barrier);
Properties propertiesOf(Floor& floor);
Properties propertiesOf(Join& join);
Properties propertiesOf(SavedSearch& search);
Properties propertiesOf(GuardType& type);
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
Properties propertiesOf(WallCost& cost);
Properties propertiesOf(Art& art);
Properties propertiesOf(ImportRule& rule);
/// The start and the goal come last, and only if it has them.
Properties propertiesOf(VolumeSettings& settings);

/// Those of a unit that a guard type gives.
Properties typedPropertiesOf(Unit& unit);

/// Whether two properties with the same key hold the same value.
bool holdSame(const Property& a, const Property& b);
/// The two must hold the same type of value.
void copyValue(const Property& from, const Property& to);

} // namespace waysmith
