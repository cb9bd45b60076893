#include <waysmith/level/object_kinds.hpp>

namespace waysmith {
namespace {

constexpr double doorThickness = 0.24;

std::vector<Point> boxCorners(double length, double width) {
    const double x = length / 2;
    const double y = width / 2;
    return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
}

} // namespace

ObjectKind kindOf(const LevelObject& object) {
    if (const auto* unit = object.as<Unit>())
        return unit->role == Unit::Role::Player ? ObjectKind::Player : ObjectKind::Npc;
    if (const auto* prop = object.as<Prop>()) {
        if (prop->form == Prop::Form::Circle) return ObjectKind::Circle;
        return prop->form == Prop::Form::Box ? ObjectKind::Box : ObjectKind::Polygon;
    }
    if (object.as<Spawn>() != nullptr) return ObjectKind::Spawn;
    if (object.as<Chest>() != nullptr) return ObjectKind::Chest;
    if (object.as<Mover>() != nullptr) return ObjectKind::Mover;
    if (object.as<Area>() != nullptr) return ObjectKind::Area;
    if (object.as<DoorKey>() != nullptr) return ObjectKind::Key;
    return object.as<Door>() != nullptr ? ObjectKind::Door : ObjectKind::Light;
}

LevelObject blankObject(ObjectKind kind) {
    switch (kind) {
    case ObjectKind::Npc: return {.body = Unit{}};
    case ObjectKind::Player:
        return {.body = Unit{.role = Unit::Role::Player,
                             .team = "players",
                             .vision = {.angle = 360},
                             .patrol = {.speed = 4},
                             .layer = 2}};
    case ObjectKind::Circle: return {.body = Prop{Prop::Form::Circle}};
    case ObjectKind::Box: return {.body = Prop{Prop::Form::Box}};
    case ObjectKind::Polygon: return {.body = Prop{Prop::Form::Polygon}};
    case ObjectKind::Door: return {.body = Door{}};
    case ObjectKind::Spawn: return {.body = Spawn{}};
    case ObjectKind::Chest: return {.body = Chest{}};
    case ObjectKind::Mover: return {.body = Mover{}};
    case ObjectKind::Area: return {.body = Area{}};
    case ObjectKind::Key: return {.body = DoorKey{}};
    default: return {.body = Light{}};
    }
}

std::string labelOf(const LevelObject& object) {
    if (!object.name.empty()) return object.name;
    return spellingOf(kindOf(object)) + " " + std::to_string(static_cast<std::uint32_t>(object.id));
}

bool sharesName(const Level& level, const LevelObject& object) {
    return !object.name.empty() &&
           std::ranges::count(level.objects, object.name, &LevelObject::name) > 1;
}

const Solidity* solidityOf(const LevelObject& object) {
    if (const auto* prop = object.as<Prop>()) return &prop->solidity;
    const auto* door = object.as<Door>();
    return door != nullptr ? &door->solidity : nullptr;
}

Cell* goalOf(LevelObject& object) {
    if (auto* spawn = std::get_if<Spawn>(&object.body)) return &spawn->goal;
    auto* mover = std::get_if<Mover>(&object.body);
    return mover != nullptr ? &mover->goal : nullptr;
}

const Cell* goalOf(const LevelObject& object) {
    if (const auto* spawn = object.as<Spawn>()) return &spawn->goal;
    const auto* mover = object.as<Mover>();
    return mover != nullptr ? &mover->goal : nullptr;
}

std::string* profileOf(LevelObject& object) {
    if (auto* spawn = std::get_if<Spawn>(&object.body)) return &spawn->profile;
    auto* unit = std::get_if<Unit>(&object.body);
    return unit != nullptr ? &unit->patrol.profile : nullptr;
}

std::string* tableOf(LevelObject& object) {
    if (auto* spawn = std::get_if<Spawn>(&object.body)) return &spawn->table;
    auto* chest = std::get_if<Chest>(&object.body);
    return chest != nullptr ? &chest->table : nullptr;
}

std::vector<Point>* cornersOf(LevelObject& object) {
    if (auto* area = std::get_if<Area>(&object.body)) return &area->corners;
    return kindOf(object) == ObjectKind::Polygon ? &std::get<Prop>(object.body).corners : nullptr;
}

const std::vector<Point>* cornersOf(const LevelObject& object) {
    if (const auto* area = object.as<Area>()) return &area->corners;
    return kindOf(object) == ObjectKind::Polygon ? &object.as<Prop>()->corners : nullptr;
}

Figure figureOf(const LevelObject& object) {
    Figure figure{object.at};
    if (const auto* mover = object.as<Mover>()) figure.radius = mover->radius;
    if (const auto* door = object.as<Door>())
        figure.corners = boxCorners(doorThickness, door->width);
    if (const auto* prop = object.as<Prop>()) {
        if (prop->form == Prop::Form::Circle) figure.radius = prop->radius;
        if (prop->form == Prop::Form::Box) figure.corners = boxCorners(prop->length, prop->width);
    }
    if (const auto* corners = cornersOf(object)) figure.corners = *corners;
    const Point heading = headingOf(object.facing);
    for (Point& corner : figure.corners)
        corner = object.at + turned(corner, heading);
    return figure;
}

bool isScenery(const LevelObject& object) {
    return solidityOf(object) != nullptr || object.as<Light>() != nullptr;
}

ObjectId unusedObjectId(const Level& level) {
    ObjectId highest = ObjectId::None;
    for (const LevelObject& object : level.objects)
        highest = std::max(highest, object.id);
    return ObjectId{static_cast<std::uint32_t>(highest) + 1};
}

} // namespace waysmith
