#include "level/object_rules.hpp"

#include "level/object_kinds.hpp"
#include "level/property_rules.hpp"

#include <unordered_map>
#include <unordered_set>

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

Cause polygonFault(const std::vector<Point>& corners) {
    if (corners.size() < 3 || corners.size() > maxPolygonCorners)
        return "a polygon needs from 3 to 256 corners, not " + std::to_string(corners.size());
    if (std::ranges::count(corners, corners[0]) == std::ssize(corners))
        return "a polygon's corners are all in one place";
    const auto isNear = [](Point corner) { return lengthOf(corner) <= maxObjectSize; };
    if (std::ranges::all_of(corners, isNear)) return std::nullopt;
    return "a polygon's corners are measured from its position, and lie within 128 cells of it";
}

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
    if (auto* unit = std::get_if<Unit>(&object.body)) return patrolFault(level, unit->patrol);
    if (kindOf(object) == ObjectKind::Polygon) return polygonFault(object.as<Prop>()->corners);
    return std::nullopt;
}

} // namespace

std::optional<BrokenRule> checkObjects(const Level& level, std::span<const LevelObject> sound) {
    std::unordered_set<ObjectId> ids;
    std::size_t agents = 0;
    return checkList(level.objects, "objects", maxObjects, [&](const LevelObject& object) -> Cause {
        const std::size_t index = ids.size();
        Cause cause =
            index < sound.size() && sound[index] == object ? Cause() : objectFault(level, object);
        if (!cause && !ids.insert(object.id).second) cause = "another object has the same id";
        if (object.as<Unit>() != nullptr) ++agents;
        if (const auto* spawn = object.as<Spawn>()) agents += spawn->count;
        if (!cause && agents > maxAgents)
            cause = "with it, the level passes the limit of 100000 agents in all";
        if (!cause) return std::nullopt;
        if (object.name.empty()) return labelOf(object) + ": " + *cause;
        return spellingOf(kindOf(object)) + " " + inQuotes(object.name) + ": " + *cause;
    });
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

std::optional<BrokenRule> checkEvents(const Level& level) {
    if (level.events.empty()) return std::nullopt;
    std::unordered_map<ObjectId, const LevelObject*> objects;
    for (const LevelObject& object : level.objects)
        objects[object.id] = &object;
    return checkList(level.events, "events", maxEvents, [&](SightEvent event) -> Cause {
        if (Cause cause = propertyFault(level, propertiesOf(event).front()))
            return "an event's " + *cause;
        return eventFault(level, event, objects[event.object]);
    });
}

std::optional<BrokenRule> checkVolume(const Level& level) {
    VolumeSettings volume = level.volume;
    if (Cause cause = firstPropertyFault(level, propertiesOf(volume)))
        return BrokenRule{*cause, "volume"};
    return checkList(level.obstacles, "obstacles", maxObstacles, [&](Obstacle obstacle) -> Cause {
        const Cause cause = firstPropertyFault(level, propertiesOf(obstacle));
        return cause ? "obstacle " + inQuotes(obstacle.name) + ": " + *cause : cause;
    });
}

std::optional<BrokenRule> checkSight(const Level& level) {
    SightSettings sight = level.sight;
    if (Cause cause = firstPropertyFault(level, propertiesOf(sight)))
        return BrokenRule{*cause, "sight"};
    NameList ids("provider");
    return checkList(
        level.sight.providers, "providers", maxProviders,
        [&](const ProviderSetting& setting) -> Cause {
            if (Cause cause = ids.add(setting.id)) return cause;
            ProviderSetting provider = setting;
            Cause cause = firstPropertyFault(level, propertiesOf(provider));
            if (!cause) {
                cause = customFault({provider.parameters.begin(), provider.parameters.end()});
            }
            if (!cause) return std::nullopt;
            return "provider " + inQuotes(provider.id) + ": " + *cause;
        });
}

} // namespace waysmith
