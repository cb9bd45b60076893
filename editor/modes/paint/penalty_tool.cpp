#include "modes/paint/penalty_tool.hpp"

#include "canvas/shape_outline.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {

void PenaltyTool::press(const Pointer& pointer, const Scene& scene) {
    erases_ = pointer.holds(Qt::ControlModifier);
    workspace_.document().beginGesture(erases_ ? tr("Erase Extra Cost") : tr("Paint Extra Cost"));
    before_ = scene.level.penalties;
    last_ = pointer.cell;
    drag(pointer);
}

void PenaltyTool::drag(const Pointer& pointer) {
    const Cell from = std::exchange(last_, pointer.cell);
    const int amount = erases_ ? -box_.strength() : box_.strength();
    workspace_.document().extendGesture([&](Level& level) {
        paintPenalty(level.penalties, before_, level.grid,
                     box_.confined(strokeShape(level.grid, from, pointer.cell, box_.size())),
                     {from, pointer.cell}, box_.size(), amount);
    });
}

void PenaltyTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, box_.size()));
}

QString PenaltyTool::hint() const {
    return tr("Drag to add cost, most in the middle of the brush. Ctrl+drag takes it away.");
}

} // namespace waysmith::editor
