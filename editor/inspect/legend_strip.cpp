#include "inspect/legend_strip.hpp"

#include <QEvent>
#include <QPainter>

#include <span>

namespace waysmith::editor {
namespace {

constexpr int sideMargin = 10;
constexpr int topMargin = 3;
constexpr int symbolWidth = 19;
constexpr int entryGap = 9;
constexpr int widestLabel = 170;
constexpr int oneLine = Qt::AlignVCenter | static_cast<int>(Qt::TextSingleLine);
constexpr int mostRows = 2;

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
    case LegendEntry::Symbol::Hatch:
        painter.fillRect(box, Qt::white);
        painter.setBrush(QBrush(entry.colour, Qt::BDiagPattern));
        painter.drawRect(box);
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

void drawEntry(QPainter& painter, const LegendEntry& entry, const QRect& place,
               const QPalette& palette) {
    drawSymbol(painter, entry, QPointF(place.left() + 7.5, place.center().y() + 0.5));
    const QRect words = place.adjusted(symbolWidth, 0, 0, 0);
    painter.setPen(palette.color(QPalette::WindowText));
    painter.drawText(words, oneLine,
                     painter.fontMetrics().elidedText(entry.label, Qt::ElideRight, words.width()));
}

/// Entries one under another, in a window like a tooltip's.
class LegendList final : public QWidget {
public:
    LegendList(Legend entries, int rowHeight, QWidget* owner)
        : QWidget(owner, Qt::ToolTip), entries_(std::move(entries)), rowHeight_(rowHeight) {
        setAccessibleName(LegendStrip::tr("Rest of the legend"));
        resize(symbolWidth + widestLabel + 2 * sideMargin,
               static_cast<int>(entries_.size()) * rowHeight + 2 * topMargin);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::Mid));
        painter.setBrush(palette().base());
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
        painter.setRenderHint(QPainter::Antialiasing);
        QRect place(sideMargin, topMargin, symbolWidth + widestLabel, rowHeight_);
        for (const LegendEntry& entry : entries_) {
            drawEntry(painter, entry, place, palette());
            place.translate(0, rowHeight_);
        }
    }

private:
    Legend entries_;
    int rowHeight_;
};

} // namespace

LegendStrip::LegendStrip(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Legend"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void LegendStrip::setLegend(Legend legend) {
    if (legend == legend_) return;
    legend_ = std::move(legend);
    QStringList labels;
    for (const LegendEntry& entry : legend_)
        labels << entry.label;
    setAccessibleDescription(labels.join(", "));
    if (rest_ != nullptr) showRest();
    update();
}

QSize LegendStrip::sizeHint() const {
    return {0, mostRows * rowHeight() + 2 * topMargin};
}

std::vector<QRect> LegendStrip::places() const {
    const int roomForMore = fontMetrics().horizontalAdvance(tr("%1 more…").arg(99));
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
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRect> rects = places();
    for (std::size_t index = 0; index < rects.size(); ++index)
        drawEntry(painter, legend_[index], rects[index], palette());
    if (rects.empty() || rects.size() == legend_.size()) return;
    painter.drawText(
        QRect(rects.back().topRight() + QPoint(entryGap, 0), QSize(width(), rowHeight())), oneLine,
        tr("%1 more…").arg(legend_.size() - rects.size()));
}

bool LegendStrip::event(QEvent* event) {
    if (event->type() == QEvent::Enter) showRest();
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) delete rest_;
    return QWidget::event(event);
}

void LegendStrip::showRest() {
    constexpr std::size_t mostListed = 28;
    delete rest_;
    const std::size_t first = places().size();
    if (first == legend_.size()) return;
    const auto left =
        std::span(legend_).subspan(first, std::min(legend_.size() - first, mostListed));
    rest_ = new LegendList({left.begin(), left.end()}, rowHeight(), this);
    rest_->move(mapToGlobal(QPoint(width() - rest_->width(), -rest_->height())));
    rest_->show();
}

} // namespace waysmith::editor
