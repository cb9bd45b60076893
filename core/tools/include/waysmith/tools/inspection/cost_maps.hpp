// Looking inside a cost map and at what searches keep beside it, and trying it out.
#pragma once

#include <waysmith/chance/random.hpp>
#include <waysmith/level/cost_map.hpp>

namespace waysmith {

struct CellCounts {
    std::size_t passable = 0;
    std::size_t outside = 0;
};
CellCounts countsOf(const CostMap& map);

/// The same costs under another diagonal rule. Costs as much as a build, and has no speed-up.
CostMap withDiagonals(const CostMap& map, Diagonals rule);
/// Distinct random cells, clear of the level's units, from which the goal can be reached; the goal
/// itself only if all are needed.
Result<std::vector<Cell>> randomStarts(const CostMap& map, Cell goal, std::size_t count,
                                       Random& random, const Level& level);

/// The side of a cluster of hierarchical search.
inline constexpr int searchTileSide = 16;
using CellPair = std::pair<Cell, Cell>;
/// The steps by which that search leaves a cluster. They are numbered in reading order.
std::vector<CellPair> exitsOf(const CostMap& map, std::size_t cluster);
/// Where a long step of jump points or subgoals ends its diagonal run.
Cell turnOfStep(Cell from, Cell to);

enum class SpeedUpKind : std::uint8_t { None, Hierarchy, Dissection, Tiles };
SpeedUpKind speedUpKindOf(const CostMap& map);
CostMap withoutSpeedUp(const CostMap& map);
/// For questions that are not the game's, and so belong in no capture.
CostMap withoutRecording(const CostMap& map);

/// A run of floor along a line that parts two pieces or tiles of a speed-up's tables.
struct TableCut {
    Cell first{};
    Cell last{};
    int depth = 0; ///< 0 for the line that parts the whole map.
};
/// Those within an area, down to pieces of about so many cells a side.
std::vector<TableCut> cutsOf(const CostMap& map, CellRect area, int leastSide);

struct Subgoal {
    Cell at{};
    double rank = 0;           ///< Up to 1, for the highest.
    std::vector<Cell> above{}; ///< The higher ones that it has a direct arc to.
};
/// The highest of a hierarchy's that lie in the area.
std::vector<Subgoal> subgoalsOf(const CostMap& map, CellRect area, std::size_t most);

} // namespace waysmith
