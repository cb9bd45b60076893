#include "level/ship_rules.hpp"

#include "base/text.hpp"
#include "level/property_rules.hpp"

namespace waysmith {

Cause placementFault(Placement placement) {
    return firstPropertyFault({}, propertiesOf(placement));
}

std::optional<BrokenRule> checkShipping(const Level& level) {
    if (Cause cause = placementFault(level.world)) return BrokenRule{*cause, "world"};
    BakeSettings bake = level.bake;
    if (Cause cause = firstPropertyFault(level, propertiesOf(bake)))
        return BrokenRule{*cause, "bake"};
    // Saving a level that someone else wrote must not overwrite any other kind of file.
    constexpr std::string_view ending = ".wsnav";
    const std::size_t stem = bake.file.size() - std::min(bake.file.size(), ending.size());
    if (!bake.file.empty() &&
        (!equalsIgnoringCase(bake.file.substr(stem), ending) || bake.file.find('\0') < stem))
        return BrokenRule{"the baked file's name must end in .wsnav", "bake"};
    return checkList(level.checks, "checks", maxChecks, [&](Check check) -> Cause {
        if (check.kind > Check::Kind::Unseen) return "a check's kind is unknown";
        return firstPropertyFault(level, propertiesOf(check));
    });
}

} // namespace waysmith
