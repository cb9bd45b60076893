// The border of a set of cells, for previews and highlights.
#pragma once

#include "canvas/overlay.hpp"
#include "grid/shapes.hpp"

namespace waysmith::editor {

/// Closed loops in map positions, along the edges that have the shape on one side only.
QPainterPath outlineOf(const Grid& grid, const Shape& shape);

/// A dark line in a light casing, which shows on any terrain.
void highlightShape(QPainter& painter, const Scene& scene, const Shape& shape,
                    const QColor& fill = Qt::transparent);

} // namespace waysmith::editor
