#include "search/line_walk.hpp"

#include "search/cost.hpp"
#include "search/even_ground.hpp"

#include <waysmith/base/hints.hpp>

#include <tuple>

namespace waysmith {
namespace {

constexpr double hair = 1e-7;

/// For a walk whose cells are of no interest, and which may therefore skip some.
struct IgnoresCells {
    void operator()(Cell /*cell*/) const {}
};

/// A line's progress along x or y, as shares of its length.
struct Crossings {
    Crossings(double from, double to, int first, int last, Direction forwards)
        : left(std::abs(last - first)),
          step(last > first ? 1 : -1),
          direction(last > first ? forwards : forwards + 2),
          pitch(left > 0 ? 1 / std::abs(to - from) : 0),
          next(left > 0 ? (step > 0 ? first + 1 - from : from - first) * pitch : HUGE_VAL) {}

    void cross(int& coordinate) {
        coordinate += step;
        next = --left > 0 ? next + pitch : HUGE_VAL;
    }

    /// When it leaves the cells from `low` up to `high`, in which it is.
    [[nodiscard]] double leaving(int coordinate, int low, int high) const {
        const int within = step > 0 ? high - 1 - coordinate : coordinate - low;
        return within < left ? next + within * pitch : HUGE_VAL;
    }
    /// Makes every crossing that comes clearly before a share.
    void crossBefore(double share, int& coordinate) {
        constexpr double clearly = 1e-9;
        if (next >= share - clearly) return;
        const int count = std::min(left, static_cast<int>((share - clearly - next) / pitch) + 1);
        coordinate += count * step;
        left -= count;
        next = left > 0 ? next + count * pitch : HUGE_VAL;
    }

