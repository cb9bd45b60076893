// A picture blended with the cells, under everything else that is drawn on the map.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith::editor {

class ArtOverlay final : public Overlay {
public:
    /// The grid that an imported map's picture covers, and the source's coordinates of its first
    /// cell.
    using Placing = std::pair<Grid, Cell>;

    /// Without a placing, it is stretched over the map.
    void setPicture(QImage picture, std::optional<Placing> placing = {}) {
        picture_ = std::move(picture);
        placing_ = placing;
    }

    void paint(QPainter& painter, const Scene& scene) const override {
        if (picture_.isNull() || scene.level.art.opacity <= 0 || scene.hidden.has(MapLayer::Art))
            return;
        const Grid grid = scene.level.grid.oneFloor();
        const QRectF floor = scene.boxOf(scene.level.import.floor);
        const int parts = placing_ ? scene.level.import.subdivision : 1;
        const Point extent = (placing_ ? placing_->first : grid).extent() * parts;
        QRectF area(0, 0, extent.x, extent.y);
        if (placing_) {
            const Cell corner{placing_->second.x * parts, placing_->second.y * parts};
            const Point shift =
                grid.centre(corner - scene.level.import.origin) - placing_->first.centre({});
            area.translate(shift.x, shift.y);
        }
        painter.setClipRect(floor & scene.viewport.screen());
        painter.translate(floor.topLeft() - scene.viewport.toScreen({}));
        painter.setOpacity(scene.hidden.has(MapLayer::Terrain) ? 1 : scene.level.art.opacity);
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setRenderHint(QPainter::SmoothPixmapTransform,
                              picture_.width() > extent.x * scene.viewport.scale);
        painter.drawImage(scene.transform().mapRect(area), picture_);
    }

private:
    QImage picture_;
    std::optional<Placing> placing_;
};

} // namespace waysmith::editor
