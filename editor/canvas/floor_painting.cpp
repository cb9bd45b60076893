#include "canvas/floor_painting.hpp"

#include <QImage>
#include <QPainter>

#include <algorithm>
#include <array>

namespace waysmith::editor {
namespace {

QRect pixelsOf(const QImage& image, const Scene& scene, int floor) {
    const double ratio = image.devicePixelRatio();
    const QRectF box = scene.boxOf(floor) & scene.viewport.screen();
    return QRectF(box.topLeft() * ratio, box.size() * ratio).toRect() & image.rect();
}

/// A dark wall would not stand out from the faint floor below it.
void rimHoles(QImage& image, QRect area, QRgb hole) {
    const QImage plain = image.copy(area);
    const auto rowOf = [&](int y) {
        return reinterpret_cast<const QRgb*>(
            plain.constScanLine(std::clamp(y, 0, area.height() - 1)));
    };
    const QRgb rim = qGray(hole) < 128 ? 0xffb4b8c2U : 0xff50545eU;
    for (int y = 0; y < area.height(); ++y) {
        const std::array rows{rowOf(y - 1), rowOf(y), rowOf(y + 1)};
        QRgb* own = reinterpret_cast<QRgb*>(image.scanLine(area.top() + y)) + area.left();
        for (int x = 1; x + 1 < area.width(); ++x) {
            if (own[x] == hole && (rows[0][x] != hole || rows[2][x] != hole ||
                                   rows[1][x - 1] != hole || rows[1][x + 1] != hole))
                own[x] = rim;
        }
    }
}

/// Calls `blend(own, other)` for each pixel of a floor, with the one straight above or below it.
template <class Blend>
void blendWith(QImage& image, ColourPyramid& colours, const Scene& scene, GridLines lines,
               std::pair<int, int> floors, const Blend& blend) {
    const double ratio = image.devicePixelRatio();
    const QRect area = pixelsOf(image, scene, floors.first);
    if (area.isEmpty()) return;
    QImage other(area.size(), QImage::Format_RGB32);
    other.setDevicePixelRatio(ratio);
    const Point corner = scene.viewport.toMap(QPointF(area.topLeft()) / ratio);
    rasteriseCells(other, colours, scene.level.grid,
                   {QSizeF(area.size()) / ratio,
                    scene.level.grid.movedBetween(corner, floors.first, floors.second),
                    scene.viewport.scale},
                   lines);
    for (int y = 0; y < area.height(); ++y) {
        QRgb* own = reinterpret_cast<QRgb*>(image.scanLine(area.top() + y)) + area.left();
        std::transform(own, own + area.width(),
                       reinterpret_cast<const QRgb*>(other.constScanLine(y)), own, blend);
    }
}

} // namespace

void blendFloors(QImage& image, ColourPyramid& colours, const Scene& scene, GridLines lines) {
    constexpr int deepestShown = 3;
    const int count = scene.level.grid.floors.count;
    const QRgb hole = colours.outside();
    for (int floor = 0; floor < count; ++floor) {
        if (!scene.shows(floor)) continue;
        if (floor + 1 < count)
            blendWith(image, colours, scene, GridLines::Hidden, {floor, floor + 1},
                      [hole](QRgb own, QRgb above) {
                          return own == hole || above == hole ? own : roofed(own);
                      });
        if (floor > 0) rimHoles(image, pixelsOf(image, scene, floor), hole);
        for (int depth = 1; depth <= std::min(floor, deepestShown); ++depth)
            blendWith(
                image, colours, scene, lines, {floor, floor - depth},
                [hole, weight = 88U - 16U * static_cast<unsigned>(depth)](QRgb own, QRgb below) {
                    return own != hole || below == hole ? own : mix(hole, below, weight);
                });
    }
}

void coverOtherFloors(QPainter& painter, const Scene& scene, QRgb background) {
    const Grid& grid = scene.level.grid;
    const CellRect own = grid.floorBounds(*scene.viewport.floor);
    const double margin = 3 * scene.viewport.scale;
    const QRectF box =
        scene.boxOf(*scene.viewport.floor).adjusted(-margin, -margin, margin, margin);
    const QRectF screen = scene.viewport.screen();
    const auto cover = [&](QPointF from, QPointF to) {
        if (from.x() < to.x() && from.y() < to.y())
            painter.fillRect(QRectF(from, to) & screen, background);
    };
    if (own.left > 0) cover({}, {box.left(), screen.bottom()});
    if (own.top > 0) cover({}, {screen.right(), box.top()});
    if (own.right < grid.width) cover({box.right(), 0}, screen.bottomRight());
    if (own.bottom < grid.height) cover({0, box.bottom()}, screen.bottomRight());
}

QString floorLabel(const Level& level, int floor) {
    const QString name = QString::fromStdString(level.floors.at(floor).name).simplified();
    return QString::number(floor) + " · " + name;
}

void paintFloorNames(QPainter& painter, const Scene& scene, QRgb background) {
    painter.setPen(qGray(background) < 128 ? QColor(225, 228, 235) : QColor(25, 28, 34));
    for (int floor = 0; floor < std::ssize(scene.level.floors); ++floor) {
        if (!scene.shows(floor)) continue;
        const QRectF box = scene.boxOf(floor);
        painter.drawText(box.topLeft() - QPointF(0, 7),
                         painter.fontMetrics().elidedText(floorLabel(scene.level, floor),
                                                          Qt::ElideRight, qRound(box.width())));
    }
}

} // namespace waysmith::editor
