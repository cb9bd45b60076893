// Draws a map's cells pixel by pixel, at a cost that depends on the image's size alone.
#pragma once

#include "canvas/camera.hpp"
#include "canvas/colour_pyramid.hpp"

#include <QImage>

namespace waysmith::editor {

enum class GridLines : bool { Hidden, Shown };

/// Fills the whole of an RGB32 image, in its own pixels, whatever its device pixel ratio.
/// Grid lines fade out as cells become too small for them.
void rasteriseCells(QImage& image, ColourPyramid& colours, const Grid& grid,
                    const Viewport& viewport, GridLines lines);

} // namespace waysmith::editor
