#include "overlays/room_drawing.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {
namespace {

constexpr int mostCellsForRoom = 40'000;

bool needsRoom(const Profile& profile) {
    return profile.size > 1 || profile.radius > radiusThatAlwaysFits;
}

bool fitsOver(const CostMap& map, Cell cell, int size) {
    bool fits = false;
    forEachCell({cell.x - size + 1, cell.y - size + 1, cell.x + 1, cell.y + 1},
                [&](Cell place) { fits = fits || map.stepCost(place); });
    return fits;
}

void paintCliffs(QPainter& painter, const Scene& scene, const CostMap& map, const Profile& profile,
                 CellRect area) {
    const Level& level = scene.level;
    const Compass compass(level.grid.layout);
    const auto isOpen = [&](Cell cell) { return map.stepCost(cell) || map.isTooNarrow(cell); };
    std::array<QList<QLineF>, 2> edges; // Those that it can cross one way, and neither way.
    forEachCell(area, [&](Cell cell) {
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const Cell beyond = compass.beyond(cell, edge);
            const int rise = level.heights.at(beyond) - level.heights.at(cell);
            const int refused = static_cast<int>(rise > profile.maxClimb.value_or(rise)) +
                                static_cast<int>(rise > profile.maxDrop.value_or(rise));
            if (rise > 0 && refused > 0 && isOpen(cell) && isOpen(beyond))
                edges.at(refused - 1) << ink::edgeLine(scene, cell, beyond);
        }
    });
    const double width = std::clamp(scene.viewport.scale / 8, 1.5, 4.0);
    for (const auto& [lines, colour] : {std::pair(edges[0], ink::coarse), {edges[1], ink::alarm}}) {
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(lines);
    }
}

} // namespace

void paintRoom(QPainter& painter, const Scene& scene, const CostMap& map, const Profile& profile) {
    const CellRect area = scene.viewport.cellsInView(scene.level.grid);
    if (area.empty() || area.width() * area.height() > mostCellsForRoom) return;
    if (profile.maxClimb || profile.maxDrop) paintCliffs(painter, scene, map, profile, area);
    if (!needsRoom(profile)) return;
    std::vector<Span> spans;
    forEachCell(area, [&](Cell cell) {
        if (map.isTooNarrow(cell) && !fitsOver(map, cell, profile.size))
            spans.push_back({cell.y, cell.x, cell.x + 1});
    });
    highlightShape(painter, scene, tidied(scene.level.grid, spans),
                   ink::withAlpha(ink::cluster, 110));
}

void paintSweep(QPainter& painter, const Scene& scene, std::span<const Cell> path, int size) {
    if (size == 1) return;
    const CellRect area = scene.viewport.cellsInView(scene.level.grid).grown(size);
    std::vector<Span> spans;
    for (const Cell place : path) {
        for (int row = 0; row < size && area.contains(place); ++row)
            spans.push_back({place.y + row, place.x, place.x + size});
    }
    highlightShape(painter, scene, tidied(scene.level.grid, spans), ink::withAlpha(ink::path, 45));
}

Legend legendOfRoom(const Profile& profile) {
    const auto tr = [](const char* text) {
        return QCoreApplication::translate("PathOverlay", text);
    };
    Legend legend;
    if (needsRoom(profile)) legend.push_back({tr("no room"), ink::cluster.lighter(150)});
    if (profile.maxClimb || profile.maxDrop) {
        legend.push_back({tr("too steep one way"), ink::coarse, LegendEntry::Symbol::Line});
        legend.push_back({tr("too steep"), ink::alarm, LegendEntry::Symbol::Line});
    }
    return legend;
}

} // namespace waysmith::editor
