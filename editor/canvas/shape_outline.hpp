// The border of a set of cells, for previews and highlights.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/authoring/shapes.hpp>

namespace waysmith::editor {

/// Tracing any more would hold up a frame.
inline constexpr std::size_t mostCellsOutlined = 12'000;

/// Closed loops in map positions, along the edges that have the shape on one side only.
QPainterPath outlineOf(const Grid& grid, const Shape& shape);

/// As a rectangle, whatever the shape of its cells.
void shadeBlock(QPainter& painter, const Scene& scene, CellRect block, const QColor& colour);

/// A dark line in a light casing, which shows on any terrain. Only shading if too much is in view.
void highlightShape(QPainter& painter, const Scene& scene, const Shape& shape,
                    const QColor& fill = Qt::transparent);

} // namespace waysmith::editor
