#include "modes/paint/link_tool.hpp"

#include "canvas/shape_outline.hpp"

namespace waysmith::editor {

std::optional<int> LinkTool::linkAt(Cell cell) const {
    const auto& links = workspace_.level().links;
    for (auto index = static_cast<int>(links.size()) - 1; index >= 0; --index) {
        if (links[index].from == cell || links[index].to == cell) return index;
    }
    return std::nullopt;
}

void LinkTool::press(const Pointer& pointer, const Scene& scene) {
    const Cell from = nearestCellOf(scene.level.grid, pointer.cell);
    drawn_ = {from, from};
    workspace_.document().beginGesture(tr("Add Link"));
}

void LinkTool::drag(const Pointer& pointer) {
    const Link link{drawn_.from, nearestCellOf(workspace_.level().grid, pointer.cell), 1,
                    pointer.holds(Qt::ShiftModifier)};
    if (std::exchange(drawn_, link) == link) return;
    workspace_.document().replaceGesture([&](Level& level) {
        if (link.from != link.to) level.links.push_back(link);
    });
}

void LinkTool::release(const Pointer& /*pointer*/) {
    workspace_.document().endGesture();
    if (const auto index = linkAt(drawn_.to)) emit chosen(*index);
}

void LinkTool::rightClick(const Pointer& pointer, const Scene& /*scene*/) {
    const auto index = linkAt(pointer.cell);
    if (!index) return;
    workspace_.document().edit(
        tr("Remove Link"), [&](Level& level) { level.links.erase(level.links.begin() + *index); });
}

void LinkTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
}

QString LinkTool::hint() const {
    return tr("Drag from cell to cell; with Shift it is one-way. Right-click an end to remove it.");
}

} // namespace waysmith::editor
