// The rules that every level keeps, shared by the file reader, the editor and the bake.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/level/properties.hpp>

namespace waysmith {

/// Why something is not allowed, if it is not.
using Cause = std::optional<std::string>;

struct BrokenRule {
    std::string cause{};
    std::string_view list{}; ///< The level file's key for the part at fault.
    std::size_t index = 0;   ///< The entry in that list.
};

/// With `onlyKey`, of that member alone. An object that equals the one at its place in
/// `soundObjects` is taken to be sound too.
std::optional<BrokenRule> firstBrokenRule(const Level& level, std::string_view onlyKey = {},
                                          std::span<const LevelObject> soundObjects = {});

/// Such as `"range" must be from 0 to 256, not 1e9`.
Cause firstPropertyFault(const Level& level, std::span<const Property> properties);
/// Holds a copy of settings or of an entry to the limits that its properties state.
template <class Part>
Cause propertiesFault(const Level& level, Part part) {
    return firstPropertyFault(level, propertiesOf(part));
}

Cause profileFault(const Level& level, const std::string& name, const std::string& owner);
Cause linkFault(const Level& level, const Link& link);
Cause joinFault(const Level& level, const Join& join);
Cause barrierFault(const Level& level, const Barrier& barrier);
Cause customFault(const std::map<std::string, CustomValue>& properties);
Cause objectFault(const Level& level, LevelObject object);
/// `object` is the one that the event names, or null. The event's time is not checked.
Cause eventFault(const Level& level, SightEvent event, const LevelObject* object);
/// It names the table, and any entry at fault.
Cause tableFault(const LootTable& table);
/// With `onlyRare`, the other entries weigh nothing.
std::vector<Weight> weightsOf(const LootTable& table, bool onlyRare = false);

} // namespace waysmith
