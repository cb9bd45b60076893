#include "support/reference_search.hpp"

#include "support/levels.hpp"

#include <cmath>
#include <queue>

namespace waysmith::test {
namespace {

double gapTo(Point place, Point a, Point b) {
    const double x = b.x - a.x;
    const double y = b.y - a.y;
    const double share =
        std::clamp(((place.x - a.x) * x + (place.y - a.y) * y) / (x * x + y * y), 0.0, 1.0);
    return std::hypot(a.x + share * x - place.x, a.y + share * y - place.y);
}

/// The door faces along an axis.
bool isUnder(const LevelObject& door, Point centre) {
    double through = std::abs(centre.x - door.at.x);
    double along = std::abs(centre.y - door.at.y);
    if (std::fmod(door.facing, 180) != 0) std::swap(through, along);
    return std::hypot(std::max(through - 0.12, 0.0),
                      std::max(along - door.as<Door>()->width / 2, 0.0)) < 0.5;
}

} // namespace

ReferenceSearch::ReferenceSearch(const Level& level, std::string_view profile,
                                 const Situation& situation, Cell start,
                                 const std::vector<std::string>& keys)
    : level_(level), profile_(*level.findProfile(profile)), situation_(situation), start_(start) {
    profile_.keys.insert(profile_.keys.end(), keys.begin(), keys.end());
    for (const auto& [from, to, kind, unknown] : level.barriers) {
        shut_.insert({to.x, to.y, from.x, from.y});
        if (kind == Barrier::Kind::Wall) shut_.insert({from.x, from.y, to.x, to.y});
    }
    for (const Join& join : level.joins) {
        for (const auto& [own, other] : {std::pair(join.from, join.to), {join.to, join.from}}) {
            const Cell beside = level.grid.onFloor(other, level.grid.floorOf(own));
            shut_.insert({{own.x, own.y, beside.x, beside.y}, {beside.x, beside.y, own.x, own.y}});
        }
    }
    for (const LevelObject& object : level.objects)
        addObject(object);
    const auto isNarrow = [&](Cell cell) {
        return clearanceAt(level.grid.centre(cell)) < profile_.radius - 1e-6;
    };
    const bool startsNarrow = isNarrow(start);
    for (const Cell cell : situation.blocked) {
        if (std::ranges::count(cellsAt(start), cell) == 0) covered_.emplace(cell.x, cell.y);
    }
    for (const Cell cell : profile_.radius > 0 ? cellsOf(level.grid) : std::vector<Cell>()) {
        if (cell == start ? startsNarrow : isNarrow(cell)) tooNarrow_.emplace(cell.x, cell.y);
    }
}

/// Of props, it knows only circles.
void ReferenceSearch::addObject(const LevelObject& object) {
    const auto* door = object.as<Door>();
    const auto* prop = object.as<Prop>();
    if ((door == nullptr || door->open) && (prop == nullptr || prop->form != Prop::Form::Circle))
        return;
    std::vector<Cell> cells = cellsOf(level_.grid);
    std::erase_if(cells, [&](Cell cell) {
        const Point centre = level_.grid.centre(cell);
        return door != nullptr
                   ? !isUnder(object, centre)
                   : std::hypot(centre.x - object.at.x, centre.y - object.at.y) - prop->radius >=
                         0.5;
    });
    if (door != nullptr && (door->key.empty() ? door->openCost.has_value()
                                              : std::ranges::count(profile_.keys, door->key) > 0)) {
        doors_.emplace_back(door->openCost.value_or(0), cells);
        return;
    }
    for (const Cell cell : cells)
        covered_.emplace(cell.x, cell.y);
}

std::vector<Cell> ReferenceSearch::cellsAt(Cell place) const {
    std::vector<Cell> cells(static_cast<std::size_t>(profile_.size) * profile_.size);
    for (int index = 0; index < std::ssize(cells); ++index)
        cells[index] = place + Cell{index % profile_.size, index / profile_.size};
    return cells;
}

std::optional<double> ReferenceSearch::factorAt(Cell place) const {
    if (profile_.size == 1) return factorOfCell(place);
    const std::vector<Cell> cells = cellsAt(place);
    double highest = 0;
    for (const Cell cell : cells) {
        const auto factor = factorOfCell(cell);
        if (!factor) return std::nullopt;
        highest = std::max(highest, *factor);
        for (const Cell other : {cell + Cell{1, 0}, cell + Cell{0, 1}}) {
            if (std::ranges::count(cells, other) > 0 && !mayCross(cell, other) &&
                !mayCross(other, cell))
                return std::nullopt;
        }
    }
    return highest;
}

int ReferenceSearch::riseOf(Cell from, Cell to) const {
    if (!profile_.mindsHeights()) return 0;
    const auto heightAt = [this](Cell place) {
        int highest = 0;
        for (const Cell cell : cellsAt(place))
            highest = std::max<int>(highest, level_.heights.at(cell));
        return highest;
    };
    const int rise = heightAt(to) - heightAt(from);
    if (level_.grid.floorOf(from) == level_.grid.floorOf(to)) return rise;
    // A join is a ramp as high as is needed, up to the distance between its floors.
    const double apart = level_.floors[level_.grid.floorOf(to)].elevation -
                         level_.floors[level_.grid.floorOf(from)].elevation;
    const int whole = rise + static_cast<int>(std::lround(apart / level_.sight.heightStep));
    if (rise * whole <= 0) return 0;
    return std::abs(rise) < std::abs(whole) ? rise : whole;
}

bool ReferenceSearch::isGentle(Cell from, Cell to) const {
    const int rise = riseOf(from, to);
    return rise <= profile_.maxClimb.value_or(999) && -rise <= profile_.maxDrop.value_or(999);
}

bool ReferenceSearch::mayStep(Cell from, Cell to) const {
    if (profile_.size == 1) return mayCross(from, to);
    return std::ranges::all_of(cellsAt(from),
                               [&](Cell cell) { return mayCross(cell, cell + (to - from)); });
}

double ReferenceSearch::tollOf(Cell from, Cell to) const {
    double toll = profile_.climbCost * std::max(riseOf(from, to), 0);
    for (const auto& door : doors_) {
        const auto touches = [&](Cell place) {
            return std::ranges::any_of(door.second, [&](Cell cell) {
                return std::min(cell.x - place.x, cell.y - place.y) >= 0 &&
                       std::max(cell.x - place.x, cell.y - place.y) < profile_.size;
            });
        };
        const bool crosses =
            !level_.grid.isHex() && touches({from.x, to.y}) && touches({to.x, from.y});
        if (!touches(from) && (touches(to) || crosses)) toll += door.first;
    }
    return toll;
}

bool ReferenceSearch::isSolid(Cell cell) const {
    const Terrain* terrain = level_.terrainAt(cell);
    if (terrain == nullptr || covered_.contains({cell.x, cell.y})) return true;
    const auto own = profile_.overrides.find(level_.cells.at(cell));
    return own != profile_.overrides.end() ? own->second.blocked : terrain->blocksMovement;
}

double ReferenceSearch::clearanceAt(Point place) const {
    const Grid& grid = level_.grid;
    const Cell own = grid.cellAt(place);
    double nearest = isSolid(own) ? 0 : 3;
    for (int around = 0; around < 81; ++around) {
        const Cell cell{own.x + around % 9 - 4, own.y + around / 9 - 4};
        const Point centre = grid.centre(cell);
        if (std::hypot(centre.x - place.x, centre.y - place.y) > nearest + 0.71) continue;
        const std::vector<Point> corners = grid.corners(cell);
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const Point a = corners[side];
            const Point b = corners[(side + 1) % corners.size()];
            if (gapTo(place, a, b) >= nearest) continue;
            const Cell beyond = grid.cellAt({a.x + b.x - centre.x, a.y + b.y - centre.y});
            if (isSolid(cell) || (!mayCross(cell, beyond) && !mayCross(beyond, cell)))
                nearest = gapTo(place, a, b);
        }
    }
    return nearest;
}

