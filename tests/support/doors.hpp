// Doors at random places.
#pragma once

#include "support/levels.hpp"

namespace waysmith::test {

/// All are named "door". Each covers one, three or five cells of a row or a column.
inline void addRandomDoors(Dice& dice, Level& level, int count) {
    for (; count > 0; --count) {
        const Cell cell = dice.cellIn(level.grid);
        const double facing = dice.chance(50) ? 0 : 90;
        const double width = 2 * dice.between(0, 2) + 0.9;
        level.objects.push_back({.id = static_cast<ObjectId>(level.objects.size() + 1),
                                 .name = "door",
                                 .at = level.grid.centre(cell),
                                 .facing = facing,
                                 .body = Door{width, dice.chance(50)}});
    }
}

} // namespace waysmith::test