    int left;
    int step;
    Direction direction;
    double pitch;
    double next;
};

/// Moves on to the line's last cell within a block. True instead if the line ends there.
bool crossEvenBlock(CellRect block, Crossings& x, Crossings& y, Cell& cell) {
    if (block.empty()) return false;
    const double exit = std::min(x.leaving(cell.x, block.left, block.right),
                                 y.leaving(cell.y, block.top, block.bottom));
    if (exit == HUGE_VAL) return true;
    x.crossBefore(exit, cell.x);
    y.crossBefore(exit, cell.y);
    return false;
}

} // namespace

LineWalk::LineWalk(const CostField& field, const EvenGround* even)
    : map_(field.view()), even_(even), compass_(map_.grid.layout) {
    const Point origin = map_.grid.centre({});
    for (Direction direction = 0; direction < compass_.edges(); ++direction) {
        const Point beyond = map_.grid.centre(compass_.beyond({}, direction));
        normals_[direction] = {beyond.x - origin.x, beyond.y - origin.y};
    }
}

bool LineWalk::mayCrossCorner(Cell cell, Direction across, Direction down) const {
    if (map_.grid.diagonals != Diagonals::Never) {
        return map_.allows(
            cell, compass_.between({}, squareSteps[across] + squareSteps[down]).value_or(0));
    }
    return map_.allows(cell, across) && map_.allows(cell + squareSteps[across], down) &&
           map_.allows(cell, down) && map_.allows(cell + squareSteps[down], across);
}

template <class Enter>
double LineWalk::overSquares(Point from, Point to, const Enter& enter) const {
    Cell cell = map_.grid.cellAt(from);
    const Cell last = map_.grid.cellAt(to);
    if (map_.factorAt(cell) <= 0) return HUGE_VAL;
    Crossings x(from.x, to.x, cell.x, last.x, 0);
    Crossings y(from.y, to.y, cell.y, last.y, 1);
    double sum = 0;
    double passed = 0;
    const bool skips = std::is_same_v<Enter, IgnoresCells> && even_ != nullptr;
    while (cell != last) {
        if (skips && crossEvenBlock(even_->blockAt(cell), x, y, cell)) break;
        const double leaving = std::min(x.next, y.next);
        sum += (leaving - std::exchange(passed, leaving)) * map_.factors[map_.indexOf(cell)];
        if (std::abs(x.next - y.next) < 1e-11) {
            if (!mayCrossCorner(cell, x.direction, y.direction)) return HUGE_VAL;
            x.cross(cell.x);
            if (map_.grid.diagonals == Diagonals::Never) enter(cell);
            y.cross(cell.y);
        } else if (x.next < y.next) {
            if (!map_.allows(cell, x.direction)) return HUGE_VAL;
            x.cross(cell.x);
        } else {
            if (!map_.allows(cell, y.direction)) return HUGE_VAL;
            y.cross(cell.y);
        }
        enter(cell);
    }
    return sum + (1 - passed) * map_.factorAt(cell);
}

LineWalk::HexExit LineWalk::hexExit(Point start, Point heading) const {
    constexpr double sameCorner = 1e-3;
    HexExit best{HUGE_VAL};
    for (Direction direction = 0; direction < normals_.size(); ++direction) {
        const Point normal = normals_[direction];
        const double closing = heading.x * normal.x + heading.y * normal.y;
        if (closing < 1e-12) continue;
        const double distance = (0.5 - start.x * normal.x - start.y * normal.y) / closing;
        const bool isClose = std::abs(distance - best.distance) < sameCorner;
        if (distance < best.distance) {
            best = {distance, direction, isClose ? std::optional(best.direction) : std::nullopt};
        } else if (isClose) {
            best.otherEdge = direction;
        }
    }
    return best;
}

bool LineWalk::hasBarrierBetween(Cell a, Cell b) const {
    const auto direction = compass_.between(a, b);
    return direction && map_.grid.contains(b) &&
           (map_.isShut(a, *direction) || map_.isShut(b, compass_.opposite(*direction)));
}

double LineWalk::endOfEvenHexes(Cell cell, Point from, Point heading) const {
    const CellRect block = even_->blockAt(cell);
    if (block.empty()) return 0;
    // Every point between these lies in one of the block's hexes, whichever way they are staggered.
    const Point low = map_.grid.centre({block.left, block.top}) + Point{0.1, 0.1};
    const Point high = map_.grid.centre({block.right - 1, block.bottom - 1}) - Point{0.1, 0.1};
    const Point own = map_.grid.centre(cell);
    if (own.x < low.x + 0.7 || own.y < low.y + 0.7 || own.x > high.x - 0.7 || own.y > high.y - 0.7)
        return 0;
    const auto leaving = [](double start, double rate, double least, double most) {
        return rate == 0 ? HUGE_VAL : ((rate > 0 ? most : least) - start) / rate;
    };
    return std::min(leaving(from.x, heading.x, low.x, high.x),
                    leaving(from.y, heading.y, low.y, high.y));
}

template <class Enter>
double LineWalk::overHexes(Point from, Point to, double nudge, bool& grazes,
                           const Enter& enter) const {
    Cell cell = map_.grid.cellAt(from);
    const Cell last = map_.grid.cellAt(to);
    if (map_.factorAt(cell) <= 0) return HUGE_VAL;
    if (cell == last) return map_.factorAt(cell);
    const double length = distanceBetween(from, to);
    const Point heading{(to.x - from.x) / length, (to.y - from.y) / length};
    const Point nudged{from.x - heading.y * nudge, from.y + heading.x * nudge};
    // The line's start, seen from the centre of the cell that it has come to.
    Point start = nudged - map_.grid.centre(cell);
    const bool skips = std::is_same_v<Enter, IgnoresCells> && even_ != nullptr;
    double sum = 0;
    double passed = 0; // A hair below 0 if it starts on an edge.
    double skipped = 0;
    while (cell != last) {
        const double end = skips ? endOfEvenHexes(cell, nudged, heading) : 0;
        if (end > std::max(passed, skipped)) {
            skipped = end;
            if (end >= length) break;
            cell = map_.grid.cellAt(nudged + heading * end);
            start = nudged - map_.grid.centre(cell);
            if (cell == last) break;
        }
        const auto [leaving, exit, otherEdge] = hexExit(start, heading);
        if (leaving > length + 0.01 || !map_.allows(cell, exit)) return HUGE_VAL;
        if (otherEdge &&
            hasBarrierBetween(compass_.beyond(cell, exit), compass_.beyond(cell, *otherEdge)))
            return HUGE_VAL;
        grazes = grazes || otherEdge;
        sum += (leaving - std::exchange(passed, leaving)) * map_.factorAt(cell);
        cell = compass_.beyond(cell, exit);
        start = {start.x - normals_[exit].x, start.y - normals_[exit].y};
        enter(cell);
    }
    return (sum + (length - passed) * map_.factorAt(cell)) / length;
}

WAYSMITH_NEVER_INLINE double LineWalk::cost(Point from, Point to) const {
    const double ground = groundCost(from, to);
    if (!map_.hasSurcharges() || ground == HUGE_VAL) return ground;
    return ground + std::max(surchargeAlong(from, to, hair),
                             map_.grid.isHex() ? surchargeAlong(from, to, -hair) : 0);
}

double LineWalk::surchargeAlong(Point from, Point to, double nudge) const {
    Cell last = map_.grid.cellAt(from);
    Cost sum = 0;
    const auto charge = [&](Cell cell) {
        const Cost length = compass_.shareEdge(last, cell) ? straightLength : diagonalLength;
        sum = std::min(sum + surchargeOf(map_, std::exchange(last, cell), cell, length),
                       infiniteCost);
    };
    bool grazes = false;
    if (map_.grid.isHex()) {
        overHexes(from, to, nudge, grazes, charge);
    } else {
        overSquares(from, to, charge);
    }
    return sum < infiniteCost ? inCells(sum) : HUGE_VAL;
}

double LineWalk::groundCost(Point from, Point to) const {
    constexpr IgnoresCells ignore;
    bool grazes = false;
    double factor = map_.grid.isHex() ? overHexes(from, to, hair, grazes, ignore)
                                      : overSquares(from, to, ignore);
    if (grazes && factor != HUGE_VAL)
        factor = std::max(factor, overHexes(from, to, -hair, grazes, ignore));
    return factor == HUGE_VAL ? factor : factor * distanceBetween(from, to) / plainFactor;
}

const LinkEdge* LineWalk::joinInTheWay(Point from, Point to) const {
    Cell last = map_.grid.cellAt(from);
    if (map_.factorAt(last) <= 0) return nullptr;
    const auto note = [&](Cell cell) { last = cell; };
    bool grazes = false;
    const double factor =
        map_.grid.isHex() ? overHexes(from, to, hair, grazes, note) : overSquares(from, to, note);
    if (factor != HUGE_VAL) return nullptr;
    const Point start = from - map_.grid.centre(last);
    const LinkEdge* join = nullptr;
    double soonest = HUGE_VAL;
    for (Direction edge = 0; edge < compass_.edges(); ++edge) {
        const double closing = dot(to - from, normals_[edge]);
        if (closing <= 0) continue;
        // At a corner, the edge with a join is the one that is taken.
        const LinkEdge* own = map_.joinAt(last, edge);
        const double share =
            (0.5 - dot(start, normals_[edge])) / closing - (own != nullptr ? 1e-9 : 0);
        if (share < soonest) std::tie(soonest, join) = std::pair(share, own);
    }
    return join;
}

double LineWalk::costOverFloors(Point from, Point to, std::vector<Point>* crossings) const {
    constexpr double clearOfEdge = 1e-6;
    const Grid& grid = map_.grid;
    const double furthestAside = (grid.isHex() ? hexRadius / 2 : 0.5) - 1e-3;
    for (double total = 0; total != HUGE_VAL;) {
        const Point end = grid.pointOnFloor(to, grid.floorAt(from));
        const LinkEdge* join = joinInTheWay(from, end);
        if (join == nullptr) return end == to ? total + cost(from, to) : HUGE_VAL;
        const Cell left = map_.cellOf(join->from);
        const Cell entered = map_.cellOf(join->to);
        const Cost step = costOf(*join, map_, left, entered);
        if (step >= infiniteCost) break;
        const Point normal = normals_[join->joinEdge.value_or(0)];
        const Point start = from - grid.centre(left);
        const Point met =
            start + (end - from) * ((0.5 - dot(start, normal)) / dot(end - from, normal));
        const Point aside = perpendicular(normal) * std::clamp(dot(met, perpendicular(normal)),
                                                               -furthestAside, furthestAside);
        const Point before = grid.centre(left) + aside + normal * (0.5 - clearOfEdge);
        total += cost(from, before) + inCells(step - straightLength * map_.factorAt(entered));
        from = grid.centre(entered) + aside - normal * (0.5 - clearOfEdge);
        if (crossings != nullptr) crossings->insert(crossings->end(), {before, from});
    }
    return HUGE_VAL;
}

bool LineWalk::hasRoomAcrossJoins(Point from, Point to, const ClosedEdges& edges) const {
    if (map_.joins == nullptr || map_.radius == 0) return edges.leaveRoomFor(from, to);
    std::vector<Point> ends{from};
    std::ignore = costAcrossJoins(from, to, &ends);
    ends.push_back(to);
    // A wall just past a join is in reach of the line before it.
    const Point along = map_.grid.offsetBetween(from, to);
    const Point overhang = along * (map_.radius / std::max(lengthOf(along), 1e-9));
    for (std::size_t first = 0; first < ends.size(); first += 2) {
        if (!edges.leaveRoomFor(ends[first] - (first > 0 ? overhang : Point{}),
                                ends[first + 1] + (first + 2 < ends.size() ? overhang : Point{})))
            return false;
    }
    return true;
}

void LineWalk::appendCells(Point from, Point to, std::vector<Cell>& cells) const {
    const auto append = [&](Cell cell) { cells.push_back(cell); };
    bool grazes = false;
    if (map_.grid.isHex()) {
        overHexes(from, to, hair, grazes, append);
    } else {
        overSquares(from, to, append);
    }
}

} // namespace waysmith
