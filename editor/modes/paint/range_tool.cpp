#include "modes/paint/range_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "inspect/plain_label.hpp"
#include "modes/paint/range_overlay.hpp"
#include "overlays/ink.hpp"
#include "overlays/unit_body.hpp"

namespace waysmith::editor {

void RangeTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    before_ = session_.workspace().route().ends();
    session_.setShown(true);
    drag(pointer);
}

void RangeTool::drag(const Pointer& pointer) {
    const Workspace& workspace = session_.workspace();
    workspace.route().setEnd(End::Start, nearestCellOf(workspace.level().grid, pointer.cell));
}

void RangeTool::cancel() {
    if (before_) session_.workspace().route().setEnds(*before_);
}

void RangeTool::rightClick(const Pointer& pointer, const Scene& scene) {
    session_.setShown(true);
    session_.workspace().route().setEnd(End::Goal, nearestCellOf(scene.level.grid, pointer.cell));
}

void RangeTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const Grid& grid = scene.level.grid;
    if (!grid.isOnAFloor(pointer.cell)) return;
    std::vector<Span> body;
    UnitBody(grid, session_.workspace().route().profile()).addTo(body, pointer.cell);
    highlightShape(painter, scene, tidied(grid, std::move(body)), ink::withAlpha(ink::inRange, 45));
    const RangeSession::Answer* answer = session_.answer();
    const ReachedCell* reached = answer != nullptr ? answer->range.at(pointer.cell) : nullptr;
    if (reached == nullptr || pointer.cell == answer->range.start) return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(0.55); // It runs over the numbers.
    ink::drawPath(painter, scene, answer->range.pathTo(pointer.cell), ink::inRange);
    painter.restore();
    ink::drawTag(
        painter, scene,
        scene.centreOf(pointer.cell) - QPointF(0, std::max(scene.viewport.scale * 0.55, 10.0)),
        tr("costs %1 · %2 left")
            .arg(costText(reached->cost), pointsText(answer->range.points - reached->cost)));
}

QString RangeTool::hint() const {
    return tr(
        "Click to put the unit, right-click to put its goal. Point at a cell for the way there.");
}

} // namespace waysmith::editor
