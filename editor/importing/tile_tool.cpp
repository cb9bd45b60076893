#include "importing/tile_tool.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"

namespace waysmith::editor {

const SourceTile* TileTool::tileAt(Cell cell, const SourceLayer* layer) const {
    if (layer == nullptr || !map_.grid.contains(cell)) return nullptr;
    const std::uint32_t entry =
        layer->tiles[static_cast<std::size_t>(cell.y) * map_.grid.width + cell.x];
    return entry != 0 ? &map_.tiles[entry - 1] : nullptr;
}

const SourceLayer* TileTool::topLayerAt(Cell cell) const {
    const auto top =
        std::find_if(map_.layers.rbegin(), map_.layers.rend(),
                     [&](const SourceLayer& layer) { return tileAt(cell, &layer) != nullptr; });
    return top != map_.layers.rend() ? &*top : nullptr;
}

void TileTool::press(const Pointer& pointer, const Scene& scene) {
    shift_ = scene.level.import.origin - map_.origin;
    last_ = pointer.cell;
    layer_ = topLayerAt(last_ + shift_);
    if (const SourceTile* tile = tileAt(last_ + shift_, layer_)) emit chosen(*tile);
}

void TileTool::drag(const Pointer& pointer) {
    const Cell from = std::exchange(last_, pointer.cell);
    if (from == last_) return;
    for (const Cell cell : map_.grid.line(from + shift_, last_ + shift_)) {
        if (const SourceTile* tile = tileAt(cell, layer_)) emit chosen(*tile);
    }
}

void TileTool::rightClick(const Pointer& pointer, const Scene& scene) {
    const Cell cell = pointer.cell + scene.level.import.origin - map_.origin;
    if (const SourceTile* tile = tileAt(cell, topLayerAt(cell))) emit cleared(*tile);
}

void TileTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const Cell cell = pointer.cell + scene.level.import.origin - map_.origin;
    const SourceLayer* layer = topLayerAt(cell);
    if (layer == nullptr) return;
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
    const Terrain* terrain = scene.level.terrainAt(pointer.cell);
    const QString name =
        QString::fromStdString(layer->name + " " + tileAt(cell, layer)->name).trimmed();
    ink::drawTag(painter, scene, pointer.screen - QPointF(0, 16),
                 tr("%1 → %2").arg(name, terrain != nullptr ? QString::fromStdString(terrain->name)
                                                            : tr("off the map")));
}

QString TileTool::hint() const {
    return tr("Right-click takes a tile's own choice back. The wheel zooms.");
}

} // namespace waysmith::editor
