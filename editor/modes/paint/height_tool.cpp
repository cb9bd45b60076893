#include "modes/paint/height_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/contours.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {

void HeightTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    workspace_.document().beginGesture(tr("Paint Height"));
    last_.reset();
    drag(pointer);
}

void HeightTool::drag(const Pointer& pointer) {
    const auto from = std::exchange(last_, pointer.cell);
    if (from == pointer.cell) return;
    workspace_.document().extendGesture([&](Level& level) {
        paint(level.heights,
              box_.confined(
                  strokeShape(level.grid, from.value_or(pointer.cell), pointer.cell, box_.size())),
              pointer.holds(Qt::ControlModifier) ? HeightSteps{0} : box_.height());
    });
}

void HeightTool::rightClick(const Pointer& pointer, const Scene& scene) {
    if (scene.level.grid.isOnAFloor(pointer.cell))
        box_.setHeight(scene.level.heights.at(pointer.cell));
}

void HeightTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    paintHeightNumbers(painter, scene);
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, box_.size()));
}

QString HeightTool::hint() const {
    return tr("Drag to paint the brush's height. Ctrl+drag flattens, right-click picks.");
}

} // namespace waysmith::editor
