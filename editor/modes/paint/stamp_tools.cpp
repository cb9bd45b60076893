#include "modes/paint/stamp_tools.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/ink.hpp"
#include "overlays/object_overlay.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/stamps.hpp>

namespace waysmith::editor {
namespace {

constexpr std::size_t mostCellsTraced = 10'000;

} // namespace

void CaptureTool::release(const Pointer& pointer) {
    const Level& level = workspace_.level();
    const Shape block =
        box_.onTheFloor(rectangleShape(level.grid, corner_, pointer.cell, ShapeStyle::Filled));
    if (block.empty()) return;
    if (pointer.cell == corner_) {
        box_.setTerrain(level.cells.at(corner_));
        emit box_.terrainPicked();
    } else {
        box_.takeStamp(stampOf(level, block, ~workspace_.document().hiddenLayers()));
    }
}

void CaptureTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const Shape block = rectangleShape(scene.level.grid, corner_, pointer.cell, ShapeStyle::Filled);
    const QColor shade = ink::withAlpha(ink::selected, 60);
    if (cellCountOf(block) <= mostCellsTraced) {
        highlightShape(painter, scene, block, shade);
    } else {
        painter.fillRect(QRectF(scene.centreOf(corner_), scene.centreOf(pointer.cell)).normalized(),
                         shade);
    }
}

void StampTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    workspace_.document().beginGesture(tr("Stamp"));
    place(pointer.cell, LayerSet::all());
}

void StampTool::drag(const Pointer& pointer) {
    // A trail of guards or markers is never what is wanted.
    if (pointer.cell != last_)
        place(pointer.cell, {MapLayer::Terrain, MapLayer::Heights, MapLayer::Penalties});
}

void StampTool::place(Cell at, LayerSet layers) {
    last_ = at;
    if (!box_.stamp()) return;
    Document& document = workspace_.document();
    document.extendGesture([&](Level& level) {
        const auto covered =
            placeStamp(level, *box_.stamp(), at, layers & document.editableLayers());
        if (!covered) emit document.editRefused(QString::fromStdString(covered.error().cause));
    });
}

void StampTool::trace(const Grid& grid) const {
    traced_ = {box_.stamp(), grid.layout};
    shown_ = *box_.stamp();
    if (!hasLikeCells(grid, shown_.grid))
        shown_ = {.grid = {shown_.grid.width, shown_.grid.height, grid.layout},
                  .terrains = shown_.terrains,
                  .cells = shown_.cells,
                  .heights = shown_.heights};
    const Level& stamp = shown_;
    handle_ = handleOf(stamp);
    patches_.clear();
    edge_.clear();
    if (stamp.grid.cellCount() > mostCellsTraced) {
        edge_.addRect(0, 0, stamp.grid.extent().x, stamp.grid.extent().y);
        return;
    }
    Shape all;
    for (std::size_t terrain = 0; terrain < stamp.terrains.size(); ++terrain) {
        const Shape cells = cellsOfTerrain(stamp, static_cast<TerrainId>(terrain));
        patches_.emplace_back(ink::withAlpha(colourOf(stamp.terrains[terrain]), 200),
                              outlineOf(stamp.grid, cells));
        all = unionOf(all, cells);
    }
    edge_ = outlineOf(stamp.grid, all);
}

void StampTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    if (!box_.stamp()) return;
    if (traced_ != std::pair(box_.stamp(), scene.level.grid.layout)) trace(scene.level.grid);
    Viewport shifted = scene.viewport;
    shifted.floor.reset();
    shifted.origin =
        shifted.origin - scene.level.grid.centre(pointer.cell) + shown_.grid.centre(handle_);
    const Scene own{shown_, shifted};
    for (const auto& [colour, patch] : patches_)
        painter.fillPath(own.transform().map(patch), colour);
    ink::strokeCased(painter, own.transform().map(edge_), QPen(ink::selected, 1.5));
    FigureOverlay().paint(painter, own);
    ObjectOverlay().paint(painter, own);
}

QString StampTool::hint() const {
    return box_.stamp() ? tr("Click to stamp. X and Y flip, Z turns. Right-drag takes another; "
                             "Escape puts it away.")
                        : tr("Drag with the right button to take a stamp, or paste one.");
}

} // namespace waysmith::editor
