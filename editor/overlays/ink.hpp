// The colours and strokes that overlays share. They lie on terrain, so no theme changes them.
#pragma once

#include "canvas/overlay.hpp"

#include <span>

namespace waysmith::editor::ink {

inline constexpr QColor casing{255, 255, 255};
inline constexpr QColor text{25, 28, 34};
inline constexpr QColor path{214, 31, 105};
inline constexpr QColor start{0, 128, 96};
inline constexpr QColor goal{176, 18, 82};
inline constexpr QColor marker{32, 86, 200};
inline constexpr QColor link{0, 130, 150};
inline constexpr QColor open{255, 204, 51};
inline constexpr QColor closed{160, 140, 245};
inline constexpr QColor current{230, 70, 0};

/// In pixels: from here up, a cell has room for three short lines of text.
inline constexpr double smallestNumberedCell = 48;

/// A line through the cells' centres, in a casing. Only what is in view and large enough to see is
/// drawn, so a path of any length is quick.
void drawPath(QPainter& painter, const Scene& scene, std::span<const Cell> cells,
              const QColor& colour);

/// Appends the shaft and the two barbs.
void addArrow(QList<QLineF>& lines, const QLineF& shaft, double barb);

/// Plain text on a light plate, centred above `foot` and kept in view.
void drawTag(QPainter& painter, const Scene& scene, QPointF foot, const QString& words);

} // namespace waysmith::editor::ink
