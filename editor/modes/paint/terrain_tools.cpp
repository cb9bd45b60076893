#include "modes/paint/terrain_tools.hpp"

#include "canvas/shape_outline.hpp"
#include "inspect/long_task.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {
namespace {

/// One of ground is joined edge to edge, so that a thin bridge can be walked under any rule.
Shape strokeOf(TerrainId terrain, const Level& level, Cell from, Cell to, int size) {
    const auto index = static_cast<std::size_t>(terrain);
    Grid grid = level.grid;
    if (index < level.terrains.size() && !level.terrains[index].blocksMovement)
        grid.diagonals = Diagonals::Always;
    return strokeShape(grid, from, to, size);
}

} // namespace

void TerrainTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const auto index = static_cast<std::size_t>(terrain());
    const auto& terrains = scene.level.terrains;
    QColor fill = index < terrains.size() ? colourOf(terrains[index]) : QColor(Qt::gray);
    fill.setAlpha(150);
    const Shape cells = footprint(scene.level.grid, pointer);
    const Shape painted = box_.confined(cells);
    highlightShape(painter, scene, painted.empty() ? cells : painted,
                   painted.empty() ? Qt::transparent : fill);
}

Shape TerrainTool::footprint(const Grid& grid, const Pointer& pointer) const {
    return brushShape(grid, pointer.cell, 1);
}

void BrushTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    document().beginGesture(kind_ == Kind::Brush ? EditName::painting(tr("Paint"))
                                                 : EditName::erasing(tr("Erase")));
    if (!pointer.holds(Qt::ShiftModifier)) last_.reset();
    strokeTo(pointer.cell);
}

void BrushTool::drag(const Pointer& pointer) {
    if (last_ != pointer.cell) strokeTo(pointer.cell);
}

void BrushTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    TerrainTool::preview(painter, scene, pointer);
    if (!last_ || !pointer.holds(Qt::ShiftModifier)) return;
    const QLineF guide(scene.centreOf(*last_), scene.centreOf(pointer.cell));
    for (const QPen& pen : {QPen(Qt::white, 3), QPen(Qt::black, 1)}) {
        painter.setPen(pen);
        painter.drawLine(guide);
    }
}

QString BrushTool::hint() const {
    if (!box().selection().empty())
        return tr("Painting keeps to the selection. Escape lets it go.");
    if (kind_ == Kind::Eraser && terrain() == TerrainId::Outside)
        return tr("Drag to cut a hole in this floor. Shift+click erases a line.");
    return kind_ == Kind::Brush
               ? tr("Drag to paint. Shift+click draws a line, right-click picks, [ and ] resize.")
               : tr("Drag to erase to the first terrain. Shift+click erases a line.");
}

TerrainId BrushTool::terrain() const {
    return kind_ == Kind::Brush ? box().terrain()
                                : erasedTerrain(document().level(), box().floor());
}

Shape BrushTool::footprint(const Grid& grid, const Pointer& pointer) const {
    return brushShape(grid, pointer.cell, box().size());
}

void BrushTool::strokeTo(Cell cell) {
    const Cell from = last_.value_or(cell);
    last_ = cell;
    document().extendGesture([&](Level& level) {
        paint(level.cells, box().confined(strokeOf(terrain(), level, from, cell, box().size())),
              terrain());
    });
}

void ShapeTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    const std::array names{tr("Line"), tr("Rectangle"), tr("Ellipse")};
    document().beginGesture(names.at(static_cast<std::size_t>(kind_)));
    anchor_ = pointer.cell;
    drawnTo_.reset();
    drag(pointer);
}

void ShapeTool::drag(const Pointer& pointer) {
    const Cell end = farEnd(pointer);
    if (std::exchange(drawnTo_, end) == end) return;
    document().replaceGesture([&](Level& level) {
        const auto block = kind_ == Kind::Rectangle ? rectangleShape : ellipseShape;
        paint(level.cells,
              box().confined(kind_ == Kind::Line
                                 ? strokeOf(terrain(), level, anchor_, end, box().size())
                                 : block(level.grid, anchor_, end, box().style())),
              terrain());
    });
}

QString ShapeTool::hint() const {
    return kind_ == Kind::Line
               ? tr("Drag out a line. Shift keeps it straight or diagonal; Escape gives up.")
               : tr("Drag from corner to corner. Shift keeps the sides equal; Escape gives up.");
}

Shape ShapeTool::footprint(const Grid& grid, const Pointer& pointer) const {
    return brushShape(grid, pointer.cell, kind_ == Kind::Line ? box().size() : 1);
}

Cell ShapeTool::farEnd(const Pointer& pointer) const {
    if (!pointer.holds(Qt::ShiftModifier)) return pointer.cell;
    const Cell reach = pointer.cell - anchor_;
    const int across = std::abs(reach.x);
    const int down = std::abs(reach.y);
    if (kind_ == Kind::Line && across > 2 * down) return {pointer.cell.x, anchor_.y};
    if (kind_ == Kind::Line && down > 2 * across) return {anchor_.x, pointer.cell.y};
    const int side = std::max(across, down);
    return anchor_ + Cell{reach.x < 0 ? -side : side, reach.y < 0 ? -side : side};
}

void FillTool::release(const Pointer& pointer) {
    auto cells = runLongTask(
        window_, tr("Filling…"),
        [level = document().level(), seed = pointer.cell, with = terrain(),
         selection = box().selection()]() mutable {
            const Shape joined = joinedCells(level, seed);
            paint(level.cells, selection.empty() ? joined : overlapOf(joined, selection), with);
            return std::move(level.cells);
        });
    if (cells)
        document().edit(EditName::painting(tr("Fill")),
                        [&](Level& level) { level.cells = *cells; });
}

QString FillTool::hint() const {
    return tr("Click to fill the joined cells of one terrain.");
}

void PickerTool::press(const Pointer& pointer, const Scene& scene) {
    if (scene.level.grid.isOnAFloor(pointer.cell))
        box().setTerrain(scene.level.cells.at(pointer.cell));
}

void PickerTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    highlightShape(painter, scene, footprint(scene.level.grid, pointer));
}

QString PickerTool::hint() const {
    return tr("Click a cell to paint with its terrain. A right click does this with any tool.");
}

} // namespace waysmith::editor
