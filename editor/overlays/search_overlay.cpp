#include "overlays/search_overlay.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"

#include <QLocale>

namespace waysmith::editor {
namespace {

constexpr double smallestArrowedCell = 14;

/// At most five characters, so that it fits a cell.
QString shortNumber(double value) {
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    if (value >= 99'999.5) return locale.toString(value / 1000, 'f', 0) + 'k';
    return locale.toString(value, 'f', value < 999.95 ? 1 : 0);
}

void paintCurrent(QPainter& painter, const Scene& scene, Cell cell) {
    constexpr double smallestOutlined = 12;
    QPainterPath frame;
    if (scene.viewport.scale >= smallestOutlined) {
        frame = scene.transform().map(outlineOf(scene.level.grid, {{cell.y, cell.x, cell.x + 1}}));
    } else {
        frame.addEllipse(scene.centreOf(cell), smallestOutlined / 2, smallestOutlined / 2);
    }
    painter.strokePath(frame, QPen(ink::casing, 5));
    painter.strokePath(frame, QPen(ink::current, 3));
}

} // namespace

void SearchOverlay::paint(QPainter& painter, const Scene& scene) const {
    const double scale = scene.viewport.scale;
    const bool numbered = scene.cellsHoldText;
    const auto cells = scale >= smallestArrowedCell ? reachedInView(scene) : std::vector<Reached>();
    const auto current = search_.current();
    if (!numbered) paintArrows(painter, scene, cells);
    if (current) {
        // Faint where it would run through the numbers.
        painter.setOpacity(numbered ? 0.3 : 1);
        ink::drawPath(painter, scene, search_.routeBackFrom(*current), ink::path);
        painter.setOpacity(1);
        paintCurrent(painter, scene, *current);
    }
    if (numbered) {
        paintArrows(painter, scene, cells);
        paintNumbers(painter, scene, cells);
    }
}

bool SearchOverlay::writesInCells(const Viewport& viewport) const {
    return viewport.scale >= ink::smallestNumberedCell;
}

Legend SearchOverlay::legend(const Level& /*level*/) const {
    using Symbol = LegendEntry::Symbol;
    return {{tr("open"), ink::open},
            {tr("closed"), ink::closed},
            {tr("current"), ink::current, Symbol::Frame},
            {tr("route to current"), ink::path, Symbol::Line},
            {tr("to parent"), QColor(Qt::gray), Symbol::Arrow}};
}

std::vector<SearchOverlay::Reached> SearchOverlay::reachedInView(const Scene& scene) const {
    const CellRect area = scene.viewport.cellsInView(scene.level.grid);
    std::vector<Reached> cells;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (const auto visit = search_.visit({x, y})) cells.push_back({{x, y}, *visit});
        }
    }
    return cells;
}

void SearchOverlay::paintArrows(QPainter& painter, const Scene& scene,
                                std::span<const Reached> cells) {
    const double scale = scene.viewport.scale;
    const bool numbered = scene.cellsHoldText;
    QList<QLineF> lines;
    for (const Reached& reached : cells) {
        if (reached.visit.parent == reached.cell) continue;
        const QLineF toParent(scene.centreOf(reached.cell), scene.centreOf(reached.visit.parent));
        const QPointF oneCell = (toParent.p2() - toParent.p1()) * (scale / toParent.length());
        // Among numbers, an arrow keeps to the border that it crosses.
        const double border = std::min(toParent.length() / scale, 1.42) / 2;
        const QPointF middle = toParent.p1() + oneCell * (numbered ? border : 0);
        const QPointF half = oneCell * (numbered ? 0.09 : 0.26);
        ink::addArrow(lines, {middle - half, middle + half}, numbered ? scale / 12 : scale / 5);
    }
    painter.setPen(QPen(QColor(25, 28, 34, numbered ? 255 : 170), numbered ? 1.4 : 0));
    painter.drawLines(lines);
}

void SearchOverlay::paintNumbers(QPainter& painter, const Scene& scene,
                                 std::span<const Reached> cells) const {
    constexpr qsizetype mostLaidOut = 8000;
    const int size = std::min(static_cast<int>(scene.viewport.scale / 5.2), 18);
    if (size != std::exchange(laidOutSize_, size) || laidOut_.size() > mostLaidOut)
        laidOut_.clear();
    QFont font = painter.font();
    font.setPixelSize(size);
    painter.setPen(ink::text);

    const auto paintLine = [&](const QString& pattern, double line, const auto& valueOf) {
        painter.setFont(font);
        for (const Reached& reached : cells) {
            const QString words = pattern.arg(shortNumber(valueOf(reached.visit)));
            QStaticText& text = laidOut_[words];
            if (text.text().isEmpty()) {
                text.setTextFormat(Qt::PlainText);
                text.setText(words);
                text.prepare({}, font);
            }
            const QPointF middle = scene.centreOf(reached.cell) + QPointF(0, line * size * 1.2);
            const QPointF half(text.size().width() / 2, text.size().height() / 2);
            painter.drawStaticText((middle - half).toPoint(), text);
        }
    };
    paintLine(tr("g %1"), -1, [](const Visit& visit) { return visit.g; });
    paintLine(tr("h %1"), 1, [](const Visit& visit) { return visit.h; });
    font.setBold(true);
    paintLine(tr("f %1"), 0, [](const Visit& visit) { return visit.g + visit.h; });
}

} // namespace waysmith::editor
