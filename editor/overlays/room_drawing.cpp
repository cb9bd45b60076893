#include "overlays/room_drawing.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"
#include "overlays/unit_body.hpp"

#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {
namespace {

constexpr int mostCellsForRoom = 40'000;

/// Empty if there are too many to look at.
CellRect cellsForRoom(const Scene& scene) {
    const CellRect area = scene.viewport.cellsInView(scene.level.grid);
    return area.empty() || area.width() * area.height() > mostCellsForRoom ? CellRect{} : area;
}

bool fitsOver(const CostMap& map, Cell cell, int size) {
    bool fits = false;
    forEachCell({cell.x - size + 1, cell.y - size + 1, cell.x + 1, cell.y + 1},
                [&](Cell place) { fits = fits || map.stepCost(place); });
    return fits;
}

/// The edges that the profile can cross one way, and neither way.
std::array<QList<QLineF>, 2> cliffsInView(const Scene& scene, const CostMap& map,
                                          const Profile& profile) {
    std::array<QList<QLineF>, 2> edges;
    if (!profile.maxClimb && !profile.maxDrop) return edges;
    const Level& level = scene.level;
    const Compass compass(level.grid.layout);
    const auto isOpen = [&](Cell cell) { return map.stepCost(cell) || map.isTooNarrow(cell); };
    forEachCell(cellsForRoom(scene), [&](Cell cell) {
        for (Direction edge = 0; edge < compass.edges(); ++edge) {
            const Cell beyond = compass.beyond(cell, edge);
            const int rise = level.heights.at(beyond) - level.heights.at(cell);
            const int refused = static_cast<int>(rise > profile.maxClimb.value_or(rise)) +
                                static_cast<int>(rise > profile.maxDrop.value_or(rise));
            if (rise > 0 && refused > 0 && isOpen(cell) && isOpen(beyond))
                edges.at(refused - 1) << ink::edgeLine(scene, cell, beyond);
        }
    });
    return edges;
}

Shape narrowCellsInView(const Scene& scene, const CostMap& map, const Profile& profile) {
    if (!isBig(profile)) return {};
    std::vector<Span> spans;
    forEachCell(cellsForRoom(scene), [&](Cell cell) {
        if (map.isTooNarrow(cell) && !fitsOver(map, cell, profile.size))
            spans.push_back({cell.y, cell.x, cell.x + 1});
    });
    return tidied(scene.level.grid, spans);
}

/// On the screen. Cells that are too many to trace are too small for lines, and are shaded here.
QPainterPath tracedOrShaded(QPainter& painter, const Scene& scene, const Shape& shape,
                            const QColor& colour) {
    if (cellCountOf(shape) <= mostCellsOutlined)
        return scene.transform().map(outlineOf(scene.level.grid, shape));
    highlightShape(painter, scene, shape, ink::withAlpha(colour, 60));
    return {};
}

} // namespace

void paintRoom(QPainter& painter, const Scene& scene, const CostMap& map, const Profile& profile) {
    const auto cliffs = cliffsInView(scene, map, profile);
    const double width = std::clamp(scene.viewport.scale / 8, 1.5, 4.0);
    for (const auto& [lines, colour] :
         {std::pair(cliffs[0], ink::coarse), {cliffs[1], ink::alarm}}) {
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(lines);
    }
    const QPainterPath narrow =
        tracedOrShaded(painter, scene, narrowCellsInView(scene, map, profile), ink::cluster);
    // A light line beside each dark one shows on dark terrain.
    for (const auto& [shift, colour] :
         {std::pair(2, ink::withAlpha(ink::casing, 150)), {1, ink::cluster}, {0, ink::cluster}}) {
        QBrush hatching(colour, Qt::BDiagPattern);
        hatching.setTransform(QTransform::fromTranslate(shift, 0));
        painter.fillPath(narrow, hatching);
    }
}

void paintSweep(QPainter& painter, const Scene& scene, std::span<const Cell> path,
                const Profile& profile) {
    if (!isBig(profile)) return;
    const UnitBody body(scene.level.grid, profile);
    const CellRect area = scene.viewport.cellsInView(scene.level.grid).grown(body.reach());
    std::vector<Span> spans;
    for (const Cell place : path) {
        if (area.contains(place)) body.addTo(spans, place);
    }
    const QPainterPath outline =
        tracedOrShaded(painter, scene, tidied(scene.level.grid, spans), ink::path);
    painter.strokePath(outline, QPen(ink::withAlpha(ink::casing, 200), 3.5));
    painter.strokePath(outline, QPen(ink::path, 1.5));
}

Legend legendOfRoom(const CostMap& map, const Profile& profile) {
    using Symbol = LegendEntry::Symbol;
    const auto tr = [](const char* text) {
        return QCoreApplication::translate("PathOverlay", text);
    };
    const auto showsCliffs = [&](bool isOneWay) {
        return [map, profile, isOneWay](const Scene& scene) {
            const auto [oneWay, bothWays] = cliffsInView(scene, map, profile);
            return isOneWay ? !oneWay.empty() : !bothWays.empty();
        };
    };
    return {{tr("no room"), ink::cluster, Symbol::Hatch,
             [map, profile](const Scene& scene) {
                 return !narrowCellsInView(scene, map, profile).empty();
             }},
            {tr("too steep one way"), ink::coarse, Symbol::Line, showsCliffs(true)},
            {tr("too steep"), ink::alarm, Symbol::Line, showsCliffs(false)}};
}

} // namespace waysmith::editor