double ReferenceSearch::clearanceAlong(std::span<const Waypoint> points) const {
    double least = HUGE_VAL;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Point to = points[index].at;
        const Point from = index > 0 && !points[index].byLink ? points[index - 1].at : to;
        // An even count puts a sample on the corner that a diagonal step passes.
        const int pieces = 2 * static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) * 4 + 1);
        for (int piece = 0; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            least = std::min(least, clearanceAt({from.x + share * (to.x - from.x),
                                                 from.y + share * (to.y - from.y)}));
        }
    }
    return least;
}

bool ReferenceSearch::mayCross(Cell from, Cell to) const {
    return !shut_.contains({from.x, from.y, to.x, to.y});
}

std::optional<double> ReferenceSearch::factorOfCell(Cell cell) const {
    if (isSolid(cell) || tooNarrow_.contains({cell.x, cell.y})) return std::nullopt;
    const Terrain* terrain = level_.terrainAt(cell);
    const auto own = profile_.overrides.find(level_.cells.at(cell));
    const bool overridden = own != profile_.overrides.end();
    int penalty = (overridden ? own->second.penalty : terrain->penalty) + level_.penalties.at(cell);
    for (const ExtraCost extra : situation_.extra)
        penalty += extra.at == cell ? extra.penalty : 0;
    return (10 + std::min(penalty, maxPenalty)) / 10.0;
}

bool ReferenceSearch::allowsDiagonal(Cell from, Cell to) const {
    int openSides = 0;
    bool hasWayRound = false;
    for (const Cell side : {Cell{from.x, to.y}, {to.x, from.y}}) {
        const bool isRoom = factorAt(side) || level_.grid.diagonals == Diagonals::Always;
        if (!isRoom || !mayStep(from, side) || !mayStep(side, to)) continue;
        ++openSides;
        hasWayRound = hasWayRound || (isGentle(from, side) && isGentle(side, to));
    }
    if (!hasWayRound) return false;
    switch (level_.grid.diagonals) {
    case Diagonals::NoCorners: return openSides == 2;
    case Diagonals::OneCorner:
    case Diagonals::Always: return openSides >= 1;
    default: return false;
    }
}

