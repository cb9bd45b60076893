// Lines where the ground changes height.
#pragma once

#include "canvas/overlay.hpp"

namespace waysmith::editor {

void paintContours(QPainter& painter, const Scene& scene);
/// The steps of height in each raised cell, if cells are large enough.
void paintHeightNumbers(QPainter& painter, const Scene& scene);

} // namespace waysmith::editor
