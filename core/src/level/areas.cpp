#include <waysmith/base/text.hpp>
#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith {

bool areaHolds(const LevelObject& object, const Grid& grid, Point position) {
    return object.as<Area>() != nullptr && figureOf(object).contains(position) &&
           grid.floorAt(position) == grid.floorAt(object.at);
}

std::vector<Cell> cellsOfArea(const LevelObject& object, const Grid& grid) {
    std::vector<Cell> cells;
    if (object.as<Area>() == nullptr) return cells;
    const Figure figure = figureOf(object);
    forEachCell(figure.extent().cellsOn(grid).clippedTo(grid.floorBounds(grid.floorAt(object.at))),
                [&](Cell cell) {
                    if (figure.contains(grid.centre(cell))) cells.push_back(cell);
                });
    return cells;
}

std::vector<const LevelObject*> areasAt(const Level& level, Point position) {
    std::vector<const LevelObject*> areas;
    for (const LevelObject& object : level.objects) {
        if (areaHolds(object, level.grid, position)) areas.push_back(&object);
    }
    return areas;
}

std::vector<const LevelObject*> areasNamed(const Level& level, std::string_view name) {
    std::vector<const LevelObject*> areas;
    for (const LevelObject& object : level.objects) {
        if (object.as<Area>() != nullptr && equalsIgnoringCase(labelOf(object), name))
            areas.push_back(&object);
    }
    return areas;
}

bool isInArea(const Level& level, std::string_view name, Point position) {
    return std::ranges::any_of(areasNamed(level, name), [&](const LevelObject* area) {
        return areaHolds(*area, level.grid, position);
    });
}

} // namespace waysmith
