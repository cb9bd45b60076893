#include "level/object_kinds.hpp"

namespace waysmith {
namespace {

constexpr double doorThickness = 0.24;

std::vector<Point> boxCorners(double length, double width) {
    const double x = length / 2;
    const double y = width / 2;
    return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
}

} // namespace

template <>
const std::vector<std::string>& namesOf<ObjectKind>() {
    static const std::vector<std::string> names{"npc",     "player", "circle", "box",
                                                "polygon", "door",   "light"};
    return names;
}

template <>
const std::vector<std::string>& namesOf<SightEvent::Kind>() {
    static const std::vector<std::string> names{"move",     "skill", "door",    "weather",
                                                "daylight", "tell",  "withdraw"};
    return names;
}

ObjectKind kindOf(const LevelObject& object) {
    if (const auto* unit = object.as<Unit>())
        return unit->role == Unit::Role::Player ? ObjectKind::Player : ObjectKind::Npc;
    if (const auto* prop = object.as<Prop>()) {
        constexpr std::array kinds{ObjectKind::Circle, ObjectKind::Box, ObjectKind::Polygon};
        return kinds[static_cast<std::size_t>(prop->form)];
    }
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
    default: return {.body = Light{}};
    }
}

std::string labelOf(const LevelObject& object) {
    if (!object.name.empty()) return object.name;
    return spellingOf(kindOf(object)) + " " + std::to_string(static_cast<std::uint32_t>(object.id));
}

const Solidity* solidityOf(const LevelObject& object) {
    if (const auto* prop = object.as<Prop>()) return &prop->solidity;
    const auto* door = object.as<Door>();
    return door != nullptr ? &door->solidity : nullptr;
}

Figure figureOf(const LevelObject& object) {
    Figure figure{object.at};
    if (const auto* door = object.as<Door>())
        figure.corners = boxCorners(doorThickness, door->width);
    if (const auto* prop = object.as<Prop>()) {
        if (prop->form == Prop::Form::Circle) figure.radius = prop->radius;
        if (prop->form == Prop::Form::Box) figure.corners = boxCorners(prop->length, prop->width);
        if (prop->form == Prop::Form::Polygon) figure.corners = prop->corners;
    }
    const Point heading = headingOf(object.facing);
    for (Point& corner : figure.corners)
        corner = object.at + turned(corner, heading);
    return figure;
}

} // namespace waysmith
