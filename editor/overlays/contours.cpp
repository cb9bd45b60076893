#include "overlays/contours.hpp"

#include "overlays/ink.hpp"

#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {
namespace {

template <class Visit>
void forEachRaisedCell(const Scene& scene, const Visit& visit) {
    const Layer<HeightSteps>& heights = scene.level.heights;
    const std::array inView{scene.viewport.cellsInView(scene.level.grid)};
    for (const std::size_t chunk : Tiling<chunkSide>(heights.bounds()).touching(inView)) {
        if (heights.isUntouched(chunk)) continue;
        const CellRect area = heights.chunkBounds(chunk).clippedTo(inView[0]);
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (const HeightSteps height = heights.at({x, y}); height > 0)
                    visit(Cell{x, y}, height);
            }
        }
    }
}

} // namespace

void paintContours(QPainter& painter, const Scene& scene) {
    if (scene.viewport.scale < 8) return;
    const Compass compass(scene.level.grid.layout);
    QList<QLineF> lines;
    forEachRaisedCell(scene, [&](Cell cell, HeightSteps height) {
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const Cell beyond = compass.beyond(cell, edge);
            if (scene.level.grid.contains(beyond) && scene.level.heights.at(beyond) < height)
                lines << ink::edgeLine(scene, cell, beyond);
        }
    });
    painter.setRenderHint(QPainter::Antialiasing, lines.size() < 4000);
    painter.setPen(QPen(ink::contour, 0));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintHeightNumbers(QPainter& painter, const Scene& scene) {
    const double scale = scene.viewport.scale;
    if (scale < painter.fontMetrics().height()) return;
    painter.setPen(ink::text);
    forEachRaisedCell(scene, [&](Cell cell, HeightSteps height) {
        painter.drawText(
            QRectF(scene.centreOf(cell) - QPointF(scale, scale), QSizeF(scale, scale) * 2),
            Qt::AlignCenter, QString::number(height));
    });
}

} // namespace waysmith::editor
