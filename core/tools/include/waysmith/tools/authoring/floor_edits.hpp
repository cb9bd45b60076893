// Adding and rearranging floors, and building the ways between them.
#pragma once

#include <waysmith/level/level.hpp>

namespace waysmith {

/// An empty one that gets this number. One in the middle lifts those above it by a storey.
Result<Level> withFloorAdded(const Level& level, int floor);
/// The copy lies just above, with all that stands wholly on the floor.
Result<Level> withFloorCopied(const Level& level, int floor);
Result<Level> withoutFloor(const Level& level, int floor);
/// They trade their elevations too.
Result<Level> withFloorsSwapped(const Level& level, int one, int other);

/// Those whose terrain, heights or penalties differ between two versions with the same floors.
std::vector<int> floorsRepainted(const Level& before, const Level& after);

/// For formats that know no floors: one flat map, with each join as a link through thin walls.
Level withFloorsSideBySide(Level level);

/// Something that is built in one drag.
struct Crossing {
    enum class Kind : std::uint8_t {
        Bridge, ///< On the next floor, between the two cells, and joined to both.
        Ramp,   ///< It rises from the first cell, and is joined to the last on the next floor.
        Stairs, ///< A link to the last cell on the next floor.
    };

    Kind kind = Kind::Bridge;
    Cell from{};
    Cell to{};           ///< If it is on another floor than `from`, that is the next one.
    int width = 1;       ///< Of a bridge or a ramp on squares.
    TerrainId terrain{}; ///< If it blocks movement, the first terrain is used.
    bool goesDown = false;
};

/// On the floor of `from`: a row of cells for each lane. On squares, bridges and ramps run
/// straight.
std::vector<std::vector<Cell>> lanesOf(const Crossing& crossing, const Grid& grid);
/// It adds the next floor if there is none. An error says why the drag builds nothing.
Result<Level> withCrossing(const Level& level, const Crossing& crossing);

} // namespace waysmith
