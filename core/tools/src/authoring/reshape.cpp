#include "authoring/placed_things.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

namespace waysmith {

Grid gridOver(const Grid& grid, CellRect area) {
    constexpr std::array others{Layout::Square, Layout::EvenR, Layout::OddR, Layout::EvenQ,
                                Layout::OddQ};
    const bool startsOnOddLine = ((isFlatTop(grid.layout) ? area.left : area.top) & 1) != 0;
    return {area.width(), area.height(),
            startsOnOddLine ? others.at(static_cast<std::size_t>(grid.layout)) : grid.layout,
            grid.diagonals, grid.cellSize};
}

Result<Level> reshaped(const Level& level, CellRect area) {
    const Cell corner{area.left, area.top};
    Level next = level;
    next.grid = gridOver(level.grid, area);
    if (auto cause = gridFault(next.grid)) return Error{*cause};
    if (area == level.grid.bounds()) return next;
    next.cells = cutFrom(level.cells, area);
    next.heights = cutFrom(level.heights, area);
    next.penalties = cutFrom(level.penalties, area);
    if (!level.import.source.empty()) {
        next.import.cells = cutFrom(level.import.cells, area);
        next.import.origin = level.import.origin + corner;
    }

    const Motion motion(level.grid, corner, next.grid, {});
    moveThings(
        next, level.grid, motion, [](Cell) { return true; }, LayerSet::all());
    keepThings(
        next, [&](Cell cell) { return next.grid.contains(cell); }, LayerSet::all());
    if (!level.volume.scene.empty()) return next;
    const auto move = [&](Point3& point) {
        const Point moved = motion(Point{point[0], point[1]});
        point = {moved.x, moved.y, point[2]};
    };
    for (Obstacle& obstacle : next.obstacles)
        move(obstacle.at);
    for (auto* end : {&next.volume.start, &next.volume.goal}) {
        if (*end) move(**end);
    }
    return next;
}

} // namespace waysmith
