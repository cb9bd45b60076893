// The key under the map: every colour and symbol on it, in rows that wrap.
#pragma once

#include "canvas/legend_entry.hpp"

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
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The places of as many entries as fit in a few rows.
    [[nodiscard]] std::vector<QRect> places() const;
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 4; }

    Legend legend_;
};

} // namespace waysmith::editor
