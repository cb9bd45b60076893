#include "canvas/placing_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "document/object_names.hpp"

namespace waysmith::editor {

LevelObject unusedObject(const Level& level, ObjectKind kind, Point at) {
    LevelObject object = blankObject(kind);
    object.id = unusedObjectId(level);
    object.name = ObjectNamer(level).next(kind);
    object.at = at;
    constexpr double usualOpenCost = 2;
    if (auto* door = std::get_if<Door>(&object.body)) door->openCost = usualOpenCost;
    return object;
}

void PlacingTool::press(const Pointer& pointer, const Scene& scene) {
    if (!scene.level.grid.isOnAFloor(pointer.cell)) return;
    pressedAt_ = pointer.position;
    placed_ = objectAt(pointer, scene.level);
    workspace_.document().beginGesture(
        Workspace::tr("Add %1").arg(QString::fromStdString(placed_->name)));
    drag(pointer);
}

void PlacingTool::drag(const Pointer& pointer) {
    if (!placed_) return;
    workspace_.document().replaceGesture(
        [&](Level& level) { shape(level.objects.emplace_back(*placed_), pointer, level.grid); });
}

void PlacingTool::release(const Pointer& pointer) {
    workspace_.document().endGesture();
    if (placed_)
        onPlaced_(std::exchange(placed_, std::nullopt)->id, pointer.holds(Qt::ShiftModifier));
}

void PlacingTool::cancel() {
    placed_.reset();
}

void PlacingTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    if (!placed_) highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
}

} // namespace waysmith::editor
