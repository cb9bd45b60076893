#include "overlays/ink.hpp"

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

QList<QLineF> visibleSegments(const Scene& scene, std::span<const Cell> cells) {
    constexpr double shortest = 6;
    const QRectF view = scene.viewport.screen().adjusted(-overhang, -overhang, overhang, overhang);
    const auto stride = static_cast<std::size_t>(std::ceil(shortest / scene.viewport.scale));
    QList<QLineF> segments;
    QPointF from = scene.centreOf(cells.front());
    for (std::size_t index = 0; index + 1 < cells.size(); index += stride) {
        const QPointF to = scene.centreOf(cells[std::min(index + stride, cells.size() - 1)]);
        const QLineF segment(std::exchange(from, to), to);
        if (!mayBeInView(segment, view)) continue;
        if (!segments.isEmpty() && segments.back().p2() == segment.p1() &&
            continues(segments.back(), to)) {
            segments.back().setP2(to);
        } else {
            segments << segment;
        }
    }
    return segments;
}

} // namespace

void drawPath(QPainter& painter, const Scene& scene, std::span<const Cell> cells,
              const QColor& colour) {
    if (cells.size() < 2) return;
    const QList<QLineF> segments = visibleSegments(scene, cells);
    const double width = std::clamp(scene.viewport.scale / 4, 2.5, 4.0);
    // Qt draws square caps several times faster, and on short segments they look the same.
    const Qt::PenCapStyle cap = scene.viewport.scale < 12 ? Qt::SquareCap : Qt::RoundCap;
    painter.setPen(QPen(casing, width + 2.5, Qt::SolidLine, cap));
    painter.drawLines(segments);
    painter.setPen(QPen(colour, width, Qt::SolidLine, cap));
    painter.drawLines(segments);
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
    const QString shown = metrics.elidedText(words.simplified(), Qt::ElideRight, widest);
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
