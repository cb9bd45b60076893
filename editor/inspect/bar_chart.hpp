// Labelled bars, one under the other, each perhaps in several parts.
#pragma once

#include <QWidget>

namespace waysmith::editor {

class BarChart final : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        QString label{};
        std::vector<double> parts{};
        QString value{}; ///< Written beside it.
    };

    explicit BarChart(const QString& name);

    /// A bar longer than `longest` is cut off, and shown to be. 0 fits them all.
    void setBars(std::vector<Bar> bars, double longest = 0);
    /// Shown as a key, if there are several.
    void setPartNames(const QStringList& names);
    [[nodiscard]] const std::vector<Bar>& bars() const { return bars_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 2; }

    std::vector<Bar> bars_;
    QStringList partNames_;
    double longest_ = 0;
};

} // namespace waysmith::editor
