#include "inspect/plain_label.hpp"

#include "inspect/actions.hpp"

#include <waysmith/grid/names.hpp>

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace waysmith::editor {

PlainLabel::PlainLabel(QWidget* parent) : QLabel(parent) {
    setTextFormat(Qt::PlainText);
}

QSize PlainLabel::minimumSizeHint() const {
    return {0, fontMetrics().height()};
}

QSize PlainLabel::sizeHint() const {
    constexpr int widest = 560;
    const int margins = contentsMargins().left() + contentsMargins().right();
    return {std::min(fontMetrics().horizontalAdvance(text()) + 2, widest) + margins,
            fontMetrics().height()};
}

bool PlainLabel::event(QEvent* event) {
    const auto* help =
        event->type() == QEvent::ToolTip ? dynamic_cast<QHelpEvent*>(event) : nullptr;
    if (help == nullptr || fontMetrics().horizontalAdvance(text()) <= contentsRect().width())
        return QLabel::event(event);
    QToolTip::showText(help->globalPos(), plainToolTip(text()), this);
    return true;
}

void PlainLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

QLabel* hintLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString costText(double cost, int decimals) {
    const double unit = std::pow(10, decimals);
    return QLocale().toString(std::round(cost * unit) / unit, 'f', QLocale::FloatingPointShortest);
}

QString countText(std::size_t count) {
    return QLocale().toString(static_cast<qulonglong>(count));
}

QString bytesText(std::size_t bytes) {
    return QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
}

QString cellText(Cell cell, const Grid& grid) {
    return QString::fromStdString(nameOf(cell, grid));
}

QString sizeText(const Grid& grid) {
    const QString size =
        (grid.isHex() ? PlainLabel::tr("%1 × %2 hexes") : PlainLabel::tr("%1 × %2 squares"))
            .arg(grid.oneFloor().width)
            .arg(grid.oneFloor().height);
    return grid.hasFloors() ? PlainLabel::tr("%1 · %2 floors").arg(size).arg(grid.floors.count)
                            : size;
}

QLabel* wrappedLabel(const QString& name) {
    QLabel* label = hintLabel({});
    label->setAccessibleName(name);
    label->setForegroundRole(QPalette::WindowText);
    label->setMinimumWidth(1);
    return label;
}

QLabel* headingLabel(const QString& text) {
    auto* label = new PlainLabel;
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setText(text);
    return label;
}

} // namespace waysmith::editor