std::vector<ReferenceSearch::Edge> ReferenceSearch::edgesFrom(Cell cell) const {
    std::vector<Edge> edges;
    if (!factorAt(cell)) return edges;
    for (const Cell stop : situation_.stops) {
        if (cell != start_ && std::ranges::count(cellsAt(cell), stop) > 0) return edges;
    }
    const Point here = level_.grid.centre(cell);
    // Neighbours come from the distances between centres, not from the core's direction tables.
    for (int around = 0; around < 9; ++around) {
        const Cell next{cell.x + around % 3 - 1, cell.y + around / 3 - 1};
        const Point there = level_.grid.centre(next);
        const double length = std::hypot(there.x - here.x, there.y - here.y);
        const auto factor = factorAt(next);
        if (!factor || next == cell || !isGentle(cell, next)) continue;
        if (length < 1.001 ? mayStep(cell, next)
                           : !level_.grid.isHex() && allowsDiagonal(cell, next)) {
            edges.push_back({next, length * *factor + tollOf(cell, next)});
        }
    }
    addJoinsAndLinks(cell, edges);
    return edges;
}

void ReferenceSearch::addJoinsAndLinks(Cell cell, std::vector<Edge>& edges) const {
    for (const Join& join : level_.joins) {
        const Cell next = join.from == cell ? join.to : join.from;
        if ((join.from == cell || join.to == cell) && factorAt(next) && isGentle(cell, next))
            edges.push_back({next, *factorAt(next) + tollOf(cell, next)});
    }
    for (const Link& link : level_.links) {
        if (!link.serves(profile_.name)) continue;
        if (link.from == cell && factorAt(link.to)) edges.push_back({link.to, link.cost});
        if (link.to == cell && !link.oneWay && factorAt(link.from)) {
            edges.push_back({link.from, link.cost});
        }
    }
}

std::vector<double> ReferenceSearch::costsFrom(Cell start) const {
    const int width = level_.grid.width;
    std::vector<double> costs(level_.grid.cellCount(), HUGE_VAL);
    using Candidate = std::pair<double, int>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
    if (factorAt(start)) queue.emplace(0, start.y * width + start.x);
    while (!queue.empty()) {
        const auto [cost, index] = queue.top();
        queue.pop();
        if (cost >= costs[index]) continue;
        costs[index] = cost;
        for (const Edge& edge : edgesFrom({index % width, index / width})) {
            queue.emplace(cost + edge.cost, edge.to.y * width + edge.to.x);
        }
    }
    return costs;
}

double ReferenceSearch::costAlong(std::span<const Cell> cells) const {
    double total = 0;
    for (std::size_t step = 1; step < cells.size(); ++step) {
        double cheapest = HUGE_VAL;
        for (const Edge& edge : edgesFrom(cells[step - 1])) {
            if (edge.to == cells[step]) cheapest = std::min(cheapest, edge.cost);
        }
        total += cheapest;
    }
    return total;
}

std::vector<double> ReferenceSearch::costsTo(std::span<const Cell> goals) const {
    const int width = level_.grid.width;
    std::vector<double> nearest(level_.grid.cellCount(), HUGE_VAL);
    for (int index = 0; index < std::ssize(nearest); ++index) {
        const std::vector<double> costs = costsFrom({index % width, index / width});
        for (const Cell goal : goals)
            nearest[index] = std::min(nearest[index], costs[goal.y * width + goal.x]);
    }
    return nearest;
}

double ReferenceSearch::costOfLine(Point from, Point to, double aside) const {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const int pieces = 2 * static_cast<int>(length * 150) + 64;
    Cell last = level_.grid.cellAt(from);
    double total = 0;
    for (int piece = 0; piece < pieces; ++piece) {
        // Off the middle, so that no sample falls on a corner.
        const double share = (piece + 0.4871) / pieces;
        const Cell cell =
            level_.grid.cellAt({from.x + share * (to.x - from.x) + aside * (to.y - from.y),
                                from.y + share * (to.y - from.y) - aside * (to.x - from.x)});
        const auto factor = factorAt(cell);
        const bool sharesEdge = level_.grid.isHex() || cell.x == last.x || cell.y == last.y;
        if (!factor || (cell != last && sharesEdge && !mayCross(last, cell))) return HUGE_VAL;
        total += *factor * length / pieces;
        last = cell;
    }
    return total;
}

double ReferenceSearch::costAlong(std::span<const Waypoint> points) const {
    double total = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Point from = points[index - 1].at;
        const Point to = points[index].at;
        // A line along an edge between hexes pays for its dearer side.
        double cost = points[index].byLink
                          ? HUGE_VAL
                          : std::max(costOfLine(from, to, 1e-10), costOfLine(from, to, -1e-10));
        for (const Link& link : level_.links) {
            const std::array ends{level_.grid.cellAt(from), level_.grid.cellAt(to)};
            const bool joins = ends == std::array{link.from, link.to} ||
                               (!link.oneWay && ends == std::array{link.to, link.from});
            if (points[index].byLink && joins && link.serves(profile_.name))
                cost = std::min(cost, link.cost);
        }
        total += cost;
    }
    return total;
}

} // namespace waysmith::test
