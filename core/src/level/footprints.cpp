#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>

namespace waysmith {
namespace {

bool blocksMovement(const LevelObject& object) {
    const Solidity* solidity = solidityOf(object);
    const auto* door = object.as<Door>();
    return solidity != nullptr && solidity->blocksMovement && (door == nullptr || !door->open);
}

/// Whether a figure comes nearer than half a cell to the cell's centre. No straight step between
/// two cells that it does not cover can touch it.
bool coversCell(const Grid& grid, const Figure& figure, Cell cell) {
    return figure.distanceTo(grid.centre(cell)) < 0.5 - 1e-6;
}

} // namespace

std::vector<Figure> solidFigures(const Level& level) {
    std::vector<Figure> figures;
    for (const LevelObject& object : level.objects) {
        if (blocksMovement(object)) figures.push_back(figureOf(object));
    }
    return figures;
}

bool hasDoorInTheWay(const Level& level) {
    return std::ranges::any_of(level.objects, [](const LevelObject& object) {
        return object.as<Door>() != nullptr && blocksMovement(object);
    });
}

Level withDoorsOpen(Level level) {
    for (LevelObject& object : level.objects) {
        if (auto* door = std::get_if<Door>(&object.body)) door->open = true;
    }
    return level;
}

Layer<bool> coveredCells(const Grid& grid, std::span<const Figure> figures) {
    Layer<bool> covered(grid.width, grid.height, false);
    for (const Figure& figure : figures) {
        const CellRect area = figure.extent().cellsOn(grid).clippedTo(grid.bounds());
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (!covered.at({x, y}) && coversCell(grid, figure, {x, y}))
                    covered.set({x, y}, true);
            }
        }
    }
    return covered;
}

const LevelObject* objectCovering(const Level& level, Cell cell) {
    const Point centre = level.grid.centre(cell);
    const auto found = std::ranges::find_if(level.objects, [&](const LevelObject& object) {
        return blocksMovement(object) && distanceBetween(centre, object.at) < 2 * maxObjectSize &&
               coversCell(level.grid, figureOf(object), cell);
    });
    return found != level.objects.end() ? &*found : nullptr;
}

} // namespace waysmith
