#include "sight/horizon.hpp"

#include "sight/line_trace.hpp"

namespace waysmith {
namespace {

constexpr double fullTurn = 4;
/// A narrower arc is rounding, or a crack between two corners that touch.
constexpr double narrowestArc = 1e-9;
/// The rim of a shorter cone would be lost in rounding, and leave it open.
constexpr double shortestRange = 1e-3;
constexpr double farthestRange = 2.0 * maxGridSide;

/// How many chords keep within 0.005 of an arc.
int chordsFor(double radius, double radians) {
    return std::max(static_cast<int>(std::ceil(radians / std::min(std::sqrt(0.04 / radius), 0.5))),
                    1);
}

template <class Arcs, class Arc>
void append(Arcs& arcs, const Arc& arc) {
    if (arc.to.angle <= arc.from.angle) return;
    if (!arcs.empty() && arcs.back().edge == arc.edge && arcs.back().to.angle == arc.from.angle) {
        arcs.back().to = arc.to;
    } else {
        arcs.push_back(arc);
    }
}

} // namespace

Horizon::Horizon(const SightData& sight, Point eye, std::optional<double> level, Cone cone,
                 LayerMask obstacles)
    : eye_(sight.insideItsCell(eye)), isWhole_(cone.angle >= 360) {
    const bool hasArea =
        cone.range > shortestRange && cone.angle > 0 && std::isfinite(cone.facing + eye.x + eye.y);
    if (!hasArea) return;
    cone = {std::min(cone.range, farthestRange), cone.facing, std::min(cone.angle, 360.0)};
    first_ = {0, headingOf(cone.facing - cone.angle / 2)};
    last_ = bearingOf(headingOf(cone.facing + cone.angle / 2));
    if (cone.angle > 180 && last_.angle < 1) last_.angle = fullTurn;
    addRim(sight.grid(), cone);
    nearest_ = nearestOf(0, loose_.size());
    loose_.clear();

    const Extent reach = Figure{.corners = polygon()}.extent();
    if (holdsLayer(obstacles, 0)) addCells(sight, reach, level);
    sight.forEachObstacle(reach, obstacles, [&](const SightObstacle& obstacle) {
        const Figure& figure = obstacle.figure;
        if ((level && *level >= obstacle.blocker.top - heightSlack) || figure.contains(eye_))
            return;
        if (figure.isCircle()) addCircle(figure.centre - eye_, figure.radius);
        figure.forEachEdge([&](Point a, Point b) { addEdge(a - eye_, b - eye_); });
    });
    nearest_ = merged(std::move(nearest_), nearestOf(0, loose_.size()));
}

void Horizon::addRim(const Grid& grid, Cone cone) {
    const int chords = grid.isHex() ? 6 : chordsFor(cone.range, cone.angle * radiansPerDegree);
    const Point step = headingOf(grid.isHex() ? 60 : cone.angle / chords);
    const Point firstHexCorner = headingOf(isFlatTop(grid.layout) ? 30 : 0);
    Point corner = (grid.isHex() ? firstHexCorner : first_.direction) * cone.range;
    for (int chord = 0; chord < chords; ++chord) {
        const Point next = turned(corner, step);
        addEdge(corner, next);
        corner = next;
    }
}

void Horizon::addCells(const SightData& sight, const Extent& reach, std::optional<double> level) {
    const Grid& grid = sight.grid();
    const Cell own = grid.cellAt(eye_);
    const auto isInTheWay = [&](Cell cell) {
        if (level) return *level < sight.topOf(cell) - heightSlack && cell != own;
        const Matter& matter = sight.matterAt(cell);
        return cell != own &&
               (matter.isOpaque || matter.cover > 0 || sight.groundAt(cell) != sight.groundAt(own));
    };
    const double halfSide = grid.isHex() ? hexRadius / 2 : 0.5;
    const CellRect area = reach.cellsOn(grid).clippedTo(grid.bounds().grown(1));
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (!isInTheWay({x, y})) continue;
            const Point centre = grid.centre({x, y}) - eye_;
            for (Direction edge = 0; edge < sight.edgeNormals().size(); ++edge) {
                const Point normal = sight.edgeNormals()[edge];
                const Point middle = centre + normal * 0.5;
                if (dot(normal, middle) >= 0 || isInTheWay(sight.compass().beyond({x, y}, edge)))
                    continue;
                const Point aside = perpendicular(normal) * halfSide;
                addEdge(middle - aside, middle + aside, Cell{x, y});
            }
        }
    }
}

/// Its near side, from tangent to tangent.
void Horizon::addCircle(Point centre, double radius) {
    const double distance = lengthOf(centre);
    const double cosine = std::min(radius / distance, 1.0);
    const double half = signedAngleOf({cosine, std::sqrt(1 - cosine * cosine)});
    const int chords = chordsFor(radius, 2 * half * radiansPerDegree);
    const Point step = headingOf(2 * half / chords);
    Point spoke = turned(centre * (-radius / distance), headingOf(-half));
    for (int chord = 0; chord < chords; ++chord) {
        const Point next = turned(spoke, step);
        addEdge(centre + spoke, centre + next);
        spoke = next;
    }
}

Horizon::Bearing Horizon::bearingOf(Point direction) const {
    const Point local{dot(first_.direction, direction), cross(first_.direction, direction)};
    const double share = local.x / (std::abs(local.x) + std::abs(local.y));
    return {local.y >= 0 ? 1 - share : 3 + share, direction};
}

