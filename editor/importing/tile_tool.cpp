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

Cell TileTool::tileUnder(Cell cell) const {
    const Cell fine = cell + shift_;
    return fine.x < 0 || fine.y < 0 ? Cell{-1, -1} : Cell{fine.x / parts_, fine.y / parts_};
}

void TileTool::follow(const Level& level) {
    parts_ = level.import.subdivision;
    shift_ = level.import.origin - Cell{map_.origin.x * parts_, map_.origin.y * parts_} -
             level.grid.onFloor({}, level.import.floor);
}

void TileTool::press(const Pointer& pointer, const Scene& /*scene*/) {
    last_ = tileUnder(pointer.cell);
    layer_ = topLayerAt(last_);
    emit pointedAt(pointer.cell);
    if (const SourceTile* tile = tileAt(last_, layer_)) emit chosen(*tile);
}

void TileTool::drag(const Pointer& pointer) {
    const Cell from = std::exchange(last_, tileUnder(pointer.cell));
    if (from == last_ || !map_.grid.contains(from) || !map_.grid.contains(last_)) return;
    for (const Cell cell : map_.grid.line(from, last_)) {
        if (const SourceTile* tile = tileAt(cell, layer_)) emit chosen(*tile);
    }
}

void TileTool::rightClick(const Pointer& pointer, const Scene& /*scene*/) {
    const Cell cell = tileUnder(pointer.cell);
    if (const SourceTile* tile = tileAt(cell, topLayerAt(cell))) emit cleared(*tile);
}

void TileTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    const Cell cell = tileUnder(pointer.cell);
    const SourceLayer* layer = topLayerAt(cell);
    if (layer == nullptr) return;
    highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
    const Terrain* terrain = scene.level.terrainAt(pointer.cell);
    const QString name = QString::fromStdString(tileAt(cell, layer)->name);
    ink::drawTag(painter, scene, pointer.screen - QPointF(0, 16),
                 tr("%1 → %2").arg(name, terrain != nullptr ? QString::fromStdString(terrain->name)
                                                            : tr("off the map")));
}

QString TileTool::hint() const {
    return tr("Right-click takes a tile's own choice back. The wheel zooms.");
}

} // namespace waysmith::editor
