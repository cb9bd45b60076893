// Draws a whole picture of a level: its cells, then each overlay.
#pragma once

#include "canvas/cell_raster.hpp"
#include "canvas/overlay.hpp"
#include "canvas/wall_shade.hpp"

namespace waysmith::editor {

struct MapStyle {
    Colouring colouring = Colouring::Terrain;
    GridLines gridLines = GridLines::Shown;
    QRgb background = 0xff000000;
    bool showsBounds = true;

    friend bool operator==(const MapStyle&, const MapStyle&) = default;
};

/// Keeps the last picture of the cells, so a frame in which only overlays move is cheap.
class MapPainter {
public:
    void paint(QPainter& painter, const Scene& scene, const Profile& profile, const MapStyle& style,
               std::span<const Overlay* const> overlays);

private:
    struct Framing {
        Grid grid{};
        Viewport viewport{};
        MapStyle style{};
        double pixelRatio = 0;

        friend bool operator==(const Framing&, const Framing&) = default;
    };

    /// Only the layers of cells, with those that are hidden blank.
    Level cellsShown(const Scene& scene, const Profile& profile);

    WallShade wallShade_;
    Layer<std::uint8_t> blank_;
    ColourPyramid colours_;
    QImage cells_;
    Framing framing_;
};

} // namespace waysmith::editor
