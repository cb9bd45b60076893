#include "canvas/polygon_sheet.hpp"

#include <cmath>

namespace waysmith::editor {

void PolygonSheet::clear(QSizeF size) {
    if (image_.size() != size.toSize())
        image_ = QImage(size.toSize(), QImage::Format_ARGB32_Premultiplied);
    image_.fill(0);
    crossings_.resize(image_.height());
}

void PolygonSheet::fill(const QPolygonF& polygon, const QColor& colour) {
    // The first pixel whose centre is not before the place.
    const auto pixelAt = [](double place, int count) {
        return static_cast<int>(std::clamp<double>(place + 0.5, 0, count));
    };
    for (qsizetype index = 0; index < polygon.size(); ++index) {
        QPointF top = polygon[index];
        QPointF bottom = polygon[(index + 1) % polygon.size()];
        if (bottom.y() < top.y()) std::swap(top, bottom);
        const double slope = (bottom.x() - top.x()) / (bottom.y() - top.y());
        const int end = pixelAt(bottom.y(), image_.height());
        for (int y = pixelAt(top.y(), image_.height()); y < end; ++y)
            crossings_[y].push_back(pixelAt(top.x() + (y + 0.5 - top.y()) * slope, image_.width()));
    }
    const QRgb source = qPremultiply(colour.rgba());
    const auto kept = static_cast<QRgb>(255 - colour.alpha());
    const QRectF box = polygon.boundingRect();
    const int end = pixelAt(box.bottom() + 1, image_.height());
    for (int y = pixelAt(box.top() - 1, image_.height()); y < end; ++y) {
        std::vector<int>& crossings = crossings_[y];
        std::ranges::sort(crossings);
        auto* row = reinterpret_cast<QRgb*>(image_.scanLine(y));
        for (std::size_t index = 1; index < crossings.size(); index += 2) {
            for (QRgb& pixel : std::span(row + crossings[index - 1], row + crossings[index])) {
                pixel = source + ((pixel & 0x00ff00ffU) * kept >> 8U & 0x00ff00ffU) +
                        ((pixel >> 8U & 0x00ff00ffU) * kept & 0xff00ff00U);
            }
        }
        crossings.clear();
    }
}

} // namespace waysmith::editor
