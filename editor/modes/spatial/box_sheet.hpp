// Draws boxes and bodies into one picture, fast enough for hundreds of thousands of them.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/spatial/bounds.hpp>

namespace waysmith::editor {

/// On the screen. Edges far out of view are brought nearer.
QRectF screenRect(const Viewport& viewport, const spatial::Bounds<2>& box);
QPainterPath screenOutline(const Viewport& viewport, const spatial::Shape<2>& shape);

/// It adapts the colours that it is given to the veil.
class BoxSheet {
public:
    enum class Line : std::uint8_t { Solid, Dashed };

    /// For the device that `target` paints on.
    BoxSheet(const QPainter& target, const Viewport& viewport,
             const QColor& ground = Qt::transparent);

    void fill(const spatial::Bounds<2>& box, const QColor& colour);
    void frame(const spatial::Bounds<2>& box, const QColor& colour, Line line = Line::Solid,
               int width = 1);
    /// A box stands in for a shape that is only a few pixels large.
    void draw(const spatial::Shape<2>& shape, const QColor& colour);

    [[nodiscard]] QImage finish();

private:
    [[nodiscard]] QRect pixelsOf(const spatial::Bounds<2>& box) const;
    QRgb inkOf(const QColor& colour);
    void blend(QRect pixels, QRgb premultiplied, Line line = Line::Solid);

    Viewport viewport_; ///< In the device's pixels.
    double density_;
    QImage image_;
    QRgb* pixels_;
    QPainter painter_;
    QRgb lastGiven_ = 0;
    QRgb lastInk_ = 0;
    int smoothShapesLeft_ = 4000;
};

} // namespace waysmith::editor
