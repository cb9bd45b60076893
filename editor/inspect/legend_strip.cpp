#include "inspect/legend_strip.hpp"

#include <QPainter>

namespace waysmith::editor {
namespace {

constexpr int sideMargin = 10;
constexpr int topMargin = 3;
constexpr int symbolWidth = 19;
constexpr int entryGap = 9;
constexpr int mostRows = 3;

void drawSymbol(QPainter& painter, const LegendEntry& entry, QPointF middle) {
    const QRectF box(middle - QPointF(6, 6), QSizeF(12, 12));
    const QPointF left = middle - QPointF(6, 0);
    const QPointF right = middle + QPointF(6, 0);
    painter.setPen(QColor(128, 128, 128, 160));
    painter.setBrush(entry.colour);
    switch (entry.symbol) {
    case LegendEntry::Symbol::Patch: painter.drawRoundedRect(box, 2, 2); break;
    case LegendEntry::Symbol::Dot: painter.drawEllipse(box); break;
    case LegendEntry::Symbol::Diamond:
        painter.drawPolygon(
            QPolygonF({left, {middle.x(), box.top()}, right, {middle.x(), box.bottom()}}));
        break;
    case LegendEntry::Symbol::Frame:
        painter.setPen(QPen(entry.colour, 2.5));
        painter.setBrush(Qt::white);
        painter.drawRect(box.adjusted(1, 1, -1, -1));
        break;
    case LegendEntry::Symbol::Line:
        painter.setPen(QPen(QColor(255, 255, 255, 200), 5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(left, right);
        painter.setPen(QPen(entry.colour, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(left, right);
        break;
    case LegendEntry::Symbol::Cross:
        painter.setPen(QPen(entry.colour, 2.5));
        painter.drawLines(
            {QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())});
        break;
    case LegendEntry::Symbol::Arrow:
        painter.setPen(QPen(entry.colour, 1.5));
        painter.drawLine(left, right);
        painter.drawPolyline(QPolygonF({right + QPointF(-4, -3), right, right + QPointF(-4, 3)}));
        break;
    }
}

} // namespace

LegendStrip::LegendStrip(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Legend"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void LegendStrip::setLegend(Legend legend) {
    if (legend == legend_) return;
    legend_ = std::move(legend);
    updateGeometry();
    update();
}

QSize LegendStrip::sizeHint() const {
    const std::vector<QRect> rects = places();
    return {0, (rects.empty() ? topMargin + rowHeight() : rects.back().bottom() + 1) + topMargin};
}

std::vector<QRect> LegendStrip::places() const {
    constexpr int widestLabel = 170;
    const int roomForMore = fontMetrics().horizontalAdvance(tr("%1 more").arg(999));
    std::vector<QRect> rects;
    QPoint next(sideMargin, topMargin);
    for (const LegendEntry& entry : legend_) {
        const int wide =
            symbolWidth + std::min(fontMetrics().horizontalAdvance(entry.label) + 2, widestLabel);
        const bool onLastRow = next.y() >= topMargin + (mostRows - 1) * rowHeight();
        const bool needsMore = onLastRow && &entry != &legend_.back();
        if (next.x() + wide > width() - sideMargin - (needsMore ? roomForMore + entryGap : 0)) {
            if (onLastRow) break;
            next = {sideMargin, next.y() + rowHeight()};
        }
        rects.emplace_back(next, QSize(wide, rowHeight()));
        next.rx() += wide + entryGap;
    }
    return rects;
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/) {
    constexpr int flags = Qt::AlignVCenter | static_cast<int>(Qt::TextSingleLine);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRect> rects = places();
    for (std::size_t index = 0; index < rects.size(); ++index) {
        const QRect place = rects[index];
        drawSymbol(painter, legend_[index], QPointF(place.left() + 7.5, place.center().y() + 0.5));
        const QRect words = place.adjusted(symbolWidth, 0, 0, 0);
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(
            words, flags,
            fontMetrics().elidedText(legend_[index].label, Qt::ElideRight, words.width()));
    }
    if (rects.empty() || rects.size() == legend_.size()) return;
    painter.drawText(
        QRect(rects.back().topRight() + QPoint(entryGap, 0), QSize(width(), rowHeight())), flags,
        tr("%1 more").arg(legend_.size() - rects.size()));
}

void LegendStrip::resizeEvent(QResizeEvent* /*event*/) {
    updateGeometry();
}

} // namespace waysmith::editor
