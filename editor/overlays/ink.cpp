#include "overlays/ink.hpp"

#include "canvas/shape_outline.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/hex.hpp>

#include <cmath>

namespace waysmith::editor::ink {
namespace {

constexpr double overhang = 8;

bool mayBeInView(const QLineF& line, const QRectF& view) {
    return std::max(line.x1(), line.x2()) >= view.left() &&
           std::min(line.x1(), line.x2()) <= view.right() &&
           std::max(line.y1(), line.y2()) >= view.top() &&
           std::min(line.y1(), line.y2()) <= view.bottom();
}

/// Whether `next` carries the line straight on, to within a small part of a pixel.
bool continues(const QLineF& line, QPointF next) {
    const QPointF step = next - line.p2();
    return line.dx() * step.x() + line.dy() * step.y() > 0 &&
           std::abs(line.dx() * step.y() - line.dy() * step.x()) < 1e-3;
}

template <class Item, class ToScreen>
QList<QLineF> visibleSegments(const Scene& scene, std::span<const Item> items,
                              const ToScreen& toScreen) {
    const double shortest = scene.viewport.scale >= 3 ? 2 : 6;
    const QRectF view = scene.viewport.screen().adjusted(-overhang, -overhang, overhang, overhang);
    QList<QLineF> segments;
    if (items.empty()) return segments;
    QPointF from = toScreen(items.front());
    for (const Item& item : items) {
        const QPointF to = toScreen(item);
        if ((to - from).manhattanLength() < shortest && &item != &items.back()) continue;
        const QLineF segment(std::exchange(from, to), to);
        if (segment.isNull() || !mayBeInView(segment, view)) continue;
        if (!segments.isEmpty() && segments.back().p2() == segment.p1() &&
            continues(segments.back(), to)) {
            segments.back().setP2(to);
        } else {
            segments << segment;
        }
    }
    return segments;
}

void drawCased(QPainter& painter, const Scene& scene, const QList<QLineF>& segments,
               const QColor& colour) {
    const double width = std::clamp(scene.viewport.scale / 4, 2.5, 4.0);
    // Qt draws square caps several times faster, and on short or faint segments they look the same.
    const Qt::PenCapStyle cap =
        scene.viewport.scale < 12 || painter.opacity() < 1 ? Qt::SquareCap : Qt::RoundCap;
    painter.setPen(QPen(casing, width + 2.5, Qt::SolidLine, cap));
    painter.drawLines(segments);
    painter.setPen(QPen(colour, width, Qt::SolidLine, cap));
    painter.drawLines(segments);
}

template <class Item, class ToMap>
void drawThrough(QPainter& painter, const Scene& scene, std::span<const Item> items,
                 const ToMap& toMap, const QColor& colour) {
    const Grid& grid = scene.level.grid;
    QList<QLineF> shown;
    QList<QLineF> faint;
    for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
        const int floor = grid.floorAt(toMap(items[first]));
        end = grid.hasFloors() ? first : items.size();
        while (end < items.size() && grid.floorAt(toMap(items[end])) == floor)
            ++end;
        // The steps onto the floor and off it show on it too.
        const std::size_t from = std::max<std::size_t>(first, 1) - 1;
        const int onto = scene.viewport.floor.value_or(floor);
        (onto == floor ? shown : faint) << visibleSegments(
            scene, items.subspan(from, std::min(end + 1, items.size()) - from),
            [&](const Item& item) {
                return scene.viewport.toScreen(grid.pointOnFloor(toMap(item), onto));
            });
    }
    if (!faint.isEmpty()) {
        painter.setPen(QPen(withAlpha(colour, 255 * 1.5 * elsewhere), 2, Qt::DotLine));
        painter.drawLines(faint);
    }
    drawCased(painter, scene, shown, colour);
}

} // namespace

void drawPath(QPainter& painter, const Scene& scene, std::span<const Cell> cells,
              const QColor& colour) {
    drawThrough(
        painter, scene, cells, [&](Cell cell) { return scene.level.grid.centre(cell); }, colour);
}

void drawPath(QPainter& painter, const Scene& scene, std::span<const Waypoint> points,
              const QColor& colour) {
    drawThrough(
        painter, scene, points, [](const Waypoint& point) { return point.at; }, colour);
}

void drawPath(QPainter& painter, const Scene& scene, const Path& found, const QColor& colour) {
    if (found.points.empty()) {
        drawPath(painter, scene, found.cells, colour);
    } else {
        drawPath(painter, scene, found.points, colour);
    }
}

std::function<bool(const Scene&)> wherePathShows(std::span<const Cell> cells) {
    return [cells = std::vector(cells.begin(), cells.end())](const Scene& scene) {
        const auto floor = scene.viewport.floor;
        return std::ranges::any_of(cells, [&](Cell cell) {
            return scene.showsCell(floor ? scene.level.grid.onFloor(cell, *floor) : cell);
        });
    };
}

