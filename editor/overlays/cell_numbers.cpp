#include "overlays/cell_numbers.hpp"

#include "overlays/ink.hpp"

#include <QLocale>

#include <set>

namespace waysmith::editor {
namespace {

/// At most five characters, so that it fits a cell.
QString shortNumber(double value) {
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    if (value >= 99'999.5) return locale.toString(value / 1000, 'f', 0) + 'k';
    return locale.toString(value, 'f', value < 999.95 ? 1 : 0);
}

} // namespace

void CellNumbers::paint(QPainter& painter, const Scene& scene, std::span<const SeenCell> cells,
                        Lines lines) {
    constexpr qsizetype mostLaidOut = 8000;
    const int size = std::min(static_cast<int>(scene.viewport.scale / 5.2), 18);
    if (size != std::exchange(laidOutSize_, size) || laidOut_.size() > mostLaidOut)
        laidOut_.clear();
    std::set<std::pair<int, int>> taken;
    std::vector<SeenCell> written;
    std::ranges::copy_if(cells, std::back_inserter(written), [&](const SeenCell& seen) {
        return taken.emplace(seen.cell.x, seen.cell.y).second;
    });
    QFont font = painter.font();
    font.setPixelSize(size);
    painter.setPen(ink::text);

    const auto paintLine = [&](const QString& pattern, double line, const auto& valueOf) {
        painter.setFont(font);
        for (const SeenCell& seen : written) {
            const QString words = pattern.arg(shortNumber(valueOf(seen.visit)));
            QStaticText& text = laidOut_[words];
            if (text.text().isEmpty()) {
                text.setTextFormat(Qt::PlainText);
                text.setText(words);
                text.prepare({}, font);
            }
            const QPointF middle = scene.centreOf(seen.cell) + QPointF(0, line * size * 1.2);
            const QPointF half(text.size().width() / 2, text.size().height() / 2);
            painter.drawStaticText((middle - half).toPoint(), text);
        }
    };
    if (lines == Lines::GHAndF) {
        paintLine(tr("g %1"), -1, [](const Visit& visit) { return visit.g; });
        paintLine(tr("h %1"), 1, [](const Visit& visit) { return visit.h; });
    }
    font.setBold(true);
    paintLine(lines == Lines::GHAndF ? tr("f %1") : QStringLiteral("%1"), 0,
              [](const Visit& visit) { return visit.g + visit.h; });
}

} // namespace waysmith::editor
