// The kinds of object and event as files name them, and what each kind of object is like.
#pragma once

#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/choices.hpp>
#include <waysmith/level/level.hpp>

namespace waysmith {

/// The custom property that holds an imported object's id in its source.
inline constexpr const char* sourceIdProperty = "source id";

enum class ObjectKind : std::uint8_t {
    Npc,
    Player,
    Circle,
    Box,
    Polygon,
    Door,
    Light,
    Spawn,
    Chest,
    Mover,
    Area,
    Key
};

ObjectKind kindOf(const LevelObject& object);
/// With the values that a file need not state.
LevelObject blankObject(ObjectKind kind);
/// Its name, or else its kind and id: "door 12".
std::string labelOf(const LevelObject& object);
/// Whether another of the level's objects has its name, so that its label is not enough.
bool sharesName(const Level& level, const LevelObject& object);

/// Null unless it is a prop or a door.
const Solidity* solidityOf(const LevelObject& object);
/// A prop, a door or a light. Play takes edits of these as it goes; the rest start it again.
bool isScenery(const LevelObject& object);
/// Null unless it is a spawn point or a mover.
Cell* goalOf(LevelObject& object);
const Cell* goalOf(const LevelObject& object);

/// Null unless it is a unit or a spawn point.
std::string* profileOf(LevelObject& object);

/// Null unless it is a chest or a spawn point.
std::string* tableOf(LevelObject& object);

/// Null unless it is a polygon or an area.
std::vector<Point>* cornersOf(LevelObject& object);
const std::vector<Point>* cornersOf(const LevelObject& object);

/// The outline of a prop, an area, a mover or a closed door.
Figure figureOf(const LevelObject& object);

/// Above every id in use.
ObjectId unusedObjectId(const Level& level);

} // namespace waysmith
