// Straight lines over a cost field: whether a unit can walk one, and what that costs.
//
// A line may pass from one cell to the next only where a step could, so it honours barriers and
// the diagonal rule. One that runs along an edge between hexes needs both sides.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith {

class LineWalk {
public:
    explicit LineWalk(const CostField& field);

    /// In cells: its length in each cell times that cell's cost, and the surcharges of the steps
    /// between them. Infinite if it is blocked.
    [[nodiscard]] double cost(Point from, Point to) const;
    /// Without the surcharges.
    [[nodiscard]] double groundCost(Point from, Point to) const;
    /// Appends the cells of a line that is not blocked, leaving out the first.
    void appendCells(Point from, Point to, std::vector<Cell>& cells) const;

private:
    struct HexExit {
        double distance = 0;
        Direction direction = 0;
        std::optional<Direction> otherEdge{}; ///< The other edge, if the line leaves at a corner.
    };

    [[nodiscard]] double surchargeAlong(Point from, Point to, double nudge) const;
    /// `start` is measured from the hex's centre.
    [[nodiscard]] HexExit hexExit(Point start, Point heading) const;
    [[nodiscard]] bool hasBarrierBetween(Cell a, Cell b) const;
    /// Both return the mean factor along the line, and call `enter` with each cell after the first.
    template <class Enter>
    double overSquares(Point from, Point to, const Enter& enter) const;
    /// The line is moved `nudge` to one side. `grazes` is set if that may have mattered.
    template <class Enter>
    double overHexes(Point from, Point to, double nudge, bool& grazes, const Enter& enter) const;
    [[nodiscard]] bool mayCrossCorner(Cell cell, Direction across, Direction down) const;

    CostView map_;
    Compass compass_;
    std::array<Point, 6> hexNormals_{};
};

} // namespace waysmith
