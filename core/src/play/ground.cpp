#include "play/ground.hpp"

namespace waysmith {

namespace {

/// Lets a body through a gap that it fits exactly.
constexpr double gapSlack = 0.002;
/// From ledges and narrow cells, which only the body's middle must stay out of.
constexpr double roomBesideBoundary = 0.25;

/// Within about 30° of it, forwards or backwards.
bool runsAlong(Point line, Point heading) {
    constexpr double cosine = 0.85;
    const double along = dot(line, heading);
    return along * along > cosine * cosine * dot(line, line) * dot(heading, heading);
}

} // namespace

Ground::Ground(const CostMap& map)
    : view(fieldOf(map).view()),
      lines(fieldOf(map)),
      field_(fieldOf(map)),
      compass_(view.grid.layout),
      edges_(view) {
    for (Direction move = 0; move < compass_.directions(); ++move)
        moves_[move] = view.grid.centre(compass_.beyond({}, move)) - view.grid.centre({});
}

const LinkEdge* Ground::linkBetween(Cell from, Cell to) const {
    if (field_.links().from(view.indexOf(from)).empty()) return nullptr;
    const auto step = PathMeasure(field_).step(from, to);
    return step ? step->link : nullptr;
}

double Ground::roomBeside(const ClosedEdge& edge, const CrowdBody& body, Point step) const {
    const Point centre = view.grid.centre(body.cell);
    double room = distanceToSegment(centre, edge.from, edge.to);
    for (Direction direction = 0; direction < compass_.directions(); ++direction) {
        const Point move = moves_[direction];
        // A body that has just come through a gap keeps the room that it had there.
        const auto makesIt = [&](Point heading) {
            if (runsAlong(move, heading)) return true;
            return dot(move, heading) > 0 && (direction < compass_.edges() ||
                                              runsAlong(centre + move * 0.5 - body.at, heading));
        };
        const bool isOpen =
            view.allows(body.cell, direction) || view.joinAt(body.cell, direction) != nullptr;
        if (isOpen && (makesIt(step) || makesIt(body.wanted)))
            room =
                std::min(room, distanceBetweenSegments(centre, centre + move, edge.from, edge.to));
    }
    return room - gapSlack;
}

Point Ground::addWalls(const CrowdBody& body, Point step, double reach,
                       std::vector<StepLimit>& limits) const {
    const double radius = std::max(body.radius, view.radius);
    // How many rings of cells the body can touch. A hex's corner is 0.58 from the second ring.
    const int rings = 1 + static_cast<int>(view.grid.isHex() ? (radius + reach + 0.3) / hexPitch
                                                             : radius + reach);
    const unsigned everyMove = (1U << compass_.directions()) - 1;
    if (rings == 1 && view.moves[view.indexOf(body.cell)] == everyMove && view.shutEdges.empty())
        return {};
    Point relief;
    edges_.forEachIn(CellRect::of(body.cell).grown(rings), [&](const ClosedEdge& edge) {
        const Point offset = body.at - edge.from;
        if (dot(offset, edge.outward) > 1e-9) return;
        const Point toWall = alongSegment(body.at, edge.from, edge.to) - offset;
        double clearance = edge.isWall ? radius : std::min(radius, roomBesideBoundary);
        if (dot(toWall, toWall) >= (clearance + reach) * (clearance + reach)) return;
        clearance = std::min(clearance, roomBeside(edge, body, step));
        if (clearance <= 0) return;
        const double gap = lengthOf(toWall);
        const Point toward = gap > 1e-9 ? toWall * (1 / gap) : edge.outward;
        limits.push_back({toward, std::max(gap - clearance, 0.0)});
        // Two edges meet at each corner, and its push must not count twice.
        const double lacking = clearance - gap + dot(relief, toward);
        if (gap < clearance - 1e-6 && lacking > 0) relief = relief - toward * lacking;
    });
    return relief;
}

bool Ground::allowsStep(Cell from, Cell to, Point at, Point step) const {
    if (from == to || isSolid(view.factorAt(from))) return true;
    const auto direction = compass_.between(from, to);
    if (!direction) return false;
    if (*direction < compass_.edges()) {
        if (view.factorAt(from) > 0) return view.allows(from, *direction);
        return view.letsOut(from, *direction, to);
    }
    const Point move = moves_[*direction];
    const double miss = cross(step, view.grid.centre(from) + move * 0.5 - at) * move.x * move.y;
    if (std::abs(miss) < 1e-9 && view.allows(from, *direction)) return true;
    const Cell side = miss > 0 ? Cell{to.x, from.y} : Cell{from.x, to.y};
    return allowsStep(from, side, at, step) && allowsStep(side, to, at, step);
}

std::optional<Cell> Ground::joinedCell(Cell from, Cell to) const {
    const auto edge = compass_.between(from, to);
    const LinkEdge* join = edge ? view.joinAt(from, *edge) : nullptr;
    return join != nullptr ? std::optional(view.cellOf(join->to)) : std::nullopt;
}

bool Ground::areWalledOff(Cell a, Cell b) const {
    const auto edge = compass_.between(a, b);
    return edge && view.isShut(a, *edge) && view.isShut(b, compass_.opposite(*edge));
}

std::optional<Point> Ground::throughCorner(Cell cell, Point at, Point step) const {
    for (Direction move = compass_.edges(); move < compass_.directions(); ++move) {
        const Point diagonal = moves_[move];
        if (!view.allows(cell, move) || step.x * diagonal.x < 0 || step.y * diagonal.y < 0)
            continue;
        const Point toCorner = view.grid.centre(cell) + diagonal * 0.5 - at;
        const Point heading = lengthOf(toCorner) > 1e-9 ? toCorner : diagonal;
        return heading * (lengthOf(step) / lengthOf(heading));
    }
    return std::nullopt;
}

} // namespace waysmith
