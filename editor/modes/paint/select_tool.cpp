#include "modes/paint/select_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "inspect/long_task.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {

bool SelectionTool::grabs(const Pointer& pointer, const Scene& /*scene*/) const {
    if (drag_) return drag_->isMove;
    return !pointer.holds(Qt::ShiftModifier) && !pointer.holds(Qt::ControlModifier) &&
           covers(box_.selection(), pointer.cell);
}

void SelectionTool::press(const Pointer& pointer, const Scene& scene) {
    drag_ =
        Drag{pointer, pointer.cell, box_.selection(), grabs(pointer, scene), {pointer.position}};
    if (drag_->isMove) mover_.beginDrag();
}

void SelectionTool::drag(const Pointer& pointer) {
    if (!drag_) return;
    if (kind_ == Kind::Lasso && drag_->loop.back() != pointer.position)
        drag_->loop.push_back(pointer.position);
    if (std::exchange(drag_->last, pointer.cell) == pointer.cell) return;
    const Grid& grid = workspace_.level().grid;
    if (drag_->isMove) {
        mover_.drag(drag_->first.cell, pointer.cell);
    } else if (kind_ == Kind::Rectangle) {
        combine(*drag_, rectangleShape(grid, drag_->first.cell, pointer.cell, ShapeStyle::Filled));
    }
}

void SelectionTool::release(const Pointer& pointer) {
    if (!drag_) return;
    const Drag drag = *std::exchange(drag_, std::nullopt);
    const Level& level = workspace_.level();
    const bool isClick = (pointer.screen - drag.first.screen).manhattanLength() < 4 &&
                         pointer.cell == drag.first.cell;
    if (drag.isMove) mover_.endDrag(window_);
    if (drag.isMove && !isClick) return;
    if (kind_ == Kind::Wand || kind_ == Kind::SameTerrain) {
        auto found = runLongTask(window_, tr("Selecting…"),
                                 [level, seed = pointer.cell, isWand = kind_ == Kind::Wand] {
                                     return isWand || !level.grid.isOnAFloor(seed)
                                                ? joinedCells(level, seed)
                                                : cellsOfTerrain(level, level.cells.at(seed));
                                 });
        if (found) combine(drag, std::move(*found));
    } else if (isClick && drag.first.modifiers == Qt::NoModifier) {
        box_.select({});
    } else if (isClick || kind_ == Kind::Rectangle) {
        combine(drag,
                rectangleShape(level.grid, drag.first.cell, pointer.cell, ShapeStyle::Filled));
    } else {
        combine(drag, lassoShape(level.grid, drag.loop));
    }
}

void SelectionTool::cancel() {
    const auto drag = std::exchange(drag_, std::nullopt);
    if (drag && drag->isMove) mover_.cancelDrag();
    if (drag && !drag->isMove) box_.select(drag->before);
}

void SelectionTool::combine(const Drag& drag, Shape drawn) {
    drawn = box_.onTheFloor(std::move(drawn));
    const bool adds = drag.first.holds(Qt::ShiftModifier);
    if (drag.first.holds(Qt::ControlModifier)) {
        box_.select(adds ? overlapOf(drag.before, drawn) : without(drag.before, drawn));
    } else {
        box_.select(adds ? unionOf(drag.before, drawn) : std::move(drawn));
    }
}

void SelectionTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    if (!drag_) highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
    if (!drag_ || drag_->isMove || kind_ != Kind::Lasso) return;
    QPainterPath loop;
    loop.addPolygon(ink::onScreen(scene, drag_->loop));
    loop.closeSubpath();
    ink::strokeCased(painter, loop, QPen(ink::selected, 1.5));
}

QString SelectionTool::hint() const {
    const std::array how{tr("Drag to select."), tr("Draw round the cells to select."),
                         tr("Click to select joined cells."),
                         tr("Click to select a terrain everywhere.")};
    return tr("%1 Shift adds, Ctrl subtracts. Drag the selection to move it.")
        .arg(how.at(static_cast<std::size_t>(kind_)));
}

} // namespace waysmith::editor
