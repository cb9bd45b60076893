#include <waysmith/base/text.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {

bool isInTheWay(const LevelObject& object) {
    const Solidity* solidity = solidityOf(object);
    const auto* door = object.as<Door>();
    return solidity != nullptr && solidity->blocksMovement && (door == nullptr || !door->open);
}

bool opensFor(const LevelObject& object, const Profile& profile) {
    const auto* door = object.as<Door>();
    return door != nullptr && door->canBeOpened() &&
           (door->key.empty() || findName(profile.keys, door->key));
}

CellRect cellsRound(const LevelObject& object, const Grid& grid) {
    double reach = 0;
    if (const auto* door = object.as<Door>()) reach = door->width / 2 + 0.2;
    if (const auto* prop = object.as<Prop>()) {
        if (prop->form == Prop::Form::Circle) reach = prop->radius;
        if (prop->form == Prop::Form::Box) reach = lengthOf({prop->length, prop->width}) / 2;
        for (const Point corner : prop->corners)
            reach = std::max(reach, lengthOf(corner));
    }
    const CellRect cells = Extent::around(object.at, reach).cellsOn(grid);
    return grid.hasFloors() ? cells.clippedTo(grid.floorBounds(grid.floorAt(object.at))) : cells;
}

std::vector<Cell> cellsUnder(const LevelObject& object, const Grid& grid, CellRect area) {
    std::vector<Cell> cells;
    area = area.clippedTo(cellsRound(object, grid)).clippedTo(grid.bounds());
    if (area.empty()) return cells;
    const Figure figure = figureOf(object);
    area = area.clippedTo(figure.extent().cellsOn(grid));
    // No straight step between two of the other cells can touch the figure.
    forEachCell(area, [&](Cell cell) {
        if (figure.distanceTo(grid.centre(cell)) < 0.5 - 1e-6) cells.push_back(cell);
    });
    return cells;
}

void markCovered(const Level& level, const Profile& profile, CellRect area, Layer<bool>& covered) {
    if (area == level.grid.bounds()) {
        covered = {area.width(), area.height(), false};
    } else {
        for (int y = area.top; y < area.bottom; ++y)
            covered.fillRow({area.left, y}, area.width(), false);
    }
    for (const LevelObject& object : level.objects) {
        if (!isInTheWay(object) || opensFor(object, profile)) continue;
        for (const Cell cell : cellsUnder(object, level.grid, area))
            covered.set(cell, true);
    }
}

bool hasDoorInTheWay(const Level& level) {
    return std::ranges::any_of(level.objects, [](const LevelObject& object) {
        return object.as<Door>() != nullptr && isInTheWay(object);
    });
}

Level withDoorsOpen(Level level) {
    for (LevelObject& object : level.objects) {
        if (auto* door = std::get_if<Door>(&object.body)) door->open = true;
    }
    return level;
}

const LevelObject* objectCovering(const Level& level, Cell cell) {
    const auto found = std::ranges::find_if(level.objects, [&](const LevelObject& object) {
        return isInTheWay(object) && !cellsUnder(object, level.grid, CellRect::of(cell)).empty();
    });
    return found != level.objects.end() ? &*found : nullptr;
}

} // namespace waysmith
