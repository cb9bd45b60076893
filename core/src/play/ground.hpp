// One profile's map with the tools that agents read it by, made once for a tick.
#pragma once

#include "search/line_walk.hpp"
#include "search/path_measure.hpp"

#include <waysmith/level/cost_map.hpp>

namespace waysmith {

/// A limit on a step: `dot(step, toward) <= room`. Standing still always keeps to it.
struct StepLimit {
    Point toward{};
    double room = 0;
};

/// It must not outlive its map.
class Ground {
public:
    explicit Ground(const CostMap& map);

    [[nodiscard]] bool isClear(Point from, Point to) const {
        return lines.cost(from, to) != HUGE_VAL;
    }
    /// The link that is the cheapest step between two cells, or null.
    [[nodiscard]] const Jump* linkBetween(Cell from, Cell to) const;

    /// Adds the walls of an open cell that a body in it could come to within `reach`.
    /// Returns a step that would take it out of any that it is too close to.
    Point addWalls(Cell cell, Point at, double radius, double reach,
                   std::vector<StepLimit>& limits) const;
    /// Whether a step of under a cell, from the one cell into the other, is a move of the grid.
    [[nodiscard]] bool allowsStep(Cell from, Cell to) const;

    CostView view;
    LineWalk lines;

private:
    const CostField& field_;
    Compass compass_;
    std::array<Point, 7> corners_{}; ///< From a centre. Edge n runs from corner n to corner n + 1.
};

std::vector<Ground> groundsOf(std::span<const CostMap> maps);

} // namespace waysmith
