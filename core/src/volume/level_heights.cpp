#include "volume/level_heights.hpp"

#include <waysmith/level/floors.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/volume/points.hpp>

namespace waysmith {
namespace {

std::array<float, 3> cornerAtHeight(Point point, double height) {
    return narrowed({point.x, point.y, height});
}

} // namespace

LevelHeights::LevelHeights(const Level& level, double ceiling)
    : level_(level), ceiling_(ceiling), base_(elevationOf(level, 0)) {
    for (const Floor& floor : level.floors)
        base_ = std::min(base_, floor.elevation);
}

double LevelHeights::unboundedTop(Cell cell) const {
    const Terrain* terrain = level_.terrainAt(cell);
    if (terrain == nullptr) return HUGE_VAL;
    const bool stands = terrain->blocksMovement && (terrain->blocksSight || terrain->height);
    return surfaceOf(level_, cell) + (stands ? terrain->height.value_or(HUGE_VAL) : 0);
}

HeightRange LevelHeights::reaching(Cell cell, double top) const {
    const Grid& all = level_.grid;
    if (!all.hasFloors()) return {base_, std::min(top, ceiling_)};
    const double ground = surfaceOf(level_, cell);
    HeightRange heights{
        base_,
        std::min(top < HUGE_VAL ? top : storeyTopOf(level_.floors, all.floorOf(cell), ground),
                 ceiling_)};
    for (int floor = 0; floor < all.floors.count; ++floor) {
        const Cell other = all.onFloor(cell, floor);
        if (level_.terrainAt(other) == nullptr) continue;
        const double surface = surfaceOf(level_, other);
        if (surface < ground) heights.bottom = ground - floorSlab;
        if (surface > ground) heights.top = std::min(heights.top, surface);
    }
    return heights;
}

HeightRange LevelHeights::ofCell(Cell place, int floor) const {
    const Cell cell = level_.grid.onFloor(place, floor);
    if (level_.terrainAt(cell) != nullptr) return reaching(cell, unboundedTop(cell));
    for (int other = 1; other < level_.grid.floors.count; ++other) {
        if (floor > 0 || level_.terrainAt(level_.grid.onFloor(place, other)) != nullptr) return {};
    }
    return {base_, ceiling_};
}

HeightRange LevelHeights::ofObject(const LevelObject& object) const {
    const Cell cell = level_.grid.cellAt(object.at);
    return reaching(cell, surfaceOf(level_, cell) + solidityOf(object)->height.value_or(HUGE_VAL));
}

LevelObject seenFromAbove(const LevelObject& object, const Grid& grid) {
    return {.at = grid.pointOnFloor(object.at, 0), .facing = object.facing, .body = object.body};
}

std::vector<Point> prismOutlineOf(const LevelObject& object) {
    Figure figure = figureOf(object);
    constexpr int sides = 16;
    const double outer = figure.radius / headingOf(180.0 / sides).x;
    for (int corner = figure.isCircle() ? 0 : sides; corner < sides; ++corner)
        figure.corners.push_back(figure.centre + headingOf(360.0 * corner / sides) * outer);
    return std::move(figure.corners);
}

void addSides(std::span<const Point> corners, HeightRange heights,
              std::vector<Triangle>& triangles) {
    const auto [bottom, top] = heights;
    for (std::size_t index = corners.size() > 2 ? 0 : 1; index < corners.size(); ++index) {
        const Point a = corners[index];
        const Point b = corners[(index + 1) % corners.size()];
        triangles.push_back(
            {cornerAtHeight(a, bottom), cornerAtHeight(b, bottom), cornerAtHeight(b, top)});
        triangles.push_back(
            {cornerAtHeight(a, bottom), cornerAtHeight(b, top), cornerAtHeight(a, top)});
    }
}

// The lid is cut off an ear at a time, as the outline may be concave.
void addPrism(std::vector<Point> corners, HeightRange heights, double base,
              std::vector<Triangle>& triangles) {
    addSides(corners, heights, triangles);
    const Figure outline{.corners = corners};
    for (std::size_t at = 0, misses = 0; corners.size() > 2; at = (at + 1) % corners.size()) {
        const Figure ear{.corners = {corners[at], corners[(at + 1) % corners.size()],
                                     corners[(at + 2) % corners.size()]}};
        const auto pokesIn = [&](Point corner) {
            return std::ranges::count(ear.corners, corner) == 0 && ear.contains(corner);
        };
        const bool isEar =
            outline.contains((ear.corners[0] + ear.corners[1] + ear.corners[2]) * (1.0 / 3)) &&
            std::ranges::none_of(corners, pokesIn);
        // An outline that crosses itself may have no ear.
        if (!isEar && ++misses <= corners.size()) continue;
        misses = 0;
        for (const double height : {heights.top, heights.bottom}) {
            if (height > base || height == heights.top)
                triangles.push_back({cornerAtHeight(ear.corners[0], height),
                                     cornerAtHeight(ear.corners[1], height),
                                     cornerAtHeight(ear.corners[2], height)});
        }
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>((at + 1) % corners.size()));
    }
}

} // namespace waysmith
