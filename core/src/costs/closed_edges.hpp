// The sides of cells that cannot be crossed, as segments for a body to keep its radius from.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/geometry/vectors.hpp>

namespace waysmith {

struct ClosedEdge {
    Point from{};
    Point to{};
    Point outward{}; ///< Out of the cell whose side it is, of length 1.
    /// A solid cell or a thin wall lies beyond. Otherwise a ledge does, or a cell that is too
    /// narrow.
    bool isWall = false;
    bool backsJoin = false; ///< From its other side, it is a join.
};

class ClosedEdges {
public:
    explicit ClosedEdges(const CostView& map);

    /// Those of the cells in the area that are not solid. Of a narrow cell, only its walls.
    template <class Visit>
    void forEachIn(CellRect area, const Visit& visit) const {
        area = area.clippedTo(map_.grid.bounds());
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                const CellIndex index = map_.indexOf({x, y});
                const unsigned closed = everyEdge_ & ~map_.moves[index];
                if (closed != 0 && !isSolid(map_.factors[index])) forEachOf({x, y}, closed, visit);
            }
        }
    }

    /// Whether a line that crosses no wall also stays the map's radius from all of them.
    [[nodiscard]] bool leaveRoomFor(Point from, Point to) const;

private:
    template <class Visit>
    void forEachOf(Cell cell, unsigned closed, const Visit& visit) const {
        const Point centre = map_.grid.centre(cell);
        for (Direction edge = 0; edge < compass_.edges(); ++edge) {
            if ((closed >> edge & 1U) == 0 || map_.joinAt(cell, edge) != nullptr) continue;
            const bool isWall = hasWall(cell, edge);
            if (isWall || map_.factorAt(cell) > 0)
                visit(ClosedEdge{centre + sides_[edge].from, centre + sides_[edge].to,
                                 sides_[edge].outward, isWall,
                                 map_.joins != nullptr && backsJoin(cell, edge)});
        }
    }
    [[nodiscard]] bool hasWall(Cell cell, Direction edge) const;
    [[nodiscard]] bool backsJoin(Cell cell, Direction edge) const;

    CostView map_;
    Compass compass_;
    unsigned everyEdge_;
    std::array<ClosedEdge, 6> sides_{}; ///< From a centre.
};

} // namespace waysmith
