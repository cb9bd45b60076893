// Fills many translucent polygons into one picture. QPainter hands each fill to a thread pool,
// which takes several times as long as the filling when there are hundreds.
#pragma once

#include <QImage>
#include <QPolygonF>

namespace waysmith::editor {

class PolygonSheet {
public:
    void clear(QSizeF size);
    /// With hard edges, by the odd-even rule.
    void fill(const QPolygonF& polygon, const QColor& colour);
    [[nodiscard]] const QImage& image() const { return image_; }

private:
    QImage image_;
    std::vector<std::vector<int>> crossings_; ///< For each row of pixels.
};

} // namespace waysmith::editor
