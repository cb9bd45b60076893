#include "overlays/speed_up_drawing.hpp"

#include "level/cost_field.hpp"
#include "overlays/ink.hpp"
#include "search/speed_up.hpp"

namespace waysmith::editor {
namespace {

void paintHierarchy(QPainter& painter, const Scene& scene, const Hierarchy& hierarchy) {
    // From afar, any more would hide the map.
    const bool isClose = scene.viewport.scale >= 5;
    const std::size_t mostNodes = isClose ? 2500 : 250;
    const qsizetype mostArcs = isClose ? 4000 : 0;
    const CellRect inView = scene.viewport.cellsInView(scene.level.grid);
    std::vector<NodeId> nodes;
    for (NodeId node = hierarchy.size(); node-- > 0 && nodes.size() < mostNodes;) {
        if (inView.contains(hierarchy.cellOf(node))) nodes.push_back(node);
    }
    const Hierarchy::Lists& lists = hierarchy.lists();
    QList<QLineF> lines;
    for (const NodeId node : nodes) {
        for (auto arc = lists.firstArc[node];
             arc < lists.firstArc[node + 1] && lines.size() < mostArcs; ++arc) {
            if (lists.halves[arc].skipped != Leg::nowhere) continue;
            lines << QLineF(scene.centreOf(hierarchy.cellOf(node)),
                            scene.centreOf(hierarchy.cellOf(lists.arcs[arc].node())));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, lines.size() < 600);
    painter.setPen(QPen(ink::withAlpha(ink::portal, 110), 0));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink::portal);
    const double smallest = std::clamp(scene.viewport.scale / 7, 1.2, 3.0);
    for (const NodeId node : nodes) {
        const double rank = (node + 1.0) / hierarchy.size();
        const double radius = smallest * (1 + std::pow(rank, isClose ? 8 : 60));
        painter.drawEllipse(scene.pinOf(hierarchy.cellOf(node)), radius, radius);
    }
}

/// Through the centres of the cells that a search stops at.
void paintTileLines(QPainter& painter, const Scene& scene) {
    constexpr int side = TileCrossings::side;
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
    const SpeedUp* speedUp = speedUpOf(map);
    if (speedUp == nullptr || map.grid() != scene.level.grid) return;
    painter.save();
    if (speedUp->hierarchy) paintHierarchy(painter, scene, *speedUp->hierarchy);
    if (speedUp->tiles) paintTileLines(painter, scene);
    if (!landmarks_) {
        landmarks_.emplace();
        const auto distances = speedUp->landmarks.distances;
        for (CellIndex index = 0; index < distances.size(); ++index) {
            if (std::ranges::min(distances[index]) == 0)
                landmarks_->push_back(fieldOf(map).view().cellOf(index));
        }
    }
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
    if (speedUpOf(map) == nullptr) return {};
    const LegendEntry landmark{tr("landmark"), ink::portal, Symbol::Diamond};
    if (speedUpOf(map)->tiles) return {landmark, {tr("tile line"), ink::portal, Symbol::Line}};
    if (!speedUpOf(map)->hierarchy) return {landmark};
    return {{tr("subgoal, larger by rank"), ink::portal, Symbol::Dot},
            {tr("direct arc"), ink::portal, Symbol::Line}};
}

} // namespace waysmith::editor
