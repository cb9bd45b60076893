#include "modes/paint/crossing_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "inspect/plain_label.hpp"
#include "overlays/ink.hpp"

#include <array>

namespace waysmith::editor {
namespace {

/// Ramps and stairs that are dragged on one floor end on the next, which may be new.
std::pair<Cell, Cell> endsOnceBuilt(const Crossing& crossing, const Grid& before,
                                    const Grid& after) {
    const int own = before.floorOf(crossing.from);
    int next = before.floorOf(crossing.to);
    if (next == own) next += crossing.goesDown ? -1 : 1;
    const int cellars = next < 0 ? 1 : 0;
    const auto placed = [&](Cell cell, int floor) {
        return after.onFloor(before.onFloor(cell, 0), floor + cellars);
    };
    return {placed(crossing.from, own),
            placed(crossing.to, crossing.kind == Crossing::Kind::Bridge ? own : next)};
}

} // namespace

Crossing CrossingTool::crossingTo(const Pointer& pointer) const {
    const Level& level = workspace_.level();
    const Cell to = nearestCellOf(level.grid, pointer.cell);
    const TerrainId terrain = level.passage(box_.terrain(), {}).blocked
                                  ? level.findTerrain("road").value_or(TerrainId{0})
                                  : box_.terrain();
    return {kind_, from_.value_or(to), to, box_.size(), terrain, pointer.holds(Qt::ShiftModifier)};
}

void CrossingTool::press(const Pointer& pointer, const Scene& scene) {
    from_ = nearestCellOf(scene.level.grid, pointer.cell);
}

void CrossingTool::release(const Pointer& pointer) {
    const Crossing crossing = crossingTo(pointer);
    const Result<Level> built = withCrossing(workspace_.level(), crossing);
    from_.reset();
    if (!built) {
        emit workspace_.editRefused(QString::fromStdString(built.error().cause));
        return;
    }
    const std::array names{tr("Bridge"), tr("Ramp"), tr("Stairs")};
    const auto [from, to] = endsOnceBuilt(crossing, workspace_.level().grid, built->grid);
    const QString name = tr("%1 from %2 to %3")
                             .arg(names.at(static_cast<std::size_t>(kind_)),
                                  cellText(from, built->grid), cellText(to, built->grid));
    const bool addsCellar =
        pointer.holds(Qt::ShiftModifier) && built->grid.floors != workspace_.level().grid.floors;
    if (workspace_.document().edit(EditName::whole(name), [&](Level& level) { level = *built; }) &&
        addsCellar)
        camera_.showFloor(1);
}

void CrossingTool::rightClick(const Pointer& pointer, const Scene& /*scene*/) {
    const auto endsHere = [&](const auto& way) {
        return way.from == pointer.cell || way.to == pointer.cell;
    };
    workspace_.document().edit(tr("Part Floors"), [&](Level& level) {
        std::erase_if(level.joins, endsHere);
        std::erase_if(level.links, [&](const Link& link) {
            return endsHere(link) && level.grid.floorOf(link.from) != level.grid.floorOf(link.to);
        });
    });
}

void CrossingTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const Grid& grid = scene.level.grid;
    const Crossing crossing = crossingTo(pointer);
    const int floor = grid.floorOf(crossing.to);
    std::vector<Span> cells;
    QList<QLineF> arrows;
    for (const std::vector<Cell>& lane : lanesOf(crossing, grid)) {
        for (const Cell own : lane) {
            const Cell cell = grid.onFloor(own, floor);
            cells.push_back({cell.y, cell.x, cell.x + 1});
        }
        ink::addArrow(arrows,
                      {scene.centreOf(grid.onFloor(lane.front(), floor)),
                       scene.centreOf(grid.onFloor(lane.back(), floor))},
                      8);
    }
    highlightShape(painter, scene, tidied(grid, std::move(cells)), ink::withAlpha(ink::join, 90));
    painter.setPen(QPen(ink::text, 1.5));
    painter.drawLines(arrows);
}

QString CrossingTool::hint() const {
    const std::array how{tr("Drag from bank to bank. Shift digs a tunnel."),
                         tr("Drag from the ramp's foot to its head. Shift goes down."),
                         tr("Drag from the stairs' foot to their head. Shift goes down.")};
    return tr("%1 Right-click an end to part the floors.")
        .arg(how.at(static_cast<std::size_t>(kind_)));
}

} // namespace waysmith::editor
