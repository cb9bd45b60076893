#include "play/walking.hpp"

#include "play/following.hpp"
#include "play/placing.hpp"

#include <atomic>

namespace waysmith {
namespace {

using AgentState = Agent::State;

constexpr int ticksUntilStuck = 3 * ticksPerSecond;
/// Agents take turns to look ahead, and at every other turn they choose a new aim.
constexpr std::size_t ticksBetweenLooks = 3;
constexpr std::size_t readAhead = 8;
constexpr std::size_t agentsInBatch = 512;

double topSpeedOf(const Agent& agent, const Walker& walker, const Ground& ground) {
    const Factor factor = ground.view.factorAt(walker.cell);
    return std::min(agent.speed * walker.haste * plainFactor / (factor > 0 ? factor : plainFactor),
                    longestStep * ticksPerSecond);
}

Point headFor(Point from, Point to, double speed) {
    const double distance = distanceBetween(from, to);
    return distance > 1e-9 ? (to - from) * (std::min(speed, distance * ticksPerSecond) / distance)
                           : Point{};
}

std::optional<Cell> cellTowardsOpenGround(const CostView& map, Point place) {
    const Cell own = map.grid.cellAt(place);
    if (map.factorAt(own) != narrowFactor) return openCellNear(map, place);
    const std::vector<Cell> way = wayOutOfNarrowCell(map, own);
    return way.empty() ? std::nullopt : std::optional(way.front());
}

Point wishOf(const Agent& agent, Walker& walker, const Planner& planner, const Ground& ground,
             std::size_t turn) {
    if (agent.holdsGround || agent.opening != ObjectId::None) return {};
    const double speed = topSpeedOf(agent, walker, ground);
    if (ground.view.factorAt(walker.cell) <= 0) {
        // Something was painted or shut on top of it or beside it. It walks out by the shortest
        // way.
        walker.aim.reset();
        const auto next = cellTowardsOpenGround(ground.view, agent.at);
        return next ? headFor(agent.at, ground.view.grid.centre(*next), speed) : Point{};
    }
    if (walker.steering != Point{}) return walker.steering * speed;
    if (agent.state != AgentState::Walking || walker.party == PartyId::None) return {};
    // A flow field reaches a whole crowd at once, so its first aims are taken in turns too.
    if (!walker.aim && agent.plan == Agent::Plan::Flow && turn % ticksBetweenLooks != 0)
        return walker.lostFor == 0 ? agent.wanted : Point{};
    if (turn == 0 || !walker.aim || distanceBetween(agent.at, *walker.aim) < speed * 0.1)
        aimAlongPlan(planner.party(walker.party), ground, agent, walker);
    walker.lostFor = walker.aim ? 0 : walker.lostFor + 1;
    if (!walker.aim) return {};
    if (walker.due && ground.isClear(agent.at, *walker.due))
        return headFor(agent.at, *walker.due, speed);
    const bool brakes = walker.aimIsEnd && !agent.leaves;
    const double easing = 5 * distanceBetween(agent.at, *walker.aim) + 0.3;
    return headFor(agent.at, *walker.aim, std::min(speed * walker.pace, brakes ? easing : speed));
}

CrowdBody bodyOf(const Agent& agent, const Walker& walker, const Ground& ground, std::size_t place,
                 bool looks) {
    if (!agent.isAbout()) return {};
    const bool walks = agent.state == AgentState::Walking || agent.wanted != Point{};
    const bool hasCompany = agent.goal && agent.state != AgentState::Waiting;
    const int whim = (static_cast<int>(static_cast<std::uint64_t>(agent.id) % Crowd::indexes) +
                      walker.stalledFor / 10) *
                         2 % 5 -
                     2;
    const CrowdBody::Kind kind = walks ? CrowdBody::Kind::Walking : CrowdBody::Kind::Standing;
    return {.at = agent.middle(),
            .velocity = agent.velocity,
            .wanted = agent.wanted,
            .radius = agent.bodyRadius(),
            .topSpeed = topSpeedOf(agent, walker, ground),
            .kind = agent.holdsGround ? CrowdBody::Kind::Rigid : kind,
            .shoves = walks && agent.plan == Agent::Plan::Flow,
            .looks = looks,
            .whim = static_cast<std::int8_t>(whim),
            .company = hasCompany ? ground.view.indexOf(*agent.goal) + 1 : 0,
            .index = static_cast<std::uint32_t>(place),
            .rank = static_cast<float>(walker.aim ? walker.remaining : 0),
            .swerve = walker.swerve,
            .ground = static_cast<std::uint32_t>(walker.ground),
            .cell = walker.cell};
}

void turnBody(Agent& agent, const Walker& walker, double seconds) {
    const bool walks = agent.state == AgentState::Walking && lengthOf(agent.velocity) > 0.1;
    if (!walker.gaze && !walks) return;
    const double most = walker.turnSpeed * seconds;
    const double turn =
        turnBetween(agent.facing, walker.gaze ? *walker.gaze : angleOf(agent.velocity));
    agent.facing = wrappedAngle(agent.facing + std::clamp(turn, -most, most));
}

double packRadiusOf(const Agent& agent, double count) {
    return 1.1 * agent.bodyRadius() * std::sqrt(count);
}

bool hasArrived(const Agent& agent, const Walker& walker, const Party& party, bool touchesArrived) {
    if (agent.leaves && party.end == party.goal) return walker.cell == party.goal;
    const bool isOnLastLeg = !party.route || walker.leg + 1 == party.route->legs.size();
    if (!walker.aim || !isOnLastLeg) return false;
    if (walker.aimIsEnd && distanceBetween(agent.at, *walker.aim) < 0.05) return true;
    if (touchesArrived && party.flow && walker.remaining < packRadiusOf(agent, party.arrived))
        return true;
    const bool isNearEnough = walker.aimIsEnd && distanceBetween(agent.at, *walker.aim) < 1;
    return (touchesArrived || isNearEnough) && walker.stalledFor > ticksPerSecond;
}

/// A guard who stands where its timetable has it is not stalled.
bool isGettingOn(const Agent& agent, const Walker& walker) {
    const Point moved = agent.at - walker.anchor;
    return 4 * dot(moved, moved) > std::clamp(dot(agent.wanted, agent.wanted), 1e-6, 1.0) ||
           (walker.due && distanceBetween(agent.at, *walker.due) < 0.1);
}

void arrive(Crowd& crowd, Planner& planner, std::size_t index) {
    Agent& agent = crowd.agents[index];
    WAYSMITH_ASSERT(crowd.walkers[index].party != PartyId::None);
    const Party& party = planner.party(crowd.walkers[index].party);
    planner.countArrival(crowd.walkers[index].party);
    agent.velocity = agent.wanted = {};
    crowd.tell(party.end != party.goal ? AgentEvent::Kind::Blocked : AgentEvent::Kind::Arrived,
               index);
    if (party.end != party.goal) {
        agent.state = AgentState::CutOff;
    } else {
        Planner::release(crowd, index, agent.leaves ? AgentState::Left : AgentState::Arrived);
    }
    // Those who come after may shove it anywhere in the pack that they will make.
    const double others = static_cast<double>(party.members.size()) + party.arrived - 2;
    crowd.walkers[index].rest = {agent.at, 1 + packRadiusOf(agent, others), party.priority};
}

/// One that has been pushed from where it stopped is not there any more.
void returnIfDisplaced(Crowd& crowd, Planner& planner, std::size_t index) {
    const Agent& agent = crowd.agents[index];
    const std::optional<Rest> rest = crowd.walkers[index].rest;
    if (rest && agent.goal && distanceBetween(agent.at, rest->at) > rest->leeway)
        planner.order(crowd, std::array{index}, {*agent.goal, Formation::Loose, rest->priority});
}

/// Those who stand at a link step onto it, and those whose time is up step off if there is room.
void crossLinks(Crowd& crowd, const Planner& planner, std::span<const Ground> grounds) {
    std::set<std::pair<int, int>> triedExits;
    for (const std::size_t index : crowd.active) {
        Walker& walker = crowd.walkers[index];
        if (!walker.exit) continue;
        Agent& agent = crowd.agents[index];
        const CostView& map = grounds[walker.ground].view;
        if (std::exchange(agent.state, AgentState::Crossing) != AgentState::Crossing) {
            AgentEvent& event = crowd.tell(AgentEvent::Kind::EnteredLink, index);
            event.to = *walker.exit;
            event.seconds = walker.crossingFor * tickSeconds;
        }
        agent.velocity = agent.wanted = {};
        walker.crossingFor = std::max(walker.crossingFor - 1, 0);
        if (walker.crossingFor > 0 || !triedExits.emplace(walker.exit->x, walker.exit->y).second)
            continue;
        // The far end may have been built on since it set out.
        if (map.factorAt(*walker.exit) <= 0)
            walker.exit = openCellRound(map, map.grid.centre(*walker.exit)).value_or(*walker.exit);
        const Point exit = map.grid.centre(*walker.exit);
        if (std::ranges::any_of(crowd.active, [&](std::size_t own) {
                const Agent& other = crowd.agents[own];
                return other.isAbout() &&
                       distanceBetween(other.middle(), exit + (agent.middle() - agent.at)) <
                           (agent.bodyRadius() + other.bodyRadius()) * tightestSqueeze;
            }))
            continue;
        agent.at = exit;
        walker.cell = *walker.exit;
        walker.exit.reset();
        walker.lostFor = 0;
        crowd.tell(AgentEvent::Kind::LeftLink, index);
        agent.state = walker.party != PartyId::None ? AgentState::Walking : AgentState::Idle;
        if (walker.party == PartyId::None || !planner.party(walker.party).route) continue;
        // The route may be a new one by now.
        const auto& legs = planner.party(walker.party).route->legs;
        const auto next =
            std::ranges::find(legs, exit, [](const RouteLeg& leg) { return leg.points().front(); });
        walker.leg = next != legs.end() ? static_cast<std::size_t>(next - legs.begin()) : 0;
        walker.progress = next != legs.end() ? 0 : legs.front().nearestTo(exit, 0, HUGE_VAL);
    }
}

void stepOntoFloor(const Planner& planner, const Grid& grid, Cell cell, Agent& agent,
                   Walker& walker) {
    for (Point* place : {&agent.at, &walker.anchor})
        *place = grid.movedBetween(*place, grid.floorOf(walker.cell), grid.floorOf(cell));
    walker.aim.reset();
    if (walker.party != PartyId::None && planner.party(walker.party).route)
        followOntoFloor(*planner.party(walker.party).route, grid, agent.at, walker);
}

/// Whether a shut door keeps it from its step. If it means to go through, it sets about opening
/// that.
bool waitsAtDoor(Crowd& crowd, std::size_t index, const Ground& ground, const BodyStep& taken) {
    Agent& agent = crowd.agents[index];
    Walker& walker = crowd.walkers[index];
    if (agent.opening != ObjectId::None) {
        const Doorway* door = ground.doorBetween(walker.cell, walker.doorway);
        if (door != nullptr && --walker.opensIn > 0) return true;
        if (door != nullptr) crowd.tell(AgentEvent::Kind::OpenedDoor, index).door = door->door;
        agent.opening = ObjectId::None;
        return true;
    }
    const Doorway* door = ground.doorBetween(walker.cell, taken.cell);
    if (door == nullptr) return false;
    const Point ahead =
        agent.at + agent.wanted * (longestStep / std::max(lengthOf(agent.wanted), 1e-9));
    const bool meansTo = ground.doorBetween(walker.cell, ground.view.grid.cellAt(ahead)) != nullptr;
    // One that is only pushed against it opens it just when it gets no further otherwise.
    if (agent.wanted != Point{} && (meansTo || ++walker.stalledFor > ticksPerSecond / 2)) {
        agent.opening = door->door;
        walker.doorway = taken.cell;
        walker.opensIn =
            static_cast<int>(door->cost / (agent.speed * walker.haste) * ticksPerSecond);
    }
    return true;
}

} // namespace

void Walking::advance(Crowd& crowd, Planner& planner, Movers& movers,
                      std::span<const Ground> grounds, int tick, Executor* executor) {
    WAYSMITH_ASSERT(crowd.agents.size() == crowd.walkers.size());
    std::erase_if(crowd.active, [&](std::size_t index) { return crowd.isGone(index); });
    if (isAnyAtLink_) crossLinks(crowd, planner, grounds);
    std::atomic<bool> isAnyAtLink = false;
    const std::span active(crowd.active);
    scratch_.bodies.resize(active.size());
    runInBatches(executor, active.size(), agentsInBatch, [&](std::size_t first, std::size_t last) {
        for (std::size_t place = first; place < last; ++place) {
            const std::size_t index = active[place];
            detail::prefetchEntry(crowd.agents, index + readAhead);
            detail::prefetchEntry(crowd.walkers, index + readAhead);
            detail::prefetchEntry(scratch_.bodies, place + readAhead);
            Agent& agent = crowd.agents[index];
            Walker& walker = crowd.walkers[index];
            const Ground& ground = grounds[walker.ground];
            const std::size_t turn = (index + tick) % (2 * ticksBetweenLooks);
            if (agent.isAbout()) agent.wanted = wishOf(agent, walker, planner, ground, turn);
            if (walker.exit) isAnyAtLink = true;
            scratch_.bodies[place] =
                bodyOf(agent, walker, ground, place, turn % ticksBetweenLooks == 0);
        }
    });
    isAnyAtLink_ = isAnyAtLink;
    movers.addBodies(scratch_.bodies);
    scratch_.neighbours.sort(scratch_.bodies);

    const std::span<const CrowdBody> bodies = scratch_.neighbours.bodies();
    scratch_.steps.resize(scratch_.bodies.size());
    runInBatches(executor, bodies.size(), agentsInBatch, [&](std::size_t first, std::size_t last) {
        Avoider avoider;
        for (const CrowdBody& body : bodies.subspan(first, last - first)) {
            const Ground* ground =
                body.kind == CrowdBody::Kind::Rigid ? nullptr : &grounds[body.ground];
            scratch_.steps[body.index] = avoider.stepOf(body, scratch_.neighbours, ground);
        }
    });
    for (std::size_t index = 0; index < movers.size(); ++index)
        movers.move(index, scratch_.steps[active.size() + index].step);
    takeSteps(crowd, planner, grounds, tick);
}

void Walking::takeSteps(Crowd& crowd, Planner& planner, std::span<const Ground> grounds, int tick) {
    for (std::size_t place = 0; place < crowd.active.size(); ++place) {
        const std::size_t index = crowd.active[place];
        detail::prefetchEntry(crowd.agents, index + readAhead);
        detail::prefetchEntry(crowd.walkers, index + readAhead);
        Agent& agent = crowd.agents[index];
        Walker& walker = crowd.walkers[index];
        if (!agent.isAbout()) continue;
        const BodyStep& taken = scratch_.steps[place];
        WAYSMITH_ASSERT(std::isfinite(taken.step.x + taken.step.y));
        if (waitsAtDoor(crowd, index, grounds[walker.ground], taken)) {
            agent.velocity = {};
            continue;
        }
        agent.at = agent.at + taken.step;
        agent.velocity = taken.step * ticksPerSecond;
        if (taken.crossesJoin)
            stepOntoFloor(planner, grounds[walker.ground].view.grid, taken.cell, agent, walker);
        walker.cell = taken.cell;
        walker.swerve = taken.swerve;
        // Only units see with their facing, and an arctangent for everyone at each tick adds up.
        const std::size_t every = agent.object != ObjectId::None ? 1 : ticksBetweenLooks;
        if (every == 1 || (index + tick) % ticksBetweenLooks == 0)
            turnBody(agent, walker, static_cast<double>(every) * tickSeconds);
        if (agent.state == AgentState::Arrived || agent.state == AgentState::CutOff)
            returnIfDisplaced(crowd, planner, index);
        if (agent.state != AgentState::Walking || walker.party == PartyId::None) continue;

        if (isGettingOn(agent, walker)) {
            walker.anchor = agent.at;
            walker.stalledFor = 0;
        }
        constexpr int blockSide = 3;
        if (++walker.stalledFor == ticksUntilStuck &&
            markedBlocks_.emplace(walker.cell.x / blockSide, walker.cell.y / blockSide).second)
            stuckMarks_.push_back({tick, agent.id, agent.at});
        if (hasArrived(agent, walker, planner.party(walker.party), taken.touchesArrived))
            arrive(crowd, planner, index);
    }
}

bool Walking::isAnyoneAt(Point place) const {
    return std::ranges::any_of(
        scratch_.neighbours.find(place, 1, scratch_.nearby), [&](std::uint32_t slot) {
            return scratch_.neighbours.bodies()[slot].kind != CrowdBody::Kind::Rigid;
        });
}

} // namespace waysmith
