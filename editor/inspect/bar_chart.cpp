#include "inspect/bar_chart.hpp"

#include "inspect/plot_colours.hpp"

#include <QPainter>

#include <numeric>

namespace waysmith::editor {
namespace {

constexpr std::array partColours{plot::first, plot::second, plot::third};

double lengthOf(const BarChart::Bar& bar) {
    return std::accumulate(bar.parts.begin(), bar.parts.end(), 0.0);
}

} // namespace

BarChart::BarChart(const QString& name) {
    setAccessibleName(name);
    setFixedHeight(0);
}

void BarChart::setBars(std::vector<Bar> bars, double longest) {
    bars_ = std::move(bars);
    double all = 0;
    QStringList spoken;
    for (const Bar& bar : bars_) {
        all = std::max(all, lengthOf(bar));
        spoken << bar.label + ": " + bar.value;
    }
    longest_ = longest > 0 ? std::min(longest, all) : all;
    setAccessibleDescription(spoken.join("; "));
    setFixedHeight(
        rowHeight() *
        static_cast<int>(bars_.size() + (partNames_.size() > 1 && !bars_.empty() ? 1 : 0)));
    update();
}

void BarChart::setPartNames(const QStringList& names) {
    partNames_ = names;
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QFontMetrics metrics = fontMetrics();
    int labelWidth = 0;
    int valueWidth = 0;
    for (const Bar& bar : bars_) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(bar.label));
        valueWidth = std::max(valueWidth, metrics.horizontalAdvance(bar.value));
    }
    labelWidth = std::min(labelWidth, width() * 11 / 20);
    const double left = labelWidth + 6;
    const double room = width() - left - valueWidth - 6;
    QRectF row(0, 0, width(), rowHeight());
    for (const Bar& bar : bars_) {
        painter.drawText(row, Qt::AlignVCenter,
                         metrics.elidedText(bar.label, Qt::ElideRight, labelWidth + 1));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, bar.value);
        const double scale = longest_ > 0 ? room / std::max(longest_, lengthOf(bar)) : 0;
        double x = left;
        for (std::size_t part = 0; part < bar.parts.size(); ++part) {
            const double length = bar.parts[part] > 0 ? std::max(bar.parts[part] * scale, 1.0) : 0;
            painter.fillRect(QRectF(x, row.top() + 3, length, row.height() - 6),
                             partColours.at(part));
            x += length;
        }
        if (lengthOf(bar) > longest_) {
            for (const double gap : {8, 14})
                painter.fillRect(QRectF(left + room - gap, row.top(), 3, row.height()),
                                 palette().window());
        }
        row.translate(0, row.height());
    }
    for (qsizetype part = 0; partNames_.size() > 1 && part < partNames_.size(); ++part) {
        painter.fillRect(QRectF(row.left(), row.center().y() - 4, 9, 9), partColours.at(part));
        painter.drawText(row.adjusted(13, 0, 0, 0), Qt::AlignVCenter, partNames_[part]);
        row.setLeft(row.left() + 24 + metrics.horizontalAdvance(partNames_[part]));
    }
}

} // namespace waysmith::editor
