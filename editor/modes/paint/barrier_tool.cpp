#include "modes/paint/barrier_tool.hpp"

#include "overlays/ink.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {

Barrier BarrierTool::nearestEdge(const Pointer& pointer) const {
    const Grid& grid = workspace_.level().grid;
    const Compass compass(grid.layout);
    const Point place = pointer.position;
    std::vector<Cell> beyond;
    beyond.reserve(compass.edges());
    for (Direction edge = 0; edge < compass.edges(); ++edge)
        beyond.push_back(compass.beyond(pointer.cell, edge));
    return {pointer.cell,
            std::ranges::min(beyond, {},
                             [&](Cell cell) { return distanceBetween(place, grid.centre(cell)); }),
            kind_};
}

std::optional<Barrier> BarrierTool::stepTowards(Point target) {
    // Well past halfway, so that a wobble of the hand draws no stubs.
    constexpr double lead = 0.2;
    const Grid& grid = workspace_.level().grid;
    const Compass compass(grid.layout);
    const Point here = corner_;
    double nearest = distanceBetween(here, target) - lead;
    std::optional<Barrier> best;
    for (int around = 0; around < 9; ++around) {
        const Cell cell = grid.cellAt(here) + Cell{around % 3 - 1, around / 3 - 1};
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const auto [ahead, behind] = edgeBetween(grid, cell, compass.beyond(cell, edge));
            if (distanceBetween(behind, here) > 0.01 || distanceBetween(ahead, target) >= nearest)
                continue;
            nearest = distanceBetween(ahead, target);
            corner_ = ahead;
            best = {cell, compass.beyond(cell, edge), kind_};
        }
    }
    return best;
}

void BarrierTool::apply(Level& level, std::span<const Barrier> edges) const {
    for (const Barrier& edge : edges) {
        if (!level.grid.isOnAFloor(edge.from) || !level.grid.isOnAFloor(edge.to)) continue;
        const auto isThere = [&](const Barrier& other) {
            return (other.from == edge.from && other.to == edge.to) ||
                   (other.from == edge.to && other.to == edge.from);
        };
        const auto old = std::ranges::find_if(level.barriers, isThere);
        const bool isAsWanted = old != level.barriers.end() && old->kind == kind_ &&
                                (kind_ == Barrier::Kind::Wall || old->from == edge.from);
        if (isAsWanted && !isErasing_) continue;
        std::erase_if(level.barriers, isThere);
        if (!isErasing_) level.barriers.push_back(edge);
    }
}

void BarrierTool::press(const Pointer& pointer, const Scene& scene) {
    isErasing_ = pointer.holds(Qt::ControlModifier);
    hasDrawn_ = false;
    pressedAt_ = pointer.screen;
    const Point place = pointer.position;
    corner_ = std::ranges::min(scene.level.grid.corners(pointer.cell), {},
                               [&](Point corner) { return distanceBetween(place, corner); });
    const QString drawing = kind_ == Barrier::Kind::Wall ? tr("Thin Wall") : tr("Ledge");
    workspace_.document().beginGesture(isErasing_ ? tr("Erase Edges") : drawing);
}

void BarrierTool::drag(const Pointer& pointer) {
    if (pointer.screen == pressedAt_) return;
    std::vector<Barrier> edges;
    while (const auto edge = stepTowards(pointer.position))
        edges.push_back(*edge);
    if (edges.empty()) return;
    hasDrawn_ = true;
    workspace_.document().extendGesture([&](Level& level) { apply(level, edges); });
}

void BarrierTool::release(const Pointer& pointer) {
    if (!hasDrawn_)
        workspace_.document().extendGesture(
            [&](Level& level) { apply(level, std::array{nearestEdge(pointer)}); });
    workspace_.document().endGesture();
}

void BarrierTool::rightClick(const Pointer& pointer, const Scene& /*scene*/) {
    isErasing_ = true;
    workspace_.document().edit(
        tr("Erase Edges"), [&](Level& level) { apply(level, std::array{nearestEdge(pointer)}); });
}

void BarrierTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const Barrier edge = nearestEdge(pointer);
    if (!scene.level.grid.isOnAFloor(edge.from) || !scene.level.grid.isOnAFloor(edge.to)) return;
    QList<QLineF> lines{ink::edgeLine(scene, edge.from, edge.to)};
    if (kind_ == Barrier::Kind::Ledge)
        ink::addArrow(lines, {lines.front().center(), scene.centreOf(edge.to)}, 5);
    for (const QPen& pen : {QPen(ink::casing, 5), QPen(ink::selected, 2.5)}) {
        painter.setPen(pen);
        painter.drawLines(lines);
    }
}

QString BarrierTool::hint() const {
    return kind_ == Barrier::Kind::Wall
               ? tr("Click an edge, or drag along edges. Right-click or Ctrl+drag erases.")
               : tr("Click on the high side of an edge, or drag with the drop on your right. "
                    "Right-click erases.");
}

} // namespace waysmith::editor
