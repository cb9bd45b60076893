#include "inspect/timeline.hpp"

#include "inspect/plain_label.hpp"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <map>

namespace waysmith::editor {

Timeline::Timeline(QWidget* parent) : QAbstractSlider(parent) {
    setAccessibleName(tr("Timeline"));
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
    setRange(0, 0);
    connect(this, &QAbstractSlider::actionTriggered, this,
            [this] { emit scrubbed(sliderPosition()); });
}

QSize Timeline::sizeHint() const {
    return {0, fontMetrics().height() + 48};
}

QRect Timeline::plotArea() const {
    return rect().adjusted(10, fontMetrics().height() + 4, -10, -3);
}

int Timeline::xOf(int step) const {
    const QRect area = plotArea();
    return area.left() +
           static_cast<int>(std::lround((area.width() - 1.0) * step / std::max(maximum(), 1)));
}

void Timeline::setSeries(std::vector<Series> series) {
    series_ = std::move(series);
    setRange(0, series_.empty() ? 0 : std::ranges::max(series_, {}, &Series::lastStep).lastStep);
    setPageStep(std::max(maximum() / 20, 1));
    sample();
}

void Timeline::setMarks(std::vector<int> steps, const QColor& colour) {
    marks_ = std::move(steps);
    markColour_ = colour;
    update();
}

void Timeline::setFlags(std::vector<Flag> flags) {
    flags_ = std::move(flags);
    update();
}

void Timeline::setPositionText(const QString& text) {
    positionText_ = text;
    update();
}

void Timeline::sample() {
    const QRectF area = QRectF(plotArea()).adjusted(0, 3, 0, -3);
    std::map<int, std::pair<double, double>> scales;
    curves_.clear();
    for (const Series& series : series_) {
        auto& [lowest, highest] =
            scales.try_emplace(series.scale, HUGE_VAL, -HUGE_VAL).first->second;
        QPolygonF& curve = curves_.emplace_back();
        const qint64 samples = std::clamp(series.lastStep, 1, std::max(width() / 2, 1));
        for (qint64 index = 0; index <= samples; ++index) {
            const auto step = static_cast<int>(series.lastStep * index / samples);
            curve << QPointF(xOf(step), series.valueAt(step));
            lowest = std::min(lowest, curve.back().y());
            highest = std::max(highest, curve.back().y());
        }
    }
    for (std::size_t index = 0; index < series_.size(); ++index) {
        const auto [lowest, highest] = scales[series_[index].scale];
        const bool isFlat = highest - lowest < 1e-5 * (1 + highest);
        const double flatLevel = highest == 0 ? 0 : 0.5;
        for (QPointF& point : curves_[index])
            point.setY(area.bottom() -
                       area.height() *
                           (isFlat ? flatLevel : (point.y() - lowest) / (highest - lowest)));
    }
    update();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect area = plotArea();
    const int x = xOf(value());
    QColor passed = palette().color(QPalette::Highlight);
    passed.setAlpha(45);
    painter.fillRect(area, palette().base());
    painter.fillRect(QRect(area.topLeft(), QPoint(x, area.bottom())), passed);
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.drawRect(area.adjusted(-1, -1, 0, 0));
    for (const int step : marks_)
        painter.fillRect(xOf(step) - 1, area.bottom() - 9, 3, 10, markColour_);

    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < series_.size(); ++index) {
        painter.setPen(QPen(series_[index].colour, 1, series_[index].style));
        painter.drawPolyline(curves_[index]);
    }
    paintFlags(painter);
    paintKey(painter);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().windowText());
    painter.drawRect(x - 1, area.top(), 2, area.height());
    painter.drawPolygon(
        QPolygon({{x - 6, area.top() - 1}, {x + 6, area.top() - 1}, {x, area.top() + 7}}));
}

void Timeline::paintFlags(QPainter& painter) const {
    const QRect area = plotArea();
    for (const Flag& flag : flags_)
        painter.fillRect(xOf(flag.step) - 1, area.top(), 2, area.height(), flag.colour);
    QRegion taken;
    for (const Flag& flag : flags_) {
        const QString words = fontMetrics().elidedText(flag.words, Qt::ElideRight, 140);
        QRect plate(xOf(flag.step), area.top() + 2, fontMetrics().horizontalAdvance(words) + 14,
                    fontMetrics().height() + 1);
        if (plate.right() > area.right()) plate.moveRight(xOf(flag.step) - 1);
        if (taken.intersects(plate)) plate.moveBottom(area.bottom() - 2);
        if (taken.intersects(plate)) continue;
        taken += plate;
        painter.setPen(QPen(flag.colour, 1.5));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(plate, 3, 3);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(plate, Qt::AlignCenter, words);
    }
}

void Timeline::paintKey(QPainter& painter) const {
    QRect row(plotArea().left(), 0, plotArea().width(), fontMetrics().height() + 2);
    const QString count = !positionText_.isEmpty()
                              ? positionText_
                              : tr("step %1 of %2").arg(countText(value()), countText(maximum()));
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, count);
    row.setRight(row.right() - fontMetrics().horizontalAdvance(count) - 8);
    for (const Series& series : series_) {
        const QString words = tr("%1: %2").arg(
            series.name, costText(series.valueAt(std::min(value(), series.lastStep)), 1));
        const int wide = 20 + fontMetrics().horizontalAdvance(words);
        if (wide > row.width()) break;
        painter.setPen(QPen(series.colour, 2, series.style));
        painter.drawLine(row.left(), row.center().y() + 1, row.left() + 14, row.center().y() + 1);
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(row.adjusted(20, 0, 0, 0), Qt::AlignVCenter, words);
        row.setLeft(row.left() + wide + 14);
    }
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    sample();
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    const double share = std::clamp(
        (event->position().x() - plotArea().left()) / (plotArea().width() - 1), 0.0, 1.0);
    emit scrubbed(static_cast<int>(std::lround(share * maximum())));
}

} // namespace waysmith::editor
