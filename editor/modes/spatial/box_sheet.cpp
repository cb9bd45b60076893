#include "modes/spatial/box_sheet.hpp"

#include "modes/spatial/veil.hpp"

namespace waysmith::editor {
namespace {

QRgb blendedOver(QRgb premultiplied, QRgb below) {
    const QRgb rest = 256 - (premultiplied >> 24U);
    return premultiplied + (((below & 0x00ff00ffU) * rest >> 8U) & 0x00ff00ffU) +
           (((below >> 8U & 0x00ff00ffU) * rest) & 0xff00ff00U);
}

} // namespace

QRectF screenRect(const Viewport& viewport, const spatial::Bounds<2>& box) {
    const auto corner = [&](const spatial::Bounds<2>::Corner& at) {
        const QPointF point = viewport.toScreen({at[0], at[1]});
        return QPointF(std::clamp(point.x(), -20.0, viewport.size.width() + 20),
                       std::clamp(point.y(), -20.0, viewport.size.height() + 20));
    };
    return {corner(box.low), corner(box.high)};
}

QPainterPath screenOutline(const Viewport& viewport, const spatial::Shape<2>& shape) {
    const QPointF middle = viewport.toScreen({shape.centre[0], shape.centre[1]});
    const double radius = std::max(shape.half[0] * viewport.scale, 1.5);
    QPainterPath path;
    if (shape.form == spatial::Form::Polygon) {
        QPolygonF corners;
        for (const Point corner : shape.corners)
            corners << middle + QPointF(corner.x, corner.y) * viewport.scale;
        path.addPolygon(corners);
        path.closeSubpath();
    } else if (shape.form == spatial::Form::Ball && radius < 1e6) {
        path.addEllipse(middle, radius, radius);
    } else {
        path.addRect(screenRect(viewport, spatial::Bounds<2>::around(shape.centre, shape.half)));
    }
    return path;
}

BoxSheet::BoxSheet(const QPainter& target, const Viewport& viewport, const QColor& ground)
    : viewport_(viewport),
      density_(target.device()->devicePixelRatioF()),
      image_((viewport.size * density_).toSize().expandedTo({1, 1}),
             QImage::Format_ARGB32_Premultiplied),
      pixels_(reinterpret_cast<QRgb*>(image_.bits())) {
    viewport_.size *= density_;
    viewport_.scale *= density_;
    image_.fill(ground);
    painter_.begin(&image_);
    painter_.setRenderHint(QPainter::Antialiasing);
}

QRect BoxSheet::pixelsOf(const spatial::Bounds<2>& box) const {
    const QRectF area = screenRect(viewport_, box);
    return {area.topLeft().toPoint(), area.bottomRight().toPoint()};
}

void BoxSheet::blend(QRect pixels, QRgb premultiplied, Line line) {
    const int right = std::min(pixels.right(), image_.width() - 1);
    const int bottom = std::min(pixels.bottom(), image_.height() - 1);
    const std::ptrdiff_t width = image_.width();
    const int gaps = line == Line::Dashed ? 4 : 0;
    for (int y = std::max(pixels.top(), 0); y <= bottom; ++y) {
        QRgb* row = pixels_ + y * width;
        for (int x = std::max(pixels.left(), 0); x <= right; ++x)
            row[x] = ((x + y) & gaps) != 0 ? row[x] : blendedOver(premultiplied, row[x]);
    }
}

QRgb BoxSheet::inkOf(const QColor& colour) {
    if (std::exchange(lastGiven_, colour.rgba()) != colour.rgba()) lastInk_ = onVeil(colour).rgba();
    return lastInk_;
}

void BoxSheet::fill(const spatial::Bounds<2>& box, const QColor& colour) {
    blend(pixelsOf(box).adjusted(0, 0, -1, -1), qPremultiply(inkOf(colour)));
}

void BoxSheet::frame(const spatial::Bounds<2>& box, const QColor& colour, Line line, int width) {
    const QRect area = pixelsOf(box);
    const int thick = qRound(width * density_);
    const QRgb ink = qPremultiply(inkOf(colour));
    if (area.width() <= 2 * thick || area.height() <= 2 * thick) {
        blend(area, ink);
        return;
    }
    blend({area.left(), area.top(), area.width(), thick}, ink, line);
    blend({area.left(), area.bottom() + 1 - thick, area.width(), thick}, ink, line);
    blend({area.left(), area.top(), thick, area.height()}, ink, line);
    blend({area.right() + 1 - thick, area.top(), thick, area.height()}, ink, line);
}

void BoxSheet::draw(const spatial::Shape<2>& shape, const QColor& colour) {
    const QRect area = pixelsOf(spatial::Bounds<2>::around(shape.centre, shape.half));
    if (area.right() < 0 || area.bottom() < 0 || area.left() >= image_.width() ||
        area.top() >= image_.height())
        return;
    if (shape.form == spatial::Form::Box || std::max(area.width(), area.height()) < 4 ||
        --smoothShapesLeft_ < 0) {
        blend({area.topLeft(), (area.size() - QSize(1, 1)).expandedTo({1, 1})},
              qPremultiply(inkOf(colour)));
    } else if (shape.corners.size() == 2) {
        painter_.strokePath(screenOutline(viewport_, shape),
                            QPen(QColor::fromRgba(inkOf(colour)), 2 * density_));
    } else {
        painter_.fillPath(screenOutline(viewport_, shape), QColor::fromRgba(inkOf(colour)));
    }
}

QImage BoxSheet::finish() {
    painter_.end();
    image_.setDevicePixelRatio(density_);
    return std::move(image_);
}

} // namespace waysmith::editor