void Horizon::addEdge(Point a, Point b, std::optional<Cell> cell) {
    if (cross(a, b) < 0) std::swap(a, b);
    if (cross(a, b) < 1e-12) return;
    const Bearing from = bearingOf(a);
    const Bearing to = bearingOf(b);
    const auto addArc = [&](const Bearing& start, const Bearing& end) {
        const Bearing& clipped = end.angle < last_.angle ? end : last_;
        if (start.angle < clipped.angle) loose_.push_back({start, clipped, edges_.size()});
    };
    if (from.angle - to.angle > 1) {
        addArc(first_, to);
        addArc(from, last_);
    } else {
        addArc(from, to);
    }
    edges_.push_back({perpendicular(a - b) * (1 / cross(a, b)), cell});
}

Horizon::Arcs Horizon::nearestOf(std::size_t first, std::size_t last) const {
    const auto isAfter = [](const Arc& a, const Arc& b) { return a.to.angle > b.from.angle; };
    const auto arcs = std::span(loose_).subspan(first, last - first);
    if (std::ranges::adjacent_find(arcs, isAfter) == arcs.end()) return {arcs.begin(), arcs.end()};
    const std::size_t middle = first + (last - first) / 2;
    return merged(nearestOf(first, middle), nearestOf(middle, last));
}

Horizon::Arcs Horizon::merged(Arcs a, Arcs b) const {
    Arcs arcs;
    arcs.reserve(a.size() + b.size() + 2);
    std::span<Arc> earlier = a;
    std::span<Arc> later = b;
    while (!earlier.empty() && !later.empty()) {
        if (later[0].from.angle < earlier[0].from.angle) std::swap(earlier, later);
        Arc& one = earlier[0];
        Arc& other = later[0];
        const bool overlap = one.from.angle == other.from.angle;
        const Bearing& limit = overlap ? other.to : other.from;
        const Arc piece{one.from, one.to.angle < limit.angle ? one.to : limit, one.edge};
        if (overlap) {
            appendNearer(arcs, piece, other.edge);
            other.from = piece.to;
        } else {
            append(arcs, piece);
        }
        one.from = piece.to;
        if (one.from.angle >= one.to.angle) earlier = earlier.subspan(1);
        if (other.from.angle >= other.to.angle) later = later.subspan(1);
    }
    for (const Arc& arc : earlier.empty() ? later : earlier)
        append(arcs, arc);
    return arcs;
}

void Horizon::appendNearer(Arcs& arcs, Arc shared, std::size_t otherEdge) const {
    const Point lead = edges_[shared.edge].nearness - edges_[otherEdge].nearness;
    const double atStart = dot(lead, shared.from.direction);
    const double atEnd = dot(lead, shared.to.direction);
    const std::size_t firstEdge = atStart >= 0 ? shared.edge : otherEdge;
    const std::size_t lastEdge = atEnd >= 0 ? shared.edge : otherEdge;
    if (firstEdge != lastEdge) {
        Bearing crossing = bearingOf(shared.from.direction * std::abs(atEnd) +
                                     shared.to.direction * std::abs(atStart));
        if (crossing.angle < shared.from.angle || crossing.angle > shared.to.angle) {
            // Rounding put it just past an end.
            crossing = std::abs(atStart) * lengthOf(shared.to.direction) <
                               std::abs(atEnd) * lengthOf(shared.from.direction)
                           ? shared.from
                           : shared.to;
        }
        crossing.direction = crossing.direction * (1 / lengthOf(crossing.direction));
        append(arcs, Arc{shared.from, crossing, firstEdge});
        shared.from = crossing;
    }
    append(arcs, Arc{shared.from, shared.to, lastEdge});
}

Horizon::Side Horizon::sideOf(Point place) const {
    constexpr double angleSlack = 1e-6;
    constexpr double chordSlack = 0.01;
    const Point offset = place - eye_;
    const double angle = bearingOf(offset).angle;
    const auto arc =
        std::ranges::upper_bound(nearest_, angle, {}, [](const Arc& own) { return own.to.angle; });
    if (arc == nearest_.end() || !(angle > arc->from.angle + angleSlack) ||
        angle > arc->to.angle - angleSlack)
        return Side::Unsure;
    const Point nearness = edges_[arc->edge].nearness;
    const double past = dot(nearness, offset) - 1;
    if (past * past < chordSlack * chordSlack * dot(nearness, nearness)) return Side::Unsure;
    return past > 0 ? Side::Beyond : Side::Before;
}

std::vector<Point> Horizon::polygon() const {
    std::vector<Point> corners;
    corners.reserve(2 * nearest_.size() + 1);
    if (!isWhole_) corners.push_back(eye_);
    for (const Arc& arc : nearest_) {
        if (arc.to.angle - arc.from.angle < narrowestArc) continue;
        for (const Point direction : {arc.from.direction, arc.to.direction}) {
            const Point corner = eye_ + direction * (1 / dot(edges_[arc.edge].nearness, direction));
            if (corners.empty() || distanceBetween(corner, corners.back()) > 1e-6)
                corners.push_back(corner);
        }
    }
    return corners;
}

std::vector<Cell> Horizon::struckCells() const {
    std::vector<Cell> cells;
    for (const Arc& arc : nearest_) {
        const std::optional<Cell>& cell = edges_[arc.edge].cell;
        if (cell && arc.to.angle - arc.from.angle >= narrowestArc) cells.push_back(*cell);
    }
    return cells;
}

} // namespace waysmith
