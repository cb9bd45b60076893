// Cells and positions in answers. On a level with floors, each has its floor as a third number.
#pragma once

#include <waysmith/grid/grid.hpp>

#include <QJsonArray>

namespace waysmith::cli {

inline QJsonArray jsonOf(Cell cell, const Grid& grid) {
    const Cell place = grid.onFloor(cell, 0);
    return grid.hasFloors() ? QJsonArray{place.x, place.y, grid.floorOf(cell)}
                            : QJsonArray{cell.x, cell.y};
}

inline QJsonArray jsonOf(Point position, const Grid& grid) {
    const Point place = grid.pointOnFloor(position, 0);
    return grid.hasFloors() ? QJsonArray{place.x, place.y, grid.floorAt(position)}
                            : QJsonArray{position.x, position.y};
}

} // namespace waysmith::cli
