// One profile's map with the tools that agents read it by, made once for a tick.
#pragma once

#include "costs/closed_edges.hpp"
#include "play/neighbours.hpp"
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
        return lines.groundCost(from, to) != HUGE_VAL;
    }
    /// The link that is the cheapest step between two cells, or null.
    [[nodiscard]] const LinkEdge* linkBetween(Cell from, Cell to) const;

    /// The shut door that a step between two cells has to open, or null.
    [[nodiscard]] const Doorway* doorBetween(Cell from, Cell to) const {
        return view.rules != nullptr && from != to ? view.rules->doorBetween(from, to) : nullptr;
    }

    /// Adds the walls that a body could come to in a step as long as `reach`. It keeps its radius
    /// from them, or as much as the grid's own move in the direction of `step` or its wish does.
    /// Returns a step that would take it out of any that it is too close to.
    Point addWalls(const CrowdBody& body, Point step, double reach,
                   std::vector<StepLimit>& limits) const;
    /// Whether a step of under a cell, from a place in the one cell into the other, crosses only
    /// what the grid's moves do. Anything goes out of a solid cell.
    [[nodiscard]] bool allowsStep(Cell from, Cell to, Point at, Point step) const;
    /// The end of the join across the edge between two cells of one floor, if there is one.
    [[nodiscard]] std::optional<Cell> joinedCell(Cell from, Cell to) const;
    /// Whether they are neighbours with a thin wall between them.
    [[nodiscard]] bool areWalledOff(Cell a, Cell b) const;
    /// The step turned through the very corner that it heads for, if a diagonal move leads there.
    [[nodiscard]] std::optional<Point> throughCorner(Cell cell, Point at, Point step) const;

    CostView view;
    LineWalk lines;

private:
    /// How near to an edge the body's own cell, and the moves that it is making, come.
    [[nodiscard]] double roomBeside(const ClosedEdge& edge, const CrowdBody& body,
                                    Point step) const;

    const CostField& field_;
    Compass compass_;
    ClosedEdges edges_;
    std::array<Point, maxDirections> moves_{}; ///< From a centre to the next.
};

} // namespace waysmith
