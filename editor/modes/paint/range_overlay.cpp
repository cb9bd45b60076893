#include "modes/paint/range_overlay.hpp"

#include "canvas/shape_outline.hpp"
#include "inspect/plain_label.hpp"
#include "overlays/ink.hpp"

#include <QtMath>

namespace waysmith::editor {
namespace {

constexpr std::size_t mostTurnBadges = 300;

/// With a margin, so that the edge of the view gets no outline.
Shape nearTheView(const Shape& shape, const Scene& scene) {
    return overlapOf(shape, blockShape(scene.viewport.cellsInView(scene.level.grid).grown(1)));
}

void strokeRound(QPainter& painter, const Scene& scene, const Shape& shape, const QPen& pen) {
    const Shape part = nearTheView(shape, scene);
    if (cellCountOf(part) <= mostCellsOutlined) {
        ink::strokeCased(painter, scene.transform().map(outlineOf(scene.level.grid, part)), pen);
        return;
    }
    // Cells are now a few pixels at most, so the rim of the shape will do for a line.
    Shape inner = part;
    for (const Cell way : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        Shape moved = part;
        for (Span& span : moved)
            span = {span.y + way.y, span.left + way.x, span.right + way.x};
        inner = overlapOf(inner, moved);
    }
    for (const Span span : without(part, inner)) {
        const QRectF rim(scene.centreOf({span.left, span.y}),
                         scene.centreOf({span.right - 1, span.y}));
        painter.fillRect(rim.normalized().adjusted(-1.5, -1.5, 1.5, 1.5), pen.color());
    }
}

void paintTurns(QPainter& painter, const Scene& scene, const Turns& turns,
                const MovementRange& range) {
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(11);
    painter.setFont(font);
    const double aside = std::max(scene.viewport.scale * 0.36, 11.0);
    std::size_t drawn = 0;
    for (std::size_t turn = 0; turn < turns.ends.size() && drawn < mostTurnBadges; ++turn) {
        if (!scene.showsCell(turns.ends[turn])) continue;
        ++drawn;
        // The middle of the cell may be taken by its points, or by G.
        const bool isTaken = range.at(turns.ends[turn]) != nullptr || turn + 1 == turns.ends.size();
        const QString number = QString::number(turn + 1);
        QRectF plate(0, 0, std::max(painter.fontMetrics().horizontalAdvance(number) + 6, 15), 15);
        plate.moveCenter(scene.centreOf(turns.ends[turn]) +
                         (isTaken ? QPointF(aside, aside) : QPointF()));
        painter.setPen(QPen(ink::casing, 1.5));
        painter.setBrush(ink::text);
        painter.drawRoundedRect(plate, 3, 3);
        painter.drawText(plate, Qt::AlignCenter, number);
    }
    if (turns.tooDear) ink::drawCross(painter, scene.centreOf(turns.tooDear->cell), ink::alarm);
}

} // namespace

QString pointsText(double points) {
    return costText(std::floor(std::max(points, 0.0) * 10 + 1e-6) / 10, 1);
}

const QImage& RangeOverlay::pictureOf(const QString& number, const QFont& font,
                                      double pixelRatio) const {
    constexpr qsizetype mostKept = 4000;
    const std::pair size(font.pixelSize(), pixelRatio);
    if (std::exchange(numberSize_, size) != size || numbers_.size() > mostKept) numbers_.clear();
    QImage& picture = numbers_[number];
    if (!picture.isNull()) return picture;
    QPainterPath glyphs;
    glyphs.addText(QPointF(), font, number);
    const QRectF box = glyphs.boundingRect().adjusted(-2.5, -2.5, 2.5, 2.5);
    picture = QImage(qCeil(box.width() * pixelRatio), qCeil(box.height() * pixelRatio),
                     QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(-box.topLeft());
    painter.strokePath(glyphs, QPen(ink::casing, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(glyphs, ink::inRange.darker(150));
    return picture;
}

void RangeOverlay::paintPoints(QPainter& painter, const Scene& scene,
                               const RangeSession::Answer& answer) const {
    const MovementRange& range = answer.range;
    const double scale = scene.viewport.scale;
    if (scale < smallestNumbered) return;
    const bool areLong = range.points >= 10;
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(static_cast<int>(std::clamp(scale * (areLong ? 0.33 : 0.4), 8.0, 18.0)));
    // The path would strike its numbers through.
    const auto beyond =
        std::ranges::find_if(answer.path, [&](Cell cell) { return range.at(cell) == nullptr; });
    const QPointF plate(scale * 0.34, font.pixelSize() * 0.55);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink::casing);
    for (const Cell cell : std::span(answer.path.begin(), beyond)) {
        if (cell != range.start && scene.showsCell(cell))
            painter.drawRoundedRect(
                QRectF(scene.centreOf(cell) - plate, scene.centreOf(cell) + plate), 4, 4);
    }
    for (const Span span : nearTheView(range.shape, scene)) {
        for (const ReachedCell& reached : range.within(span)) {
            const double left = range.points - reached.cost;
            const bool hasRoom = left < (scale < 26 ? 10 : 100);
            const QImage& picture = pictureOf(pointsText(hasRoom ? left : std::floor(left + 1e-7)),
                                              font, painter.device()->devicePixelRatioF());
            const QSizeF half = picture.deviceIndependentSize() / 2;
            painter.drawImage(
                (scene.centreOf(reached.cell) - QPointF(half.width(), half.height())).toPoint(),
                picture);
        }
    }
}

void RangeOverlay::paint(QPainter& painter, const Scene& scene) const {
    const RangeSession::Answer* answer = session_.answer();
    if (answer == nullptr) return;
    const double width = std::clamp(scene.viewport.scale / 8, 2.0, 4.0);
    strokeRound(painter, scene, answer->range.underBody, QPen(ink::inRange, 1.5, Qt::DashLine));
    strokeRound(painter, scene, answer->range.shape,
                QPen(ink::inRange, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    paintPoints(painter, scene, *answer);
    if (answer->turns) paintTurns(painter, scene, *answer->turns, answer->range);
}

Legend RangeOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    const RangeSession::Answer* answer = session_.answer();
    if (answer == nullptr) return {};
    const auto whereShows = [](const Shape& shape) {
        return [&shape](const Scene& scene) {
            return !overlapOf(shape, blockShape(scene.viewport.cellsInView(scene.level.grid)))
                        .empty();
        };
    };
    Legend legend{{tr("range, with points left"), ink::inRange, Symbol::Frame,
                   whereShows(answer->range.shape)},
                  {tr("dashed: its body's reach"), ink::inRange, Symbol::Line,
                   whereShows(answer->range.underBody)}};
    if (!answer->turns) return legend;
    legend.push_back(
        {tr("end of a turn"), ink::text, Symbol::Patch, whereAnyShows(answer->turns->ends)});
    if (const auto& step = answer->turns->tooDear)
        legend.push_back(
            {tr("dearer than a turn"), ink::alarm, Symbol::Cross, whereAnyShows({step->cell})});
    return legend;
}

} // namespace waysmith::editor
