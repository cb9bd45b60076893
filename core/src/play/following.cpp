#include "play/following.hpp"

namespace waysmith {
namespace {

constexpr double aimDistance = 1.5;

void beginLink(Walker& walker, const Agent& agent, Cell exit, double cost) {
    walker.exit = exit;
    walker.crossingFor =
        static_cast<int>(std::min(cost / (agent.speed * walker.haste) * ticksPerSecond, 1e9));
}

/// Beside the route if there is room, and closer in where there is not.
std::optional<Point> placeAt(const RouteLeg& leg, double distance, double side,
                             const Ground& ground, Point from) {
    const Point middle = leg.pointAt(distance);
    for (const double share : {1.0, 0.5, 0.25}) {
        if (side == 0) break;
        const Point aside = perpendicular(leg.headingAt(distance)) * side * share;
        const Point beyond = middle + aside * (1 + 0.3 / lengthOf(aside));
        if (ground.isClear(middle, beyond) && ground.isClear(from, middle + aside))
            return middle + aside;
    }
    return ground.isClear(from, middle) ? std::optional(middle) : std::nullopt;
}

/// In a formation, those who are ahead of their places slow down.
void noteProgress(const Party& party, const RouteLeg& leg, double progress, Walker& walker) {
    walker.progress = progress;
    walker.remaining = leg.after + leg.length() - progress;
    const double lag = walker.remaining - party.front - walker.slot.back;
    const bool keepsPace = party.formation != Formation::Loose && party.members.size() > 1;
    walker.pace = keepsPace ? std::clamp(0.85 + 0.25 * lag, 0.35, 1.0) : 1;
}

/// A line that grazes a corner is shut from a little to the side, though the plan says that it is
/// open. This near to the plan, the plan is believed.
constexpr double onPlan = 0.2;

bool isStraightAhead(const RouteLeg& leg, const Grid& grid, Point at, double along, double ahead) {
    // From a cell beside the route, a thin wall may be in the way.
    const auto isInItsCell = [&](double place) {
        return grid.cellAt(leg.pointAt(place)) == grid.cellAt(at);
    };
    return distanceBetween(at, leg.pointAt(along)) < onPlan &&
           ahead <= leg.distanceOf(leg.cornerAfter(along)) &&
           (isInItsCell(along - onPlan) || isInItsCell(along + onPlan));
}

/// False unless the leg's end is near, and in plain view.
bool aimAcrossJoin(const Party& party, const Ground& ground, const Agent& agent, Walker& walker) {
    const Grid& grid = ground.view.grid;
    const RouteLeg& leg = party.route->legs[walker.leg];
    const RouteLeg& next = party.route->legs[walker.leg + 1];
    const double along =
        leg.nearestTo(agent.at, walker.progress, walker.progress + 2 * aimDistance);
    if (leg.length() - along > aimDistance) return false;
    const double ahead = std::max(aimDistance - (leg.length() - along), 0.5);
    const Point middle = next.pointAt(ahead);
    const auto aimAt = [&](Point aim) {
        walker.aim = grid.pointOnFloor(aim, grid.floorOf(walker.cell));
        walker.aimIsEnd = false;
        noteProgress(party, leg, along, walker);
        return true;
    };
    // A line that grazes a corner would lead to another floor from a little to the side.
    const auto isRoomy = [&](Point aim) {
        const Point way = grid.offsetBetween(agent.at, aim);
        const Point aside = perpendicular(way) * (onPlan / std::max(lengthOf(way), 1e-9));
        return std::ranges::all_of(std::array{Point{}, aside, aside * -1}, [&](Point shift) {
            return ground.lines.costAcrossJoins(agent.at + shift, aim + shift) != HUGE_VAL;
        });
    };
    for (const Point aim :
         {middle + perpendicular(next.headingAt(ahead)) * walker.slot.side, middle}) {
        if (isRoomy(aim)) return aimAt(aim);
    }
    const Cell last = grid.cellAt(leg.points().back());
    if (walker.cell == last) return aimAt(grid.centre(grid.cellAt(next.points().front())));
    return ground.isClear(agent.at, grid.centre(last)) && aimAt(grid.centre(last));
}

/// One who walks alone does better to ask again than to go back to a route that is far off.
bool hasStrayed(const Party& party, const Walker& walker, double offRoute) {
    constexpr double furthestOff = 4;
    return walker.slot.side == 0 && party.members.size() == 1 && offRoute > furthestOff;
}

/// Whether it sets about the link or the join at the end of its leg.
bool leavesLeg(const Party& party, const Ground& ground, const Agent& agent, Walker& walker) {
    const Grid& grid = ground.view.grid;
    const RouteLeg& leg = party.route->legs[walker.leg];
    if (leg.linkCost == 0) return aimAcrossJoin(party, ground, agent, walker);
    if (walker.cell != grid.cellAt(leg.points().back())) return false;
    beginLink(walker, agent, grid.cellAt(party.route->legs[walker.leg + 1].points().front()),
              leg.linkCost);
    return true;
}

void aimAlongRoute(const Party& party, const Ground& ground, const Agent& agent, Walker& walker) {
    const Grid& grid = ground.view.grid;
    WAYSMITH_ASSERT(walker.leg < party.route->legs.size());
    const RouteLeg& leg = party.route->legs[walker.leg];
    const bool isLast = &leg == &party.route->legs.back();
    if (!isLast && leavesLeg(party, ground, agent, walker)) return;
    const bool endsAtJoin = !isLast && leg.linkCost == 0;
    const bool keepsSlot = isLast && !agent.leaves;
    double stop = leg.length() - (keepsSlot ? walker.slot.back : 0);
    if (stop < 0 && !ground.isClear(leg.pointAt(stop), leg.pointAt(0))) stop = 0;
    const bool isHeldUp = walker.stalledFor > ticksPerSecond / 2 && !walker.aimIsEnd;
    const double nearest =
        leg.nearestTo(agent.at, walker.progress, walker.progress + 2 * aimDistance);
    if (hasStrayed(party, walker, distanceBetween(agent.at, leg.pointAt(nearest)))) return;
    const double usualSide = isHeldUp ? 0 : walker.slot.side;
    for (const double progress : {nearest, walker.progress, walker.progress - 1}) {
        const double along = std::max(progress, 0.0);
        const double furthest = std::max(progress + aimDistance, 0.0);
        const double corner = leg.distanceOf(leg.cornerAfter(along));
        for (const auto& [ahead, aside] :
             {std::pair(furthest, usualSide), {std::min(along + 0.7, corner), 0}, {along, 0}}) {
            const double distance = std::min(ahead, stop);
            walker.aimIsEnd = distance == stop;
            const double side = walker.aimIsEnd && !keepsSlot ? 0 : aside;
            walker.aim = placeAt(leg, distance, side, ground, agent.at);
            if (!walker.aim && distance >= along &&
                isStraightAhead(leg, grid, agent.at, along, ahead))
                walker.aim = leg.pointAt(distance);
            if (!walker.aim) continue;
            walker.aimIsEnd = walker.aimIsEnd && !endsAtJoin;
            noteProgress(party, leg, progress, walker);
            return;
        }
    }
}

void aimAlongFlow(const FlowField& flow, const Ground& ground, const Agent& agent, Walker& walker) {
    const Grid& grid = ground.view.grid;
    std::array<Cell, 9> chain{walker.cell};
    const FlowCell own = flow.at(chain[0]);
    if (!own.isReached()) return;
    std::size_t last = 0;
    for (; last + 1 < chain.size(); ++last) {
        const Cell next = flow.at(chain[last]).next();
        if (next == chain[last]) break;
        if (const LinkEdge* link = ground.linkBetween(chain[last], next)) {
            if (last > 0) break;
            beginLink(walker, agent, next, link->cost);
            return;
        }
        chain[last + 1] = next;
    }
    const double factor = static_cast<double>(ground.view.factorAt(chain[0])) / plainFactor;
    for (std::size_t ahead = last;; ahead /= 2) {
        const Point place = grid.centre(chain[ahead]);
        const double beyond = flow.at(chain[ahead]).cost;
        double cost = ground.lines.costAcrossJoins(agent.at, place);
        const Point aim = grid.pointOnFloor(place, grid.floorOf(walker.cell));
        if (cost == HUGE_VAL && ahead == 1 &&
            distanceToSegment(agent.at, grid.centre(chain[0]), aim) < onPlan)
            cost = distanceBetween(agent.at, aim) * factor;
        // A straight line must not cut through what the flow goes round.
        if (ahead == 0 ||
            (cost != HUGE_VAL && (ahead == 1 || cost + beyond <= own.cost + factor))) {
            walker.aim = aim;
            walker.aimIsEnd = beyond == 0;
            walker.remaining = cost + beyond;
            return;
        }
    }
}

/// `spacing` is between neighbours. They come row by row from the front, each from left to right.
std::vector<FormationSlot> slotsOf(Formation formation, std::size_t count, double spacing) {
    const auto boxWidth =
        static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    std::vector<FormationSlot> slots;
    for (std::size_t row = 0; slots.size() < count; ++row) {
        std::size_t width = boxWidth;
        if (formation == Formation::Line) width = 12;
        if (formation == Formation::Column) width = 2;
        if (formation == Formation::Wedge) width = row + 1;
        width = std::min(width, count - slots.size());
        for (std::size_t place = 0; place < width; ++place)
            slots.push_back(
                {static_cast<double>(row) * spacing,
                 (static_cast<double>(place) - static_cast<double>(width - 1) / 2) * spacing});
    }
    return slots;
}

} // namespace

void aimAlongPlan(const Party& party, const Ground& ground, const Agent& agent, Walker& walker) {
    walker.aim.reset();
    WAYSMITH_ASSERT(!party.route || !party.flow);
    if (party.route) aimAlongRoute(party, ground, agent, walker);
    if (party.flow) aimAlongFlow(*party.flow, ground, agent, walker);
}

void followOntoFloor(const Route& route, const Grid& grid, Point at, Walker& walker) {
    // It may have been pushed back, or have cut a corner off a ragged row of joins.
    constexpr std::size_t mostSkipped = 4;
    const auto& legs = route.legs;
    std::size_t first = walker.leg;
    std::size_t last = walker.leg;
    while (first > 0 && walker.leg - first < mostSkipped && legs[first - 1].linkCost == 0)
        --first;
    while (last + 1 < legs.size() && last - walker.leg < mostSkipped && legs[last].linkCost == 0)
        ++last;
    const std::size_t left = walker.leg;
    double nearest = 2 * aimDistance;
    for (std::size_t index = first; index <= last; ++index) {
        const RouteLeg& leg = legs[index];
        if (grid.floorAt(leg.points().front()) != grid.floorAt(at)) continue;
        const double progress = leg.nearestTo(at, 0, HUGE_VAL);
        const double gap = distanceBetween(at, leg.pointAt(progress)) + (index < left ? 0.5 : 0);
        if (gap >= nearest) continue;
        nearest = gap;
        walker.leg = index;
        walker.progress = progress;
    }
}

void joinRoute(const Party& party, const Ground& ground, Crowd& crowd) {
    const RouteLeg& leg = party.route->legs.front();
    constexpr double furthestBehind = 16;
    double radius = 0;
    for (const std::size_t member : party.members) {
        const Point at = crowd.agents[member].at;
        Walker& walker = crowd.walkers[member];
        const bool isAlone = party.members.size() == 1;
        walker.leg = 0;
        walker.progress = leg.nearestTo(at, isAlone ? 0 : -furthestBehind, HUGE_VAL);
        if (!ground.isClear(at, leg.pointAt(walker.progress))) walker.progress = 0;
        const double side =
            cross(leg.headingAt(walker.progress), at - leg.pointAt(walker.progress));
        walker.slot = {0, isAlone ? 0 : side};
        radius = std::max(radius, crowd.agents[member].bodyRadius());
    }

    // Those in front get the front rows, and in each row they keep their order from the left.
    const auto slots = slotsOf(party.formation, party.members.size(), 2 * radius + 0.3);
    WAYSMITH_ASSERT(slots.size() == party.members.size());
    std::vector<std::size_t> order = party.members;
    std::ranges::stable_sort(order, {},
                             [&](std::size_t own) { return -crowd.walkers[own].progress; });
    for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
        while (last < order.size() && slots[last].back == slots[first].back)
            ++last;
        std::ranges::stable_sort(std::span(order).subspan(first, last - first), {},
                                 [&](std::size_t own) { return crowd.walkers[own].slot.side; });
    }
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        crowd.walkers[order[rank]].slot = slots[rank];
}

std::vector<Waypoint> restOfWay(const Party& party, const Ground& ground, const Agent& agent,
                                const Walker& walker) {
    std::vector<Waypoint> way{{agent.at}};
    for (std::size_t index = walker.leg; party.route && index < party.route->legs.size(); ++index) {
        const RouteLeg& leg = party.route->legs[index];
        const std::size_t first = index == walker.leg ? leg.cornerAfter(walker.progress) : 0;
        for (std::size_t corner = first; corner < leg.points().size(); ++corner)
            way.push_back({leg.points()[corner], index > walker.leg && corner == 0 &&
                                                     party.route->legs[index - 1].linkCost > 0});
    }
    for (Cell cell = walker.cell; party.flow;) {
        const FlowCell own = party.flow->at(cell);
        if (!own.isReached() || own.next() == cell) break;
        way.push_back(
            {ground.view.grid.centre(own.next()), ground.linkBetween(cell, own.next()) != nullptr});
        cell = own.next();
    }
    return way;
}

} // namespace waysmith
