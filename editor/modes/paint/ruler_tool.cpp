#include "modes/paint/ruler_tool.hpp"

#include "inspect/plain_label.hpp"
#include "overlays/ink.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith::editor {

RulerTool::RulerTool(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::closing, this, &RulerTool::cancel);
    connect(&workspace, &Workspace::routeChanged, this, &RulerTool::search);
}

void RulerTool::press(const Pointer& pointer, const Scene& scene) {
    const Cell cell = nearestCellOf(scene.level.grid, pointer.cell);
    ends_ = {cell, cell};
    search();
}

void RulerTool::drag(const Pointer& pointer) {
    const Cell cell = nearestCellOf(workspace_.level().grid, pointer.cell);
    if (ends_ && std::exchange(ends_->goal, cell) != cell) search();
}

void RulerTool::cancel() {
    ends_.reset();
    search();
}

void RulerTool::search() {
    path_.reset();
    job_.cancel();
    if (!ends_ || !workspace_.route().isCurrent()) return;
    job_.start(
        [map = *workspace_.route().answer().map, ends = *ends_](const KeepGoing& keepGoing) {
            const auto finder = AlgorithmChoice::of(Algorithm::Auto).makeSearch();
            finder->begin(map, {ends.start, ends.goal}, nullptr);
            return Path(runWhile(*finder, keepGoing));
        },
        [this](Path path) {
            path_ = std::move(path);
            emit measured();
        });
}

QStringList RulerTool::reading() const {
    const Grid& grid = workspace_.level().grid;
    const double length =
        lengthOf(grid.offsetBetween(grid.centre(ends_->start), grid.centre(ends_->goal)));
    QStringList parts{tr("%1 cells").arg(costText(length))};
    if (grid.cellSize != 1) parts << tr("%1 in the world").arg(costText(length * grid.cellSize));
    if (path_ && path_->found())
        parts << tr("path cost %1").arg(costText(path_->cost))
              << tr("%1 moves").arg(countText(path_->cells.size() - 1));
    if (path_ && !path_->found()) parts << tr("no path");
    return parts;
}

QString RulerTool::hint() const {
    return ends_ ? tr("%1 to %2: %3")
                       .arg(cellText(ends_->start, workspace_.level().grid),
                            cellText(ends_->goal, workspace_.level().grid), reading().join(" · "))
                 : tr("Drag to measure the distance and the path's cost.");
}

void RulerTool::paint(QPainter& painter, const Scene& scene) const {
    if (!ends_) return;
    if (path_) ink::drawPath(painter, scene, *path_, ink::selected);
    QList<QLineF> lines;
    ink::addLine(lines, scene, scene.level.grid.centre(ends_->start),
                 scene.level.grid.centre(ends_->goal));
    QPainterPath line;
    for (const QLineF& own : lines)
        line.addPolygon(QPolygonF({own.p1(), own.p2()}));
    ink::strokeCased(painter, line, QPen(ink::text, 1.5, Qt::DashLine));
    for (const Cell end : {ends_->start, ends_->goal})
        ink::frameCell(painter, scene, end, ink::text);
}

void RulerTool::preview(QPainter& painter, const Scene& scene, const Pointer& /*pointer*/) const {
    if (!ends_) return;
    const QStringList lines = reading();
    const double pitch = painter.fontMetrics().height() + 4;
    QPointF foot =
        scene.centreOf(ends_->goal) - QPointF(0, pitch * static_cast<double>(lines.size()));
    foot.setY(std::max(foot.y(), pitch));
    for (const QString& line : lines)
        ink::drawTag(painter, scene, std::exchange(foot, foot + QPointF(0, pitch)), line);
}

} // namespace waysmith::editor
