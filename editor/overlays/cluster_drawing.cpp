#include "overlays/cluster_drawing.hpp"

#include "overlays/ink.hpp"

#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {
namespace {

/// Hexes that are large enough get their true, jagged borders.
QList<QLineF> jaggedBorders(const Scene& scene, CellRect area) {
    const Grid& grid = scene.level.grid;
    const Compass compass(grid.layout);
    const Tiling<searchTileSide> tiles(grid.bounds());
    QList<QLineF> lines;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            for (Direction edge = 0;
                 (x % searchTileSide == 0 || y % searchTileSide == 0) && edge < compass.edges();
                 ++edge) {
                const Cell beyond = compass.beyond({x, y}, edge);
                if (grid.contains(beyond) && tiles.tileOf(beyond) != tiles.tileOf({x, y}))
                    lines << ink::edgeLine(scene, {x, y}, beyond);
            }
        }
    }
    return lines;
}

QList<QLineF> straightBorders(const Scene& scene, CellRect area) {
    const auto cornerOf = [&](Cell cell) {
        return (scene.centreOf(cell) + scene.centreOf(cell - Cell{1, 1})) / 2;
    };
    const QRectF box(cornerOf({area.left, area.top}), cornerOf({area.right, area.bottom}));
    QList<QLineF> lines;
    for (int x = (area.left / searchTileSide + 1) * searchTileSide; x < area.right;
         x += searchTileSide)
        lines << QLineF(cornerOf({x, 0}).x(), box.top(), cornerOf({x, 0}).x(), box.bottom());
    for (int y = (area.top / searchTileSide + 1) * searchTileSide; y < area.bottom;
         y += searchTileSide)
        lines << QLineF(box.left(), cornerOf({0, y}).y(), box.right(), cornerOf({0, y}).y());
    return lines;
}

} // namespace

void ClusterDrawing::paint(QPainter& painter, const Scene& scene, const CostMap& map) {
    const double scale = scene.viewport.scale;
    if (scale * searchTileSide < 10) return;
    const CellRect inView = scene.viewport.cellsInView(scene.level.grid);
    const bool isClose = scale >= 8;
    const bool isJagged = isClose && scene.level.grid.isHex();
    QColor border = ink::cluster;
    border.setAlpha(scale >= 3 ? 255 : 110);
    painter.setRenderHint(QPainter::Antialiasing, isJagged);
    painter.setPen(QPen(border, isClose ? 2 : 0));
    painter.drawLines(isJagged ? jaggedBorders(scene, inView) : straightBorders(scene, inView));

    QList<QLineF> portals;
    const Tiling<searchTileSide> tiles(scene.level.grid.bounds());
    for (const std::size_t tile :
         scale >= 3 ? tiles.touching(std::array{inView}) : std::vector<std::size_t>()) {
        const auto [known, isNew] = exits_.try_emplace(tile);
        if (isNew) known->second = exitsOf(map, tile);
        for (const auto& [from, to] : known->second)
            ink::addLine(portals, scene, scene.level.grid.centre(from),
                         scene.level.grid.centre(to));
    }
    painter.setPen(QPen(ink::portal, std::clamp(scale / 2.5, 3.0, 6.0)));
    painter.drawLines(portals);
    painter.setRenderHint(QPainter::Antialiasing);
}

} // namespace waysmith::editor
