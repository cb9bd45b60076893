// A one-line label that never reads its text as HTML and never widens its window.
#pragma once

#include <waysmith/grid/cell.hpp>
#include <waysmith/grid/grid.hpp>

#include <QLabel>

namespace waysmith::editor {

class PlainLabel final : public QLabel {
    Q_OBJECT

public:
    explicit PlainLabel(QWidget* parent = nullptr);

    [[nodiscard]] QSize minimumSizeHint() const override;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    /// Text that does not fit ends in an ellipsis, and is whole in the tooltip.
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// Quieter text that wraps: what a panel is for, or what to do next.
QLabel* hintLabel(const QString& text);

/// A cost in cells, for people: grouped digits and at most `decimals` after the point.
QString costText(double cost, int decimals = 2);
QString countText(std::size_t count);
QString bytesText(std::size_t bytes);
/// "3,4", or "3,4,1" on a grid with floors.
QString cellText(Cell cell, const Grid& grid);
/// "64 × 48 squares", with the number of floors if there are several.
QString sizeText(const Grid& grid);

/// Plain text that wraps, with an accessible name.
QLabel* wrappedLabel(const QString& name);
QLabel* headingLabel(const QString& text);

} // namespace waysmith::editor