void addLine(QList<QLineF>& lines, const Scene& scene, Point from, Point to) {
    const Grid& grid = scene.level.grid;
    const auto addOn = [&](int floor) {
        lines << QLineF(scene.viewport.toScreen(grid.pointOnFloor(from, floor)),
                        scene.viewport.toScreen(grid.pointOnFloor(to, floor)));
    };
    addOn(grid.floorAt(from));
    if (grid.floorAt(to) != grid.floorAt(from)) addOn(grid.floorAt(to));
}

void frameCell(QPainter& painter, const Scene& scene, Cell cell, const QColor& colour) {
    constexpr double smallestOutlined = 10;
    QPainterPath frame;
    if (scene.viewport.scale >= smallestOutlined) {
        frame = scene.transform().map(outlineOf(scene.level.grid, {{cell.y, cell.x, cell.x + 1}}));
    } else {
        frame.addEllipse(scene.centreOf(cell), smallestOutlined / 2, smallestOutlined / 2);
    }
    painter.strokePath(frame, QPen(casing, 5));
    painter.strokePath(frame, QPen(colour, 3));
}

QColor ramp(double share) {
    constexpr std::array<QRgb, 4> stops{0x1a1490, 0x8a14a8, 0xdc5064, 0xf0a800};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t lower = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return QColor::fromRgb(mix(stops.at(lower), stops.at(lower + 1),
                               static_cast<unsigned>((place - static_cast<double>(lower)) * 256)));
}

QLineF edgeLine(const Scene& scene, Cell a, Cell b) {
    const auto [one, other] = edgeBetween(scene.level.grid, a, b);
    return {scene.viewport.toScreen(one), scene.viewport.toScreen(other)};
}

QPolygonF onScreen(const Scene& scene, std::span<const Point> points) {
    QPolygonF polygon;
    polygon.reserve(std::ssize(points));
    for (const Point point : points)
        polygon << scene.viewport.toScreen(point);
    return polygon;
}

QPainterPath rangeOutline(const Scene& scene, Point middle, double range) {
    QPainterPath outline;
    if (!scene.level.grid.isHex()) {
        const double radius = range * scene.viewport.scale;
        outline.addEllipse(scene.viewport.toScreen(middle), radius, radius);
        return outline;
    }
    std::vector<Point> corners;
    for (int angle = isFlatTop(scene.level.grid.layout) ? 30 : 0; corners.size() <= 6; angle += 60)
        corners.push_back(middle + headingOf(angle) * range);
    outline.addPolygon(onScreen(scene, corners));
    return outline;
}

void strokeCased(QPainter& painter, const QPainterPath& line, const QPen& pen) {
    painter.strokePath(
        line, QPen(QColor(255, 255, 255, 200), pen.widthF() + 2, Qt::SolidLine, pen.capStyle()));
    painter.strokePath(line, pen);
}

void drawCross(QPainter& painter, QPointF middle, const QColor& colour) {
    QPainterPath arms;
    for (const QPointF arm : {QPointF(5, 5), QPointF(5, -5)}) {
        arms.moveTo(middle - arm);
        arms.lineTo(middle + arm);
    }
    strokeCased(painter, arms, QPen(colour, 2.5));
}

void addArrow(QList<QLineF>& lines, const QLineF& shaft, double barb) {
    if (shaft.isNull()) return;
    const QPointF back = (shaft.p1() - shaft.p2()) * (barb / shaft.length());
    const QPointF aside(back.y() * 0.6, -back.x() * 0.6);
    lines << shaft << QLineF(shaft.p2(), shaft.p2() + back + aside)
          << QLineF(shaft.p2(), shaft.p2() + back - aside);
}

void drawTag(QPainter& painter, const Scene& scene, QPointF foot, const QString& words) {
    constexpr int widest = 180;
    const QFontMetrics metrics = painter.fontMetrics();
    QString printable = words.simplified();
    // No font shows these, and XML cannot hold them.
    printable.removeIf([](QChar character) {
        return character.category() == QChar::Other_Control || character.isNonCharacter();
    });
    const QString shown = metrics.elidedText(printable, Qt::ElideRight, widest);
    QRectF plate(0, 0, metrics.horizontalAdvance(shown) + 10, metrics.height() + 2);
    plate.moveCenter(foot - QPointF(0, plate.height() / 2));
    plate.moveLeft(
        std::max(0.0, std::min(plate.left(), scene.viewport.size.width() - plate.width())));
    plate.moveTop(std::max(0.0, plate.top()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 225));
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(text);
    painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, shown);
}

} // namespace waysmith::editor::ink
