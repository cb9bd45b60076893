#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>

namespace waysmith {
namespace {

constexpr double smallestSize = 0.01;

Property required(Property property) {
    property.isRequired = true;
    return property;
}

Property withPoint(Property property, bool isAlwaysSaved = false) {
    property.keepsPoint = true;
    property.isAlwaysSaved = isAlwaysSaved;
    return property;
}

template <class Choice>
Property choiceProperty(std::string_view key, Choice& choice) {
    static_assert(sizeof(Choice) == 1);
    return {
        .key = key, .value = reinterpret_cast<std::byte*>(&choice), .choices = namesOf<Choice>()};
}

Property facingProperty(Property::Value value) {
    return {"facing", value, -360, 360};
}

void addProperties(Properties& properties, Solidity& solidity) {
    properties.insert(properties.end(), {{"blocksMovement", &solidity.blocksMovement},
                                         {"blocksSight", &solidity.blocksSight},
                                         {"height", &solidity.height, 0, maxHeight},
                                         {"layer", &solidity.layer, 0, lastLayer}});
}

void addProperties(Properties& properties, Unit& unit) {
    if (unit.role != Unit::Role::Player) properties.push_back({"guardType", &unit.guardType});
    for (Property property : typedPropertiesOf(unit)) {
        if (property.key == "profile") properties.push_back({"retraces", &unit.patrol.retraces});
        // To be in the file is what makes a value the guard's own.
        property.isAlwaysSaved =
            !unit.guardType.empty() && unit.ownValues.contains(std::string(property.key));
        properties.push_back(property);
    }
}

void addProperties(Properties& properties, Prop& prop) {
    if (prop.form == Prop::Form::Circle)
        properties.push_back(required({"radius", &prop.radius, smallestSize, maxObjectSize / 2}));
    if (prop.form == Prop::Form::Box) {
        properties.push_back(required({"length", &prop.length, smallestSize, maxObjectSize}));
        properties.push_back(required({"width", &prop.width, smallestSize, maxObjectSize}));
    }
    addProperties(properties, prop.solidity);
}

void addProperties(Properties& properties, Door& door) {
    properties.insert(properties.end(), {{"width", &door.width, smallestSize, maxObjectSize},
                                         {"open", &door.open},
                                         {"openCost", &door.openCost, 0, maxOpenCost},
                                         {"key", &door.key},
                                         {"shutsAgain", &door.shutsAgain}});
    addProperties(properties, door.solidity);
}

void addProperties(Properties& properties, Light& light) {
    properties.insert(properties.end(), {{"range", &light.range, 0, maxSightRange},
                                         {"angle", &light.angle, 0, 360},
                                         {"brightness", &light.brightness, 0, 10},
                                         {"height", &light.height, 0, maxHeight}});
}

void addProperties(Properties& properties, Spawn& spawn) {
    properties.insert(properties.end(), {{"count", &spawn.count, 1, maxSpawnCount},
                                         required({"goal", &spawn.goal}),
                                         choiceProperty("formation", spawn.formation),
                                         {"leaves", &spawn.leaves},
                                         {"team", &spawn.team},
                                         {"speed", &spawn.speed, 0.01, 15},
                                         {"profile", &spawn.profile},
                                         {"table", &spawn.table}});
}

void addProperties(Properties& properties, Chest& chest) {
    properties.insert(properties.end(), {{"table", &chest.table}, {"draws", &chest.draws, 1, 100}});
}

void addProperties(Properties& properties, Mover& mover) {
    properties.insert(properties.end(), {required({"goal", &mover.goal}),
                                         {"radius", &mover.radius, 0.1, 4},
                                         {"speed", &mover.speed, 0.01, 15},
                                         {"wait", &mover.wait, 0, maxEventTime}});
}

void addProperties(Properties& properties, Area& area) {
    properties.push_back({"isGoal", &area.isGoal});
}

void addProperties(Properties& properties, DoorKey& key) {
    properties.push_back(required({"key", &key.key}));
}

} // namespace

Properties typedPropertiesOf(Unit& unit) {
    Vision& vision = unit.vision;
    return {{"team", &unit.team},
            {"range", &vision.range, 0, maxSightRange},
            {"angle", &vision.angle, 0, 360},
            {"nearRange", &vision.nearRange, 0, maxSightRange},
            {"peripheralRange", &vision.peripheralRange, 0, maxSightRange},
            {"peripheralAngle", &vision.peripheralAngle, 0, 360},
            {"loseRange", &vision.loseRange, 0, maxSightRange},
            {"eyeHeight", &vision.eyeHeight, 0, maxHeight},
            {"threshold", &vision.threshold, 0, 1},
            {"interval", &vision.interval, 0, 60},
            {"targets", &vision.targets},
            {"obstacles", &vision.obstacles},
            {"height", &unit.height, 0, maxHeight},
            {"crouching", &unit.crouching},
            {"invisibility", &unit.invisibility, 0, 1},
            {"layer", &unit.layer, 0, lastLayer},
            {"health", &unit.vitals.health, 0, 1e6},
            {"threat", &unit.vitals.threat, 0, 1e6},
            {"priority", &unit.vitals.priority, -1000, 1000},
            {"invulnerable", &unit.vitals.invulnerable},
            {"chases", &unit.chases},
            {"explores", &unit.explores},
            {"speed", &unit.patrol.speed, 0.01, 1000},
            {"turnSpeed", &unit.patrol.turnSpeed, 1, 10'000},

            {"profile", &unit.patrol.profile}};
}

Properties propertiesOf(GuardType& type) {
    Properties properties = typedPropertiesOf(type.unit);
    properties.insert(properties.begin(), required({"name", &type.name}));
    return properties;
}

Properties propertiesOf(Terrain& terrain) {
    return {required({"name", &terrain.name}),
            {"penalty", &terrain.penalty, minPenalty, maxPenalty},
            {"blocksMovement", &terrain.blocksMovement},
            {"blocksSight", &terrain.blocksSight},
            withPoint({"cover", &terrain.cover, 0, 1}),
            withPoint({"height", &terrain.height, 0, maxHeight})};
}

Properties propertiesOf(Profile& profile) {
    return {required({"name", &profile.name}),
            withPoint({"radius", &profile.radius, 0, maxRadius}),
            {"size", &profile.size, 1, maxUnitSize},
            {"maxClimb", &profile.maxClimb, 0, 255},
            {"maxDrop", &profile.maxDrop, 0, 255},
            {"climbCost", &profile.climbCost, 0, maxClimbCost},
            {"keys", &profile.keys}};
}

Properties propertiesOf(Marker& marker) {
    return {required({"name", &marker.name}), required({"at", &marker.at})};
}

Properties propertiesOf(Link& link) {
    return {required({"from", &link.from}),
            required({"to", &link.to}),
            required({"cost", &link.cost, 0, maxLinkCost}),
            {"oneWay", &link.oneWay}};
}

Properties propertiesOf(Barrier& barrier) {
    return {required({"from", &barrier.from}), required({"to", &barrier.to})};
}

Properties propertiesOf(Floor& floor) {
    Property elevation{"elevation", &floor.elevation, -maxElevation, maxElevation};
    elevation.isAlwaysSaved = true;
    return {{"name", &floor.name}, elevation};
}

Properties propertiesOf(Join& join) {
    return {required({"from", &join.from}), required({"to", &join.to})};
}

Properties propertiesOf(SavedSearch& search) {
    return {required({"name", &search.name}),
            required({"from", &search.query.start}),
            required({"to", &search.query.goal}),
            {"profile", &search.profile}};
}

Properties propertiesOf(WallCost& cost) {
    return {required({"penalty", &cost.penalty, 0, maxPenalty}),
            withPoint({"reach", &cost.reach, 1, maxRadius}, true)};
}

Properties propertiesOf(Art& art) {
    return {{"image", &art.image}, withPoint({"opacity", &art.opacity, 0, 1}, true)};
}

Properties propertiesOf(ImportRule& rule) {
    return {{"name", &rule.name},
            required({"becomes", &rule.becomes}),
            choiceProperty("effect", rule.effect),
            {"noEntry", &rule.noEntry},
            {"noExit", &rule.noExit},
            choiceProperty("basis", rule.basis)};
}

Properties propertiesOf(LevelObject& object) {
    Properties properties{
        {"name", &object.name}, required({"at", &object.at}), facingProperty(&object.facing)};
    std::visit([&](auto& body) { addProperties(properties, body); }, object.body);
    return properties;
}

Properties propertiesOf(PatrolStop& stop) {
    return {required({"at", &stop.at}),
            {"wait", &stop.wait, 0, maxEventTime},
            facingProperty(&stop.facing)};
}

Properties propertiesOf(SightEvent& event) {
    const Property time = required({"time", &event.time, 0, maxEventTime});
    const Property unit = required({"unit", &event.object});
    const Property at = required({"at", &event.at});
    const Property radius = required({"radius", &event.radius, 0, maxSightRange});
    switch (event.kind) {
    case SightEvent::Kind::Move: return {time, unit, at, facingProperty(&event.facing)};
    case SightEvent::Kind::Skill:
        return {time, unit, at, radius, required({"duration", &event.duration, 0, maxEventTime})};
    case SightEvent::Kind::Door:
        return {time, required({"door", &event.object}), required({"open", &event.open})};
    case SightEvent::Kind::Weather: return {time, required({"visibility", &event.amount, 0, 1})};
    case SightEvent::Kind::Daylight: return {time, required({"daylight", &event.amount, 0, 1})};
    default: return {time, unit, at, radius};
    }
}

Properties propertiesOf(ProviderSetting& provider) {
    return {required({"id", &provider.id}),
            {"enabled", &provider.enabled},
            {"priority", &provider.priority, -1000, 1000},
            {"onlyTells", &provider.onlyTells},
            {"team", &provider.team}};
}

Properties propertiesOf(SightSettings& settings) {
    return {{"heightStep", &settings.heightStep, 0.01, 100},
            {"daylight", &settings.conditions.daylight, 0, 1},
            {"visibility", &settings.conditions.visibility, 0, 1}};
}

Properties propertiesOf(Obstacle& obstacle) {
    return {{"name", &obstacle.name},
            required({"at", &obstacle.at, -maxVolumePlace, maxVolumePlace}),
            required(obstacle.isSphere ? Property{"radius", &obstacle.radius, smallestSize, 1e6}
                                       : Property{"size", &obstacle.size, smallestSize, 1e6})};
}

Properties propertiesOf(VolumeSettings& settings) {
    Properties properties{{"scene", &settings.scene},
                          {"scale", &settings.scale, 1e-4, 1e4},
                          {"zIsUp", &settings.zIsUp},
                          {"fileUnits", &settings.usesFileUnits},
                          {"ceiling", &settings.ceiling, 0, maxHeight},
                          {"minSize", &settings.minSize, 0, 1e6},
                          {"depthLimit", &settings.depthLimit, 0, 12},
                          {"radius", &settings.radius, 0, 1e6},
                          {"minOpening", &settings.minOpening, 0, 1e6},
                          {"baked", &settings.isBaked}};
    if (settings.start)
        properties.push_back(
            required({"start", &*settings.start, -maxVolumePlace, maxVolumePlace}));
    if (settings.goal)
        properties.push_back(required({"goal", &*settings.goal, -maxVolumePlace, maxVolumePlace}));
    return properties;
}

Properties propertiesOf(Skill& skill) {
    return {required({"name", &skill.name}),
            required(choiceProperty("area", skill.area)),
            {"range", &skill.range, 0, maxSightRange},
            {"radius", &skill.radius, 0, maxSightRange},
            {"angle", &skill.angle, 0, 360},
            {"length", &skill.length, smallestSize, maxSightRange},
            {"width", &skill.width, smallestSize, maxSightRange},
            choiceProperty("faction", skill.faction),
            {"skipsDead", &skill.skipsDead},
            {"skipsInvulnerable", &skill.skipsInvulnerable},
            {"needsSight", &skill.needsSight},
            choiceProperty("order", skill.order),
            {"limit", &skill.limit, 0, 100'000},
            {"damage", &skill.damage, -1e6, 1e6}};
}

Properties propertiesOf(LootEntry& entry) {
    return {required({"name", &entry.name}),
            required({"weight", &entry.weight, 0, 1e9}),
            {"rare", &entry.isRare}};
}

Properties propertiesOf(LootTable& table) {
    return {required({"name", &table.name}), {"pity", &table.pity, 0, 10'000}};
}

Properties propertiesOf(PlaySettings& settings) {
    return {{"seed", &settings.seed, 0, 999'999'999},
            {"budget", &settings.budget, 1, 10'000'000},
            {"replanEvery", &settings.replanEvery, 0, maxEventTime},
            {"coarseBeyond", &settings.coarseBeyond, 0, 100'000},
            {"flowFrom", &settings.flowFrom, 2, 100'000}};
}

Properties propertiesOf(BakeSettings& settings) {
    return {{"speedUp", &settings.speedsUp},
            {"speedUpMegabytes", &settings.megabytes, 1, 100'000},
            {"exportOnSave", &settings.exportsOnSave},
            {"file", &settings.file}};
}

Properties propertiesOf(Placement& placement) {
    return {{"origin", &placement.origin, -maxVolumePlace, maxVolumePlace},
            choiceProperty("axes", placement.axes),
            {"anchored", &placement.isAnchored},
            {"latitude", &placement.anchor.latitude, -90, 90},
            {"longitude", &placement.anchor.longitude, -180, 180},
            {"bearing", &placement.bearing, -360, 360},
            {"step", &placement.step, 0, 1e6},
            {"snap", &placement.snap, 0, 1e6}};
}

Properties propertiesOf(Check& check) {
    if (check.kind == Check::Kind::Unseen) return {required({"marker", &check.from})};
    const Property area = required({"area", &check.area});
    if (check.kind == Check::Kind::Hidden) return {area};
    Properties properties{required({"from", &check.from})};
    if (check.hasGoal()) properties.push_back(required({"to", &check.to}));
    if (check.isOfArea()) properties.push_back(area);
    properties.push_back({"profile", &check.profile});
    if (check.kind == Check::Kind::Reach)
        properties.push_back({"maxCost", &check.maxCost, 0, 1e12});
    properties.push_back({"doorsOpen", &check.opensDoors});
    return properties;
}

Properties propertiesOf(BuiltInChecks& checks) {
    return {{"sealedFloor", &checks.sealedFloor},
            {"objectsInWalls", &checks.objectsInWalls},
            {"brokenPatrols", &checks.brokenPatrols},
            {"narrowGaps", &checks.narrowGaps},
            {"unknownKeys", &checks.unknownKeys}};
}

bool holdSame(const Property& a, const Property& b) {
    return std::visit(
        [&]<class Value>(Value* value) { return *value == *std::get<Value*>(b.value); }, a.value);
}

void copyValue(const Property& from, const Property& to) {
    std::visit([&]<class Value>(Value* value) { *std::get<Value*>(to.value) = *value; },
               from.value);
}

} // namespace waysmith
