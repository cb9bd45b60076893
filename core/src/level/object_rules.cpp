#include "level/level_rules.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

Cause patrolFault(const Level& level, Patrol& patrol) {
    if (patrol.stops.size() > maxPatrolStops) return "a patrol has at most 1000 stops";
    for (std::size_t index = 0; index < patrol.stops.size(); ++index) {
        if (Cause cause = firstPropertyFault(level, propertiesOf(patrol.stops[index])))
            return "at stop " + std::to_string(index + 1) + ", " + *cause;
    }
    return std::nullopt;
}

Cause guardTypeFault(const Level& level, const Unit& unit) {
    if (unit.guardType.empty()) return std::nullopt;
    if (unit.role != Unit::Role::Npc) return "only an NPC can have a guard type";
    if (findGuardType(level, unit.guardType) != nullptr) return std::nullopt;
    return "it names the guard type " + inQuotes(unit.guardType) +
           ", which the level does not have";
}

Cause polygonFault(const std::vector<Point>& corners, double reach) {
    if (corners.size() < 3 || corners.size() > maxPolygonCorners)
        return "a polygon needs from 3 to 256 corners, not " + std::to_string(corners.size());
    if (std::ranges::count(corners, corners[0]) == std::ssize(corners))
        return "a polygon's corners are all in one place";
    const auto isNear = [reach](Point corner) { return lengthOf(corner) <= reach; };
    if (std::ranges::all_of(corners, isNear)) return std::nullopt;
    return "a polygon's corners are measured from its position, and lie within " +
           shortNumber(reach) + " cells of it";
}

} // namespace

Cause customFault(const std::map<std::string, CustomValue>& properties) {
    if (properties.size() > maxCustomProperties) return "it has over 256 custom properties";
    const auto isShortText = [](const std::string& text) {
        return text.size() <= maxNameBytes && isValidUtf8(text);
    };
    for (const auto& [name, value] : properties) {
        if (name.empty() || !isShortText(name))
            return "a custom property needs a name of at most 1000 bytes";
        const auto* text = std::get_if<std::string>(&value);
        const auto* number = std::get_if<double>(&value);
        if ((text != nullptr && !isShortText(*text)) ||
            (number != nullptr && !std::isfinite(*number)))
            return inQuotes(name) + " must be a finite number, or text of at most 1000 bytes";
    }
    return std::nullopt;
}

Cause objectFault(const Level& level, LevelObject object) {
    if (object.id == ObjectId::None || object.id > ObjectId{maxObjectId})
        return "its id must be from 1 to 999999999";
    if (const auto* prop = object.as<Prop>(); prop != nullptr && prop->form > Prop::Form::Polygon)
        return "its form is unknown";
    if (Cause cause = firstPropertyFault(level, propertiesOf(object))) return cause;
    if (Cause cause = customFault(object.properties)) return cause;
    if (const std::string* profile = profileOf(object); profile != nullptr && !profile->empty()) {
        if (Cause cause = profileFault(level, *profile, "it")) return cause;
    }
    if (auto* unit = std::get_if<Unit>(&object.body)) {
        const Cause cause = guardTypeFault(level, *unit);
        return cause ? cause : patrolFault(level, unit->patrol);
    }
    if (const auto* corners = cornersOf(object))
        return polygonFault(*corners,
                            object.as<Area>() != nullptr ? 2.0 * maxGridSide : maxObjectSize);
    if (const auto* key = object.as<DoorKey>(); key != nullptr && key->key.empty())
        return R"("key" must name the key that doors ask for)";
    return std::nullopt;
}

Cause eventFault(const Level& level, SightEvent event, const LevelObject* object) {
    using Kind = SightEvent::Kind;
    if (event.kind > Kind::Withdraw) return "an event's kind is unknown";
    event.time = 0;
    Cause cause = firstPropertyFault(level, propertiesOf(event));
    const bool isDoor = event.kind == Kind::Door;
    const bool namesObject = event.kind != Kind::Weather && event.kind != Kind::Daylight;
    const bool fits = object != nullptr &&
                      (isDoor ? object->as<Door>() != nullptr : object->as<Unit>() != nullptr);
    if (!cause && namesObject && !fits) {
        cause = std::string("no ") + (isDoor ? "door" : "unit") + " has the id " +
                std::to_string(static_cast<std::uint32_t>(event.object));
    }
    return cause ? Cause(spellingOf(event.kind) + " event: " + *cause) : std::nullopt;
}

} // namespace waysmith
