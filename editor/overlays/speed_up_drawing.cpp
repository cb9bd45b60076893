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

/// Through the centres of their cells, and the wider the more of the map they part.
void paintCuts(QPainter& painter, const Scene& scene, const CostMap& map) {
    constexpr double leastPixels = 14;
    const Grid& grid = scene.level.grid;
    std::array<QList<QLineF>, 3> byWidth;
    for (const TableCut& cut : cutsOf(map, scene.viewport.cellsInView(grid),
                                      static_cast<int>(leastPixels / scene.viewport.scale)))
        ink::addLine(byWidth[std::min(cut.depth / 3, 2)], scene, grid.centre(cut.first),
                     grid.centre(cut.last));
    for (const auto& [lines, width, alpha] :
         {std::tuple(byWidth[2], 1.0, 110), {byWidth[1], 2.0, 170}, {byWidth[0], 3.5, 220}}) {
        painter.setPen(QPen(ink::withAlpha(ink::cluster, alpha), width));
        painter.drawLines(lines);
    }
}

} // namespace

void SpeedUpDrawing::paint(QPainter& painter, const Scene& scene, const CostMap& map) {
    const SpeedUpKind kind = speedUpKindOf(map);
    if (kind == SpeedUpKind::None || map.grid() != scene.level.grid) return;
    painter.save();
    if (kind == SpeedUpKind::Hierarchy) {
        paintHierarchy(painter, scene, map);
    } else {
        paintCuts(painter, scene, map);
    }
    painter.restore();
}

Legend SpeedUpDrawing::legendOf(const CostMap& map) {
    using Symbol = LegendEntry::Symbol;
    if (speedUpKindOf(map) == SpeedUpKind::None) return {};
    if (speedUpKindOf(map) == SpeedUpKind::Tiles)
        return {{tr("cut between tiles"), ink::cluster, Symbol::Line}};
    if (speedUpKindOf(map) == SpeedUpKind::Dissection)
        return {{tr("cut, wider if higher"), ink::cluster, Symbol::Line}};
    return {{tr("subgoal, larger by rank"), ink::portal, Symbol::Dot},
            {tr("direct arc"), ink::portal, Symbol::Line}};
}

} // namespace waysmith::editor
