#include "canvas/map_painter.hpp"

#include "canvas/floor_painting.hpp"

#include <QtMath>

namespace waysmith::editor {

Level MapPainter::cellsShown(const Scene& scene, const Profile& profile) {
    const Level& level = scene.level;
    if (!scene.hidden.empty() && blank_.bounds() != level.grid.bounds())
        blank_ = Layer(level.grid.width, level.grid.height, std::uint8_t{0});
    return {.cells = level.cells,
            .heights = scene.hidden.has(MapLayer::Heights) ? blank_ : level.heights,
            .penalties =
                scene.hidden.has(MapLayer::Penalties)
                    ? blank_
                    : wallShade_.update(level, profile, scene.viewport.cellsInView(level.grid))};
}

void MapPainter::paint(QPainter& painter, const Scene& scene, const Profile& profile,
                       const MapStyle& style, std::span<const Overlay* const> overlays) {
    const Level& level = scene.level;
    const Tint* tint = nullptr;
    for (const Overlay* overlay : overlays) {
        if (tint == nullptr) tint = overlay->tint(scene);
    }
    const Framing framing{level.grid, scene.viewport, style, painter.device()->devicePixelRatioF()};
    ColourTable colours = cellColours(level, profile, style.colouring, style.background);
    if (scene.hidden.has(MapLayer::Terrain))
        std::fill_n(colours.begin(), level.terrains.size(), mix(style.background, 0xffffffff, 128));
    if (colours_.show(cellsShown(scene, profile), colours, tint) || framing != framing_) {
        framing_ = framing;
        const QSizeF exact = scene.viewport.size * framing.pixelRatio;
        const QSize pixels(qCeil(exact.width()), qCeil(exact.height()));
        if (cells_.size() != pixels) cells_ = QImage(pixels, QImage::Format_RGB32);
        cells_.setDevicePixelRatio(framing.pixelRatio);
        rasteriseCells(cells_, colours_, level.grid, scene.viewport, style.gridLines);
        if (level.grid.hasFloors()) blendFloors(cells_, colours_, scene, style.gridLines);
    }
    painter.drawImage(QPointF(), cells_);

    // The bounding box shows how far cells outside the map can still be painted.
    painter.setPen(QPen(QColor(128, 128, 128, 90), 0));
    for (int floor = 0; style.showsBounds && floor < level.grid.floors.count; ++floor) {
        if (scene.shows(floor))
            painter.drawRect(scene.boxOf(floor).adjusted(-1, -1, 0, 0) &
                             scene.viewport.screen().adjusted(-2, -2, 2, 2));
    }
    if (style.showsBounds && level.grid.hasFloors() && !scene.viewport.floor)
        paintFloorNames(painter, scene, style.background);

    painter.setRenderHint(QPainter::Antialiasing);
    for (const Overlay* overlay : overlays) {
        painter.save();
        overlay->paint(painter, scene);
        painter.restore();
    }
    if (scene.viewport.floor) coverOtherFloors(painter, scene, style.background);
}

} // namespace waysmith::editor
