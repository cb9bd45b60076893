#include "canvas/shape_outline.hpp"

#include <cmath>

namespace waysmith::editor {
namespace {

/// A corner, rounded so that the cells which share it agree on it.
using CornerKey = std::pair<long, long>;

CornerKey keyOf(Point corner) {
    // The odd offset keeps halves and quarters away from where rounding tips over.
    const auto snapped = [](double coordinate) { return std::lround(coordinate * 64 + 0.123); };
    return {snapped(corner.x), snapped(corner.y)};
}

bool isInside(const Shape& shape, Cell cell) {
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            if (!covers(shape, cell + Cell{across, down})) return false;
        }
    }
    return true;
}

/// Each edge by its start, running clockwise round its cell.
std::multimap<CornerKey, Point> borderEdges(const Grid& grid, const Shape& shape) {
    std::multimap<CornerKey, Point> edges;
    for (const Span span : shape) {
        for (Cell cell{span.left, span.y}; cell.x < span.right; ++cell.x) {
            if (isInside(shape, cell)) continue;
            const Point middle = grid.centre(cell);
            const std::vector<Point> corners = grid.corners(cell);
            for (std::size_t index = 0; index < corners.size(); ++index) {
                const Point from = corners[index];
                const Point to = corners[(index + 1) % corners.size()];
                const Cell beyond =
                    grid.cellAt({from.x + to.x - middle.x, from.y + to.y - middle.y});
                if (!covers(shape, beyond)) edges.emplace(keyOf(from), to);
            }
        }
    }
    return edges;
}

} // namespace

QPainterPath outlineOf(const Grid& grid, const Shape& shape) {
    auto edges = borderEdges(grid, shape);
    QPainterPath outline;
    while (!edges.empty()) {
        QPolygonF loop;
        for (auto edge = edges.begin(); edge != edges.end();) {
            const Point to = edge->second;
            loop << QPointF(to.x, to.y);
            edges.erase(edge);
            edge = edges.find(keyOf(to));
        }
        outline.addPolygon(loop);
        outline.closeSubpath();
    }
    return outline;
}

void shadeBlock(QPainter& painter, const Scene& scene, CellRect block, const QColor& colour) {
    const Grid& grid = scene.level.grid;
    const Point pitch = (grid.centre({2, 2}) - grid.centre({})) * 0.5;
    // On whole pixels, so that blocks which meet never overlap.
    const auto cornerOf = [&](int x, int y) {
        return scene.viewport.toScreen({pitch.x * x, pitch.y * y}).toPoint();
    };
    const QRect box(cornerOf(block.left, block.top),
                    cornerOf(block.right, block.bottom) - QPoint(1, 1));
    if (box.isEmpty()) return;
    const bool wasSmooth = painter.testRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(box, colour);
    painter.setRenderHint(QPainter::Antialiasing, wasSmooth);
}

void highlightShape(QPainter& painter, const Scene& scene, const Shape& shape, const QColor& fill) {
    const Grid& grid = scene.level.grid;
    const Shape part = overlapOf(shape, blockShape(scene.viewport.cellsInView(grid).grown(1)));
    if (cellCountOf(part) > mostCellsOutlined) {
        for (const Span span : part)
            shadeBlock(painter, scene, {span.left, span.y, span.right, span.y + 1},
                       fill.alpha() > 0 ? fill : QColor(255, 255, 255, 110));
        return;
    }
    const QPainterPath outline = scene.transform().map(outlineOf(grid, part));
    painter.fillPath(outline, fill);
    painter.strokePath(outline, QPen(QColor(255, 255, 255, 220), 3));
    painter.strokePath(outline, QPen(QColor(25, 28, 34), 1));
}

} // namespace waysmith::editor
