// Where a grid's floors lie.
#include <waysmith/grid/grid.hpp>

namespace waysmith {
namespace {

/// As wide as two of the largest agents, so that none feels another across it.
constexpr int floorGap = 8;

Cell cornerOf(const FloorTiling& floors, int floor) {
    return {floor % floors.columns * floors.pitch.x, floor / floors.columns * floors.pitch.y};
}

} // namespace

Grid Grid::oneFloor() const {
    return hasFloors() ? Grid{floors.size.x, floors.size.y, layout, diagonals, cellSize} : *this;
}

Grid Grid::withFloors(int count) const {
    Grid all = oneFloor();
    if (count <= 1 || all.bounds().empty() || std::max(all.width, all.height) > maxGridSide)
        return all;
    count = std::min(count, maxFloors + 1);
    // An even pitch, so that hexes lie alike on every floor.
    const Cell pitch{(all.width + floorGap + 1) & ~1, (all.height + floorGap + 1) & ~1};
    int columns = std::min(count, 3);
    while (columns * columns < count)
        ++columns;
    if (count == 4) columns = 2;
    const int mostRows = (maxGridSide - all.height) / pitch.y + 1;
    columns = std::min(std::max(columns, (count + mostRows - 1) / mostRows),
                       (maxGridSide - all.width) / pitch.x + 1);
    all.floors = {count, columns, {all.width, all.height}, pitch};
    all.width += (columns - 1) * pitch.x;
    all.height += (count - 1) / columns * pitch.y;
    return all;
}

CellRect Grid::floorBounds(int floor) const {
    return oneFloor().bounds().shiftedBy(cornerOf(floors, floor));
}

std::optional<Cell> Grid::cellOn(Cell place, int floor) const {
    if (floor < 0 || floor >= floors.count || !oneFloor().contains(place)) return std::nullopt;
    return place + cornerOf(floors, floor);
}

int Grid::floorOf(Cell cell) const {
    if (!hasFloors()) return 0;
    const auto nearest = [](int place, int pitch, int length) {
        return (std::clamp(place, 0, length - 1) + floorGap / 2) / pitch;
    };
    return std::min(nearest(cell.y, floors.pitch.y, height) * floors.columns +
                        nearest(cell.x, floors.pitch.x, width),
                    floors.count - 1);
}

Cell Grid::onFloor(Cell cell, int floor) const {
    return hasFloors() ? cell - cornerOf(floors, floorOf(cell)) + cornerOf(floors, floor) : cell;
}

Point Grid::movedBetween(Point position, int from, int to) const {
    if (from == to) return position;
    const Point old = centre(cornerOf(floors, from));
    const Point fresh = centre(cornerOf(floors, to));
    return {position.x + (fresh.x - old.x), position.y + (fresh.y - old.y)};
}

} // namespace waysmith
