// A slider over the steps of a run, drawn as a plot of what changed along it.
#pragma once

#include <QAbstractSlider>

#include <functional>

namespace waysmith::editor {

class Timeline final : public QAbstractSlider {
    Q_OBJECT

public:
    struct Series {
        QString name{};
        QColor colour{};
        int lastStep = 0;
        std::function<double(int)> valueAt{}; ///< For steps from 0 to `lastStep`.
        int scale = 0;                        ///< Series with the same number share their scale.
        Qt::PenStyle style = Qt::SolidLine;
    };

    /// A moment that has a name. Where names would overlap, the earlier in the list shows.
    struct Flag {
        int step = 0;
        QString words{};
        QColor colour{};
    };

    explicit Timeline(QWidget* parent = nullptr);

    /// The range becomes that of the longest.
    void setSeries(std::vector<Series> series);
    void setMarks(std::vector<int> steps, const QColor& colour);
    void setFlags(std::vector<Flag> flags);
    [[nodiscard]] const std::vector<Flag>& flags() const { return flags_; }
    [[nodiscard]] const std::vector<Series>& series() const { return series_; }
    /// In place of "step 3 of 40".
    void setPositionText(const QString& text);
    [[nodiscard]] const std::vector<int>& marks() const { return marks_; }
    [[nodiscard]] int xOf(int step) const;

    [[nodiscard]] QSize sizeHint() const override;

signals:
    /// By the user alone.
    void scrubbed(int step);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRect plotArea() const;
    void sample();
    void paintFlags(QPainter& painter) const;
    void paintKey(QPainter& painter) const;

    std::vector<Series> series_;
    std::vector<QPolygonF> curves_;
    std::vector<int> marks_;
    QColor markColour_;
    std::vector<Flag> flags_;
    QString positionText_;
};

} // namespace waysmith::editor
