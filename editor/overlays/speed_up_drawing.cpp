#include "overlays/speed_up_drawing.hpp"

#include "overlays/ink.hpp"

#include <waysmith/tools/inspection/cost_maps.hpp>

namespace waysmith::editor {
namespace {

void paintHierarchy(QPainter& painter, const Scene& scene, const CostMap& map) {
    // From afar, any more would hide the map.
    const bool isClose = scene.viewport.scale >= 5;
    const qsizetype mostArcs = isClose ? 4000 : 0;
    const std::vector<Subgoal> subgoals =
        subgoalsOf(map, scene.viewport.cellsInView(scene.level.grid), isClose ? 2500 : 250);
    QList<QLineF> lines;
    for (const Subgoal& subgoal : subgoals) {
        for (const Cell higher : subgoal.above) {
            if (lines.size() < mostArcs)
                ink::addLine(lines, scene, scene.level.grid.centre(subgoal.at),
                             scene.level.grid.centre(higher));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, lines.size() < 600);
    painter.setPen(QPen(ink::withAlpha(ink::portal, 110), 0));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink::portal);
    const double smallest = std::clamp(scene.viewport.scale / 7, 1.2, 3.0);
    for (const Subgoal& subgoal : subgoals) {
        const double radius = smallest * (1 + std::pow(subgoal.rank, isClose ? 8 : 60));
        painter.drawEllipse(scene.pinOf(subgoal.at), radius, radius);
    }
}

/// Through the centres of the cells that a search stops at.
void paintTileLines(QPainter& painter, const Scene& scene) {
    constexpr int side = searchTileSide;
    if (scene.viewport.scale * side < 12) return;
    const CellRect area = scene.viewport.cellsInView(scene.level.grid);
    const auto middleOf = [&](Cell cell) {
        return (scene.centreOf(cell) + scene.centreOf(cell + Cell{1, 1})) / 2 -
               (scene.centreOf({2, 2}) - scene.centreOf({0, 0})) / 4;
    };
    const QRectF box(middleOf({area.left, area.top}), middleOf({area.right - 1, area.bottom - 1}));
    QList<QLineF> lines;
    for (int x = (area.left + side - 1) / side * side; x < area.right; x += side)
        lines << QLineF(middleOf({x, 0}).x(), box.top(), middleOf({x, 0}).x(), box.bottom());
    for (int y = (area.top + side - 1) / side * side; y < area.bottom; y += side)
        lines << QLineF(box.left(), middleOf({0, y}).y(), box.right(), middleOf({0, y}).y());
    painter.setPen(QPen(ink::withAlpha(ink::portal, 170), scene.viewport.scale >= 6 ? 2 : 0));
    painter.drawLines(lines);
}

} // namespace

void SpeedUpDrawing::paint(QPainter& painter, const Scene& scene, const CostMap& map) {
    const SpeedUpKind kind = speedUpKindOf(map);
    if (kind == SpeedUpKind::None || map.grid() != scene.level.grid) return;
    painter.save();
    if (kind == SpeedUpKind::Hierarchy) paintHierarchy(painter, scene, map);
    if (kind == SpeedUpKind::TilesAndLandmarks) paintTileLines(painter, scene);
    if (!landmarks_) landmarks_ = landmarksOf(map);
    painter.setPen(QPen(ink::casing, 1.5));
    painter.setBrush(ink::portal);
    for (const Cell landmark : *landmarks_) {
        painter.drawPolygon(
            QPolygonF{{-9, 0}, {0, -9}, {9, 0}, {0, 9}}.translated(scene.pinOf(landmark)));
    }
    painter.restore();
}

Legend SpeedUpDrawing::legendOf(const CostMap& map) {
    using Symbol = LegendEntry::Symbol;
    if (speedUpKindOf(map) == SpeedUpKind::None) return {};
    const LegendEntry landmark{tr("landmark"), ink::portal, Symbol::Diamond};
    if (speedUpKindOf(map) == SpeedUpKind::TilesAndLandmarks)
        return {landmark, {tr("tile line"), ink::portal, Symbol::Line}};
    if (speedUpKindOf(map) == SpeedUpKind::Landmarks) return {landmark};
    return {{tr("subgoal, larger by rank"), ink::portal, Symbol::Dot},
            {tr("direct arc"), ink::portal, Symbol::Line}};
}

} // namespace waysmith::editor
