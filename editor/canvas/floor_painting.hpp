// What a picture of a level with floors adds to its cells.
#pragma once

#include "canvas/cell_raster.hpp"
#include "canvas/overlay.hpp"

namespace waysmith::editor {

/// Lets the floors below show faintly through each floor's holes, and shades what lies under the
/// next floor. `image` holds the scene's cells.
void blendFloors(QImage& image, ColourPyramid& colours, const Scene& scene, GridLines lines);

/// Paints over all but the only floor that is shown.
void coverOtherFloors(QPainter& painter, const Scene& scene, QRgb background);

/// Its name, after its number.
QString floorLabel(const Level& level, int floor);

/// Above each floor.
void paintFloorNames(QPainter& painter, const Scene& scene, QRgb background);

} // namespace waysmith::editor
