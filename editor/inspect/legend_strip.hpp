// The key under the map: every colour and symbol on it. Its height never changes, so that nothing
// above it moves. What does not fit is counted, and listed under the mouse.
#pragma once

#include "canvas/legend_entry.hpp"

#include <QPointer>
#include <QWidget>

namespace waysmith::editor {

class LegendStrip final : public QWidget {
    Q_OBJECT

public:
    explicit LegendStrip(QWidget* parent = nullptr);

    void setLegend(Legend legend);
    [[nodiscard]] const Legend& legend() const { return legend_; }

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The places of as many entries as fit.
    [[nodiscard]] std::vector<QRect> places() const;
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 4; }

    /// Lists the entries that do not fit.
    void showRest();

    Legend legend_;
    QPointer<QWidget> rest_;
};

} // namespace waysmith::editor
