#include "costs/closed_edges.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/geometry/figure.hpp>

namespace waysmith {

ClosedEdges::ClosedEdges(const CostView& map)
    : map_(map), compass_(map.grid.layout), everyEdge_((1U << compass_.edges()) - 1) {
    const Point origin = map.grid.centre({});
    for (Direction edge = 0; edge < compass_.edges(); ++edge) {
        const Cell beyond = compass_.beyond({}, edge);
        const auto [from, to] = edgeBetween(map.grid, {}, beyond);
        sides_[edge] = {from - origin, to - origin, map.grid.centre(beyond) - origin};
    }
}

bool ClosedEdges::hasWall(Cell cell, Direction edge) const {
    const Cell beyond = compass_.beyond(cell, edge);
    return isSolid(map_.factorAt(beyond)) ||
           (map_.isShut(cell, edge) && map_.isShut(beyond, compass_.opposite(edge)));
}

bool ClosedEdges::backsJoin(Cell cell, Direction edge) const {
    const Cell beyond = compass_.beyond(cell, edge);
    return map_.grid.contains(beyond) && map_.joinAt(beyond, compass_.opposite(edge)) != nullptr;
}

bool ClosedEdges::leaveRoomFor(Point from, Point to) const {
    const double needed = clearanceFor(map_.radius);
    if (needed <= 0) return true;
    // In pieces, so that a slanted line does not look through all of its bounding box.
    const int pieces = static_cast<int>(distanceBetween(from, to) / (4 + 2 * needed)) + 1;
    const Point piece = (to - from) * (1.0 / pieces);
    const Point margin{needed, needed};
    bool hasRoom = true;
    for (int done = 0; done < pieces && hasRoom; ++done) {
        const Extent line = Extent::between(from + piece * done, from + piece * (done + 1));
        const Extent reach{line.low - margin, line.high + margin};
        forEachIn(reach.cellsOn(map_.grid), [&](const ClosedEdge& edge) {
            if (edge.backsJoin && dot((from + to) * 0.5 - edge.from, edge.outward) > 0) return;
            if (hasRoom && edge.isWall && reach.overlaps(Extent::between(edge.from, edge.to)))
                hasRoom = distanceBetweenSegments(from, to, edge.from, edge.to) >= needed;
        });
    }
    return hasRoom;
}

} // namespace waysmith
