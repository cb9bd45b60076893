// How high each thing of a painted level stands, and the prisms that it is raised into.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/volume/scene.hpp>

namespace waysmith {

/// The thickness of a floor that has another beneath it, in cells.
inline constexpr double floorSlab = 0.25;

struct HeightRange {
    double bottom = 0;
    double top = 0;

    friend bool operator==(HeightRange, HeightRange) = default;
};

/// The level must outlive it.
class LevelHeights {
public:
    LevelHeights(const Level& level, double ceiling);

    /// The lowest elevation.
    [[nodiscard]] double base() const { return base_; }
    /// What only stops walkers, such as water, is flown over.
    [[nodiscard]] double unboundedTop(Cell cell) const;
    /// Of something that reaches up to `top` from a cell. With earth under it, it stands on the
    /// base.
    [[nodiscard]] HeightRange reaching(Cell cell, double top) const;
    /// Off the map it is solid, unless another floor has a cell there.
    [[nodiscard]] HeightRange ofCell(Cell place, int floor) const;
    /// Of a prop or a door.
    [[nodiscard]] HeightRange ofObject(const LevelObject& object) const;

private:
    const Level& level_;
    double ceiling_;
    double base_;
};

/// Its body, moved to floor 0.
LevelObject seenFromAbove(const LevelObject& object, const Grid& grid);
/// Of a prop or a door. A circle gets a polygon that holds it.
std::vector<Point> prismOutlineOf(const LevelObject& object);

void addSides(std::span<const Point> corners, HeightRange heights,
              std::vector<Triangle>& triangles);
/// It has an underside only above `base`.
void addPrism(std::vector<Point> corners, HeightRange heights, double base,
              std::vector<Triangle>& triangles);

} // namespace waysmith
