#include "route/route_tool.hpp"

namespace waysmith::editor {

bool RouteTool::grabs(const Pointer& pointer, const Scene& scene) const {
    return drag_ || handles_.endAt(pointer.screen, scene);
}

void RouteTool::press(const Pointer& pointer, const Scene& scene) {
    const auto end = handles_.endAt(pointer.screen, scene);
    const auto ends = workspace_.route().ends();
    if (end && ends) drag_ = Drag{*end, ends->at(*end), pointer.cell};
}

void RouteTool::drag(const Pointer& pointer) {
    // A handle can cover several cells, and a click on its rim must not move it.
    if (!drag_ || drag_->grabbedAt == pointer.cell) return;
    drag_->grabbedAt = pointer.cell;
    workspace_.route().setEnd(drag_->end, nearestCellOf(workspace_.level().grid, pointer.cell));
}

void RouteTool::release(const Pointer& /*pointer*/) {
    drag_.reset();
}

void RouteTool::cancel() {
    if (drag_) workspace_.route().setEnd(drag_->end, drag_->from);
    drag_.reset();
}

QString RouteTool::hint() const {
    return tr("Drag S or G to move an end of the path, or point at a cell and press 1 or 2.");
}

} // namespace waysmith::editor
