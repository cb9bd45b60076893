#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/floors.hpp>

namespace waysmith {
namespace {

/// The nearest open cell within the placement's snap that is about as high, or else the cell
/// itself.
Cell snapped(const Level& level, Cell cell, Point position, double step) {
    const Grid& grid = level.grid;
    const auto isOpen = [&](Cell other) {
        return !level.passage(level.cells.at(other), {}).blocked;
    };
    if (isOpen(cell)) return cell;
    double nearest = std::min(level.world.snap / grid.cellSize, 2 * maxRadius);
    const double rise = step + nearest;
    Cell best = cell;
    forEachCell(Extent::around(position, nearest).cellsOn(grid), [&](Cell place) {
        const double gap = distanceBetween(position, grid.centre(place));
        for (int floor = 0; floor < grid.floors.count && gap < nearest; ++floor) {
            const auto other = grid.cellOn(place, floor);
            if (!other || !isOpen(*other) ||
                std::abs(surfaceOf(level, *other) - surfaceOf(level, cell)) > rise)
                continue;
            best = *other;
            nearest = gap;
        }
    });
    return best;
}

} // namespace

double elevationOf(const Level& level, int floor) {
    return floor < std::ssize(level.floors) ? level.floors[floor].elevation : 0;
}

double surfaceOf(const Level& level, Cell cell) {
    return elevationOf(level, level.grid.floorOf(cell)) +
           level.heights.at(cell) * level.sight.heightStep;
}

double storeyTopOf(std::span<const Floor> floors, int floor, double ground) {
    double next = HUGE_VAL;
    for (const Floor& other : floors) {
        if (other.elevation > floors[floor].elevation) next = std::min(next, other.elevation);
    }
    return std::max(next, ground + usualStorey);
}

Point3 worldPlaceOf(const Level& level, Cell cell) {
    return level.world.toWorld(level.grid, level.grid.centre(level.grid.onFloor(cell, 0)),
                               surfaceOf(level, cell));
}

std::optional<Cell> cellAtWorld(const Level& level, const Point3& place) {
    const Grid& grid = level.grid;
    const Point position = level.world.fromWorld(grid, place);
    const double step =
        level.world.step > 0 ? level.world.step / grid.cellSize : level.sight.heightStep;
    const double highest = level.world.heightOf(grid, place) + step + 1e-6;
    const auto rankOf = [&](Cell cell) {
        return std::pair(surfaceOf(level, cell), !level.terrainAt(cell)->blocksMovement);
    };
    std::optional<Cell> best;
    for (int floor = 0; floor < grid.floors.count; ++floor) {
        const auto cell = grid.cellOn(grid.cellAt(position), floor);
        if (cell && level.terrainAt(*cell) != nullptr && surfaceOf(level, *cell) <= highest &&
            (!best || rankOf(*cell) > rankOf(*best)))
            best = cell;
    }
    return best ? std::optional(snapped(level, *best, position, step)) : std::nullopt;
}

std::vector<CellRect> gapsOf(const Grid& grid) {
    std::vector<CellRect> gaps;
    for (int floor = 0; floor < grid.floors.count && grid.hasFloors(); ++floor) {
        const CellRect own = grid.floorBounds(floor);
        const int right =
            floor + 1 < grid.floors.count ? own.left + grid.floors.pitch.x : grid.width;
        for (const CellRect gap : {CellRect{own.right, own.top, right, own.bottom},
                                   {own.left, own.bottom, right, own.top + grid.floors.pitch.y}}) {
            if (gap.overlaps(grid.bounds())) gaps.push_back(gap.clippedTo(grid.bounds()));
        }
    }
    return gaps;
}

void clearBetweenFloors(Level& level) {
    for (const CellRect gap : gapsOf(level.grid)) {
        for (Cell first{gap.left, gap.top}; first.y < gap.bottom; ++first.y) {
            level.cells.fillRow(first, gap.width(), TerrainId::Outside);
            level.heights.fillRow(first, gap.width(), 0);
            level.penalties.fillRow(first, gap.width(), 0);
        }
    }
}

} // namespace waysmith
