// Straight lines over a cost field: whether a unit can walk one, and what that costs.
//
// A line may pass from one cell to the next only where a step could, so it honours barriers and
// the diagonal rule. One that runs along an edge between hexes needs both sides.
#pragma once

#include "costs/closed_edges.hpp"
#include "costs/cost_field.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith {

class EvenGround;

class LineWalk {
public:
    /// With the field's even ground, long lines are priced far sooner.
    explicit LineWalk(const CostField& field, const EvenGround* even = nullptr);

    /// In cells: its length in each cell times that cell's cost, and the surcharges of the steps
    /// between them. Infinite if it is blocked.
    [[nodiscard]] double cost(Point from, Point to) const;
    /// The same for a line that goes on across any joins in its way. It must end on the floor of
    /// `to`. `crossings` gets two points for each join, a hair before it and a hair after.
    [[nodiscard]] double costAcrossJoins(Point from, Point to,
                                         std::vector<Point>* crossings = nullptr) const {
        return map_.joins == nullptr ? cost(from, to) : costOverFloors(from, to, crossings);
    }
    /// Whether such a line keeps the map's radius from all walls.
    [[nodiscard]] bool hasRoomAcrossJoins(Point from, Point to, const ClosedEdges& edges) const;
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

    [[nodiscard]] double costOverFloors(Point from, Point to, std::vector<Point>* crossings) const;
    /// The join at which a line on one floor is stopped, or null.
    [[nodiscard]] const LinkEdge* joinInTheWay(Point from, Point to) const;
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
    /// How far along a line it leaves the even hexes round a cell, or 0.
    [[nodiscard]] double endOfEvenHexes(Cell cell, Point from, Point heading) const;
    [[nodiscard]] bool mayCrossCorner(Cell cell, Direction across, Direction down) const;

    CostView map_;
    const EvenGround* even_;
    Compass compass_;
    std::array<Point, 6> normals_{};
};

} // namespace waysmith
