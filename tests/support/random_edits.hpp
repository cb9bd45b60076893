// Levels with every kind of step rule, and edits of every kind for them.
#pragma once

#include "support/doors.hpp"

#include <waysmith/grid/compass.hpp>
#include <waysmith/level/edits.hpp>

namespace waysmith::test {

inline Level levelWithRules(Dice& dice, const Grid& grid) {
    Level level = roomyLevel(dice, grid);
    level.profiles = {{.name = "goat", .maxClimb = 1, .maxDrop = 2, .climbCost = 0.7},
                      {.name = "keeper", .keys = {"brass"}},
                      {.name = "cart", .overrides = {{grass, {0, true}}}, .radius = 0.8}};
    if (!grid.isHex()) {
        level.profiles.push_back({.name = "ogre", .size = 2, .maxClimb = 2, .climbCost = 1});
        level.profiles.push_back({.name = "giant", .size = 3});
    }
    addRandomDoors(dice, level, 8);
    for (LevelObject& object : level.objects) {
        Door& door = std::get<Door>(object.body);
        if (dice.chance(60)) door.openCost = dice.between(0, 40) / 10.0;
        if (dice.chance(40)) door.key = dice.chance(50) ? "brass" : "iron";
        door.shutsAgain = dice.chance(50);
    }
    return level;
}

inline TerrainId mostlyPlain(Dice& dice) {
    if (dice.chance(70)) return plain;
    return dice.chance(30) ? wall : static_cast<TerrainId>(dice.between(2, 5));
}

/// The map stays mostly open, however many are made.
inline WorldEdit randomEdit(Dice& dice, const Level& level) {
    const Compass compass(level.grid.layout);
    const Cell cell = dice.cellIn(level.grid);
    const Cell next = compass.beyond(cell, dice.between(0, static_cast<int>(compass.edges()) - 1));
    const auto anyOf = [&](const auto& list) -> const auto& {
        return list[dice.between(0, static_cast<int>(list.size()) - 1)];
    };
    switch (dice.between(0, 11)) {
    case 0:
        return SetHeight{cell, static_cast<HeightSteps>(dice.chance(70) ? 0 : dice.between(1, 4))};
    case 1:
        return SetPenalty{cell,
                          static_cast<ExtraPenalty>(dice.chance(70) ? 0 : dice.between(1, 60))};
    case 2:
        if (std::ssize(level.links) <= dice.between(0, 3) - 1 || level.links.empty())
            return AddLink{
                {cell, dice.cellIn(level.grid), dice.between(1, 900) / 97.0, dice.chance(50)}};
        return RemoveLinks{level.links.front().from, level.links.front().to};
    case 3:
        if (std::ssize(level.barriers) > dice.between(0, 40)) {
            const Barrier& barrier = anyOf(level.barriers);
            return RemoveBarrier{barrier.to, barrier.from};
        }
        if (!level.grid.contains(next)) break;
        return AddBarrier{
            {cell, next, dice.chance(50) ? Barrier::Kind::Wall : Barrier::Kind::Ledge}};
    case 4: {
        if (level.objects.empty()) break;
        const LevelObject& object = anyOf(level.objects);
        if (object.as<Door>() != nullptr) return SetDoor{object.id, dice.chance(40)};
        if (object.as<Prop>() != nullptr) return RemoveObstacle{object.id};
        break;
    }
    case 5: {
        if (!dice.chance(30)) break;
        Prop prop{Prop::Form::Circle, dice.between(1, 9) / 7.3};
        if (dice.chance(50)) prop.solidity.height = 1;
        return AddObstacle{prop, level.grid.centre(cell)};
    }
    default: break;
    }
    return SetTerrain{cell, mostlyPlain(dice)};
}

} // namespace waysmith::test
