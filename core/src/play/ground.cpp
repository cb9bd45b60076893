#include "play/ground.hpp"

namespace waysmith {

Ground::Ground(const CostMap& map)
    : view(fieldOf(map).view()),
      lines(fieldOf(map)),
      field_(fieldOf(map)),
      compass_(view.grid.layout) {
    const double halfEdge = view.grid.isHex() ? hexRadius / 2 : 0.5;
    for (Direction edge = 0; edge < compass_.edges(); ++edge) {
        const Point normal = view.grid.centre(compass_.beyond({}, edge)) - view.grid.centre({});
        corners_[edge] = normal * 0.5 - perpendicular(normal) * halfEdge;
    }
    corners_[compass_.edges()] = corners_[0];
}

const Jump* Ground::linkBetween(Cell from, Cell to) const {
    if (field_.jumps().from(view.indexOf(from)).empty()) return nullptr;
    const auto step = PathMeasure(field_).step(from, to);
    return step ? step->link : nullptr;
}

Point Ground::addWalls(Cell cell, Point at, double radius, double reach,
                       std::vector<StepLimit>& limits) const {
    if (view.moves[view.indexOf(cell)] == 0xff && view.shutEdges.empty()) return {};
    // Every cell that a path may use must let the body through; the edge of a hex is only 0.58.
    const double clearance = std::min(radius, view.grid.isHex() ? 0.25 : 0.4);
    const double near = clearance + reach;
    const Point own = at - view.grid.centre(cell);
    Point relief;
    const auto keepOff = [&](Point wall) {
        const double gap = distanceBetween(own, wall);
        if (gap >= near) return;
        const Point toward = gap > 1e-9 ? (wall - own) * (1 / gap) : wall * (1 / lengthOf(wall));
        limits.push_back({toward, std::max(gap - clearance, 0.0)});
        if (gap < clearance - 1e-6) relief = relief - toward * (clearance - gap);
    };
    const std::size_t edges = compass_.edges();
    for (Direction edge = 0; edge < edges; ++edge) {
        const Point from = corners_[edge];
        const Point to = corners_[edge + 1];
        if (!view.allows(cell, edge)) {
            const Point along = to - from;
            keepOff(from +
                    along * std::clamp(dot(own - from, along) / dot(along, along), 0.0, 1.0));
            continue;
        }
        const Direction next = edge + 1 < edges ? edge + 1 : 0;
        if (!view.allows(cell, next) || dot(to - own, to - own) >= near * near) continue;
        const Cell one = compass_.beyond(cell, edge);
        const Cell other = compass_.beyond(cell, next);
        const bool isOpen = view.grid.isHex() ? view.allows(one, (edge + 2) % edges) &&
                                                    view.allows(other, (edge + 5) % edges)
                                              : view.allows(one, next) && view.allows(other, edge);
        if (!isOpen) keepOff(to);
    }
    return relief;
}

bool Ground::allowsStep(Cell from, Cell to) const {
    const auto direction = compass_.between(from, to);
    if (!direction) return from == to;
    if (*direction < compass_.edges()) return view.allows(from, *direction);
    const Cell across{to.x, from.y};
    const Cell down{from.x, to.y};
    return allowsStep(from, across) && allowsStep(across, to) && allowsStep(from, down) &&
           allowsStep(down, to);
}

std::vector<Ground> groundsOf(std::span<const CostMap> maps) {
    return {maps.begin(), maps.end()};
}

} // namespace waysmith
