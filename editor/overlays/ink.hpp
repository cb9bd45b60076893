// The colours and strokes that overlays share. They lie on terrain, so no theme changes them.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/search/path.hpp>

#include <span>

namespace waysmith::editor::ink {

inline constexpr QColor casing{255, 255, 255};
inline constexpr QColor text{25, 28, 34};
inline constexpr QColor path{214, 31, 105};
inline constexpr QColor start{0, 128, 96};
inline constexpr QColor goal{176, 18, 82};
inline constexpr QColor marker{32, 86, 200};
inline constexpr QColor link{0, 130, 150};
inline constexpr QColor join{0, 165, 90};
inline constexpr QColor open{0, 190, 140};
inline constexpr QColor closed{160, 140, 245};
inline constexpr QColor closedBackward{250, 160, 185};
inline constexpr QColor current{230, 70, 0};
inline constexpr QColor tried{30, 30, 30};
inline constexpr QColor selected{0, 100, 240};
inline constexpr QColor coarse{245, 140, 0};
inline constexpr QColor cluster{70, 80, 130};
inline constexpr QColor portal{0, 150, 110};
inline constexpr QColor inRange{10, 70, 215};
inline constexpr QColor thinWall{30, 32, 40};
inline constexpr QColor ledge{150, 70, 10};
inline constexpr QColor alarm{225, 25, 25};
inline constexpr QColor contour{105, 60, 20};
inline constexpr QColor npc{217, 95, 2};
inline constexpr QColor player{20, 90, 220};
inline constexpr QColor cone{255, 176, 0};
inline constexpr QColor prop{112, 84, 62};
inline constexpr QColor door{140, 60, 160};
inline constexpr QColor lamp{255, 226, 110};
inline constexpr QColor spawn{0, 120, 70};
inline constexpr QColor chest{232, 178, 40};
inline constexpr QColor mover{92, 100, 116};
inline constexpr QColor area{16, 112, 124};
inline constexpr QColor key{150, 96, 0};
inline constexpr QColor night{14, 18, 48};

/// The opacity of what is on another floor than the one that is shown.
inline constexpr double elsewhere = 0.35;

inline QColor withAlpha(QColor colour, double alpha) {
    colour.setAlpha(static_cast<int>(std::clamp(alpha, 0.0, 255.0)));
    return colour;
}

/// From dark blue at 0, through magenta, to amber at 1. It grows lighter all the way.
QColor ramp(double share);

/// In pixels: from here up, a cell has room for three short lines of text.
inline constexpr double smallestNumberedCell = 48;

/// A line through the cells' centres, in a casing. Only what is in view and large enough to see is
/// drawn, so a path of any length is quick. Its parts on floors that are not shown are faint.
void drawPath(QPainter& painter, const Scene& scene, std::span<const Cell> cells,
              const QColor& colour);

void drawPath(QPainter& painter, const Scene& scene, std::span<const Waypoint> points,
              const QColor& colour);
/// Its points, if it has any, or else its cells.
void drawPath(QPainter& painter, const Scene& scene, const Path& found, const QColor& colour);

/// For `LegendEntry::isInView`. Cells on other floors count, as they are drawn faintly.
std::function<bool(const Scene&)> wherePathShows(std::span<const Cell> cells);

/// A line on the screen, or if its ends are on two floors, the same line on each.
void addLine(QList<QLineF>& lines, const Scene& scene, Point from, Point to);

/// The cell's outline, or a ring if the cell is too small for one.
void frameCell(QPainter& painter, const Scene& scene, Cell cell, const QColor& colour);

/// The edge that two cells share, on the screen.
QLineF edgeLine(const Scene& scene, Cell a, Cell b);

QPolygonF onScreen(const Scene& scene, std::span<const Point> points);
/// The outline of all that is within a range: a circle on squares, and a hexagon on hexes.
QPainterPath rangeOutline(const Scene& scene, Point middle, double range);
/// A line in a casing.
void strokeCased(QPainter& painter, const QPainterPath& line, const QPen& pen);

void drawCross(QPainter& painter, QPointF middle, const QColor& colour);

/// Appends the shaft and the two barbs.
void addArrow(QList<QLineF>& lines, const QLineF& shaft, double barb);

/// Plain text on a light plate, centred above `foot` and kept in view.
void drawTag(QPainter& painter, const Scene& scene, QPointF foot, const QString& words);

} // namespace waysmith::editor::ink
