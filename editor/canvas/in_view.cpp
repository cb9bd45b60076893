#include "canvas/in_view.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {
namespace {

/// Goes through the cells in view, or through a few in each row if there are very many.
template <class Visit>
void sampleView(const Scene& scene, const Visit& visit) {
    constexpr std::int64_t mostSamples = 100'000;
    const CellRect area = scene.viewport.cellsInView(scene.level.grid);
    if (area.empty()) return;
    const auto stride =
        static_cast<int>(std::int64_t{area.width()} * area.height() / mostSamples) + 1;
    for (int y = area.top; y < area.bottom; ++y) {
        // Each row begins elsewhere, or a road could run between the samples.
        for (int x = area.left + y * (y + 1) / 2 % stride; x < area.right; x += stride)
            visit(Cell{x, y});
    }
}

bool hasAnyInView(const Layer<std::uint8_t>& layer, const Scene& scene) {
    if (layer.isUntouched()) return false;
    bool isFound = false;
    sampleView(scene, [&](Cell cell) {
        isFound = isFound || (layer.at(cell) > 0 && scene.showsCell(cell));
    });
    return isFound;
}

bool crossesView(const Link& link, const Scene& scene) {
    if (scene.showsCell(link.from) || scene.showsCell(link.to)) return true;
    const Grid& grid = scene.level.grid;
    const QRectF box = QRectF(scene.centreOf(link.from), scene.centreOf(link.to)).normalized();
    return grid.floorOf(link.from) == grid.floorOf(link.to) &&
           scene.shows(grid.floorOf(link.from)) &&
           box.adjusted(-1, -1, 1, 1).intersects(scene.viewport.screen());
}

bool mayShow(const LevelObject& object, const Scene& scene) {
    const Grid& grid = scene.level.grid;
    if (object.as<Prop>() != nullptr || object.as<Door>() != nullptr)
        return !cellsRound(object, grid).clippedTo(scene.viewport.cellsInView(grid)).empty();
    if (object.as<Area>() != nullptr) {
        const Extent box = figureOf(object).extent();
        return scene.viewport.screen().intersects(
            {scene.viewport.toScreen(box.low), scene.viewport.toScreen(box.high)});
    }
    const bool isFixture = object.as<Light>() != nullptr || object.as<Chest>() != nullptr ||
                           object.as<DoorKey>() != nullptr;
    return !isFixture || scene.showsCell(grid.cellAt(object.at));
}

} // namespace

Level partInView(const Scene& scene) {
    Level part = scene.level;
    const auto keep = [&](auto& list, MapLayer layer, const auto& shows) {
        std::erase_if(list,
                      [&](const auto& entry) { return scene.hidden.has(layer) || !shows(entry); });
    };
    const auto showsEdge = [&](const auto& edge) {
        return scene.showsCell(edge.from) || scene.showsCell(edge.to);
    };
    keep(part.markers, MapLayer::Markers,
         [&](const Marker& marker) { return scene.showsCell(marker.at); });
    keep(part.links, MapLayer::Links, [&](const Link& link) { return crossesView(link, scene); });
    keep(part.joins, MapLayer::Links, showsEdge);
    keep(part.barriers, MapLayer::Barriers, showsEdge);
    keep(part.objects, MapLayer::Objects,
         [&](const LevelObject& object) { return mayShow(object, scene); });
    for (const auto& [values, layer] : {std::pair(&part.heights, MapLayer::Heights),
                                        std::pair(&part.penalties, MapLayer::Penalties)}) {
        if (scene.hidden.has(layer) || !hasAnyInView(*values, scene)) *values = {};
    }
    if (scene.hidden.has(MapLayer::Penalties)) part.wallCost = {};
    return part;
}

TerrainSet terrainsInView(const Scene& scene) {
    TerrainSet found;
    if (scene.hidden.has(MapLayer::Terrain)) return found;
    const Grid& grid = scene.level.grid;
    sampleView(scene, [&](Cell cell) {
        TerrainId terrain = scene.level.cells.at(cell);
        // What lies below shows through a hole.
        for (int floor = grid.floorOf(cell);
             terrain == TerrainId::Outside && floor > 0 && grid.isOnAFloor(cell); --floor)
            terrain = scene.level.cells.at(grid.onFloor(cell, floor - 1));
        const auto index = static_cast<std::size_t>(terrain);
        if (!found[index] && scene.showsCell(cell)) found.set(index);
    });
    return found;
}

} // namespace waysmith::editor
