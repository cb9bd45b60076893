#include "modes/paint/marker_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "document/unused_name.hpp"
#include "overlays/object_overlay.hpp"

namespace waysmith::editor {

bool MarkerTool::grabs(const Pointer& pointer, const Scene& scene) const {
    return markerAt(pointer.screen, scene).has_value();
}

void MarkerTool::press(const Pointer& pointer, const Scene& scene) {
    Document& document = workspace_.document();
    held_ = markerAt(pointer.screen, scene);
    heldAt_ = pointer.cell;
    if (held_) {
        document.beginGesture(tr("Move Marker"));
    } else if (scene.level.grid.isOnAFloor(pointer.cell)) {
        held_ = scene.level.markers.size();
        document.beginGesture(tr("Add Marker"));
        document.extendGesture([&](Level& level) {
            level.markers.push_back({unusedName(level.markers, tr("marker %1")), pointer.cell});
        });
    }
    if (held_) emit chosen(static_cast<int>(*held_));
}

void MarkerTool::drag(const Pointer& pointer) {
    if (!held_ || std::exchange(heldAt_, pointer.cell) == pointer.cell) return;
    workspace_.document().extendGesture([&, index = *held_](Level& level) {
        if (index >= level.markers.size()) return; // Adding it was refused.
        level.markers[index].at = nearestCellOf(level.grid, pointer.cell);
    });
}

void MarkerTool::rightClick(const Pointer& pointer, const Scene& scene) {
    const auto marker = markerAt(pointer.screen, scene);
    if (!marker) return;
    workspace_.document().edit(tr("Remove Marker"), [index = *marker](Level& level) {
        level.markers.erase(level.markers.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

void MarkerTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
}

QString MarkerTool::hint() const {
    return tr("Click to add a marker, drag one to move it, right-click one to remove it.");
}

} // namespace waysmith::editor
