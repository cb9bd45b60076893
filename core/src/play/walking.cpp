#include "play/walking.hpp"

#include "play/following.hpp"

namespace waysmith {
namespace {

using AgentState = Agent::State;

constexpr int ticksUntilStuck = 3 * ticksPerSecond;

/// Calls `work(first, last)` for runs that together make up `count`.
template <class Work>
void inBatches(std::size_t count, Executor* executor, const Work& work) {
    constexpr std::size_t batch = 256;
    if (executor == nullptr || count <= batch) {
        work(std::size_t{0}, count);
        return;
    }
    executor->run((count + batch - 1) / batch, [&](std::size_t index) {
        work(index * batch, std::min((index + 1) * batch, count));
    });
}

double topSpeedOf(const Agent& agent, const Walker& walker, const Ground& ground) {
    const Factor factor = ground.view.factorAt(ground.view.grid.cellAt(agent.at));
    return std::min(agent.speed * walker.haste * plainFactor / (factor > 0 ? factor : plainFactor),
                    longestStep * ticksPerSecond);
}

Point headFor(Point from, Point to, double speed) {
    const double distance = distanceBetween(from, to);
    return distance > 1e-9 ? (to - from) * (std::min(speed, distance * ticksPerSecond) / distance)
                           : Point{};
}

Point wishOf(const Agent& agent, Walker& walker, const Planner& planner, const Ground& ground,
             bool looksAgain) {
    const double speed = topSpeedOf(agent, walker, ground);
    if (ground.view.factorAt(ground.view.grid.cellAt(agent.at)) <= 0) {
        // Something was painted or shut on top of it, and it walks out by the shortest way.
        walker.aim.reset();
        const auto open = openCellNear(ground.view, agent.at);
        return open ? headFor(agent.at, ground.view.grid.centre(*open), speed) : Point{};
    }
    if (walker.steering != Point{}) return walker.steering * speed;
    if (agent.state != AgentState::Walking || walker.party == PartyId::None) return {};
    if (looksAgain || !walker.aim || distanceBetween(agent.at, *walker.aim) < speed * 0.1)
        aimAlongPlan(planner.party(walker.party), ground, agent, walker);
    walker.lostFor = walker.aim ? 0 : walker.lostFor + 1;
    if (!walker.aim) return {};
    const bool brakes = walker.aimIsEnd && !agent.leaves;
    const double easing = 5 * distanceBetween(agent.at, *walker.aim) + 0.3;
    return headFor(agent.at, *walker.aim, std::min(speed * walker.pace, brakes ? easing : speed));
}

void turnBody(Agent& agent, const Walker& walker) {
    const bool walks = agent.state == AgentState::Walking && lengthOf(agent.velocity) > 0.1;
    if (!walker.gaze && !walks) return;
    const double most = walker.turnSpeed * tickSeconds;
    const double turn =
        turnBetween(agent.facing, walker.gaze ? *walker.gaze : angleOf(agent.velocity));
    agent.facing = wrappedAngle(agent.facing + std::clamp(turn, -most, most));
}

bool hasArrived(const Agent& agent, const Walker& walker, const Party& party, const Grid& grid,
                bool touchesArrived) {
    if (agent.leaves && party.end == party.goal) return grid.cellAt(agent.at) == party.goal;
    const bool isOnLastLeg = !party.route || walker.leg + 1 == party.route->legs.size();
    if (!walker.aim || !isOnLastLeg) return false;
    if (walker.aimIsEnd && distanceBetween(agent.at, *walker.aim) < 0.05) return true;
    const double packRadius = 1.1 * agent.radius * std::sqrt(party.arrived);
    if (touchesArrived && party.flow && walker.remaining < packRadius) return true;
    const bool isNearEnough = walker.aimIsEnd && distanceBetween(agent.at, *walker.aim) < 1;
    return (touchesArrived || isNearEnough) && walker.stalledFor > ticksPerSecond;
}

void arrive(Crowd& crowd, Planner& planner, std::size_t index) {
    Agent& agent = crowd.agents[index];
    const Party& party = planner.party(crowd.walkers[index].party);
    planner.countArrival(crowd.walkers[index].party);
    agent.velocity = agent.wanted = {};
    if (party.end != party.goal) {
        agent.state = AgentState::CutOff;
    } else {
        Planner::release(crowd, index, agent.leaves ? AgentState::Left : AgentState::Arrived);
    }
}

/// Those who stand at a link step onto it, and those whose time is up step off if there is room.
void crossLinks(Crowd& crowd, const Planner& planner, const Grid& grid) {
    std::set<std::pair<int, int>> triedExits;
    for (std::size_t index = 0; index < crowd.agents.size(); ++index) {
        Walker& walker = crowd.walkers[index];
        if (!walker.exit) continue;
        Agent& agent = crowd.agents[index];
        agent.state = AgentState::Crossing;
        agent.velocity = agent.wanted = {};
        walker.crossingFor = std::max(walker.crossingFor - 1, 0);
        if (walker.crossingFor > 0 || !triedExits.emplace(walker.exit->x, walker.exit->y).second)
            continue;
        const Point exit = grid.centre(*walker.exit);
        if (std::ranges::any_of(crowd.agents, [&](const Agent& other) {
                return other.isAbout() && distanceBetween(other.at, exit) <
                                              (agent.radius + other.radius) * tightestSqueeze;
            }))
            continue;
        agent.at = exit;
        walker.exit.reset();
        walker.lostFor = 0;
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

} // namespace

void Walking::gatherBodies(const Crowd& crowd, const Movers& movers,
                           std::span<const Ground> grounds) {
    std::vector<CrowdBody>& bodies = scratch_.bodies;
    bodies.clear();
    for (std::size_t index = 0; index < crowd.agents.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        const Walker& walker = crowd.walkers[index];
        if (!agent.isAbout()) continue;
        const Ground& ground = grounds[walker.ground];
        const bool walks = agent.state == AgentState::Walking || agent.wanted != Point{};
        const bool hasCompany = agent.goal && agent.state != AgentState::Waiting;
        bodies.push_back({agent.at, agent.velocity, agent.wanted, agent.radius,
                          topSpeedOf(agent, walker, ground),
                          static_cast<float>(walker.aim ? walker.remaining : 0),
                          static_cast<std::uint32_t>(index),
                          hasCompany ? ground.view.indexOf(*agent.goal) + 1 : 0,
                          walks ? CrowdBody::Kind::Walking : CrowdBody::Kind::Standing,
                          static_cast<std::int8_t>(
                              (static_cast<int>(index) + walker.stalledFor / 10) * 2 % 5 - 2),
                          walks && agent.plan == Agent::Plan::Flow});
    }
    movers.addBodies(bodies);
    double radius = 0;
    for (const CrowdBody& body : bodies)
        radius = std::max(radius, body.radius);
    scratch_.neighbours.sort(bodies, avoidanceReach(radius));
}

void Walking::advance(Crowd& crowd, Planner& planner, Movers& movers,
                      std::span<const Ground> grounds, int tick, Executor* executor) {
    inBatches(crowd.agents.size(), executor, [&](std::size_t first, std::size_t last) {
        constexpr std::size_t ticksBetweenLooks = 3;
        for (std::size_t index = first; index < last; ++index) {
            Agent& agent = crowd.agents[index];
            Walker& walker = crowd.walkers[index];
            if (agent.isAbout())
                agent.wanted = wishOf(agent, walker, planner, grounds[walker.ground],
                                      (index + tick) % ticksBetweenLooks == 0);
        }
    });
    if (!grounds.empty()) crossLinks(crowd, planner, grounds.front().view.grid);
    gatherBodies(crowd, movers, grounds);

    const std::span<const CrowdBody> bodies = scratch_.neighbours.bodies();
    scratch_.steps.resize(crowd.agents.size() + movers.size());
    inBatches(bodies.size(), executor, [&](std::size_t first, std::size_t last) {
        Avoider avoider;
        for (const CrowdBody& body : bodies.subspan(first, last - first)) {
            const bool isMover = body.kind == CrowdBody::Kind::Rigid;
            const std::size_t ground =
                isMover || grounds.size() == 1 ? 0 : crowd.walkers[body.index].ground;
            scratch_.steps[body.index + (isMover ? crowd.agents.size() : 0)] =
                avoider.stepOf(body, scratch_.neighbours, isMover ? nullptr : &grounds[ground]);
        }
    });

    for (std::size_t index = 0; index < movers.size(); ++index)
        movers.move(index, scratch_.steps[crowd.agents.size() + index].step);
    for (std::size_t index = 0; index < crowd.agents.size(); ++index) {
        Agent& agent = crowd.agents[index];
        Walker& walker = crowd.walkers[index];
        if (!agent.isAbout()) continue;
        const auto [step, touchesArrived] = scratch_.steps[index];
        agent.at = agent.at + step;
        agent.velocity = step * ticksPerSecond;
        turnBody(agent, walker);
        if (agent.state != AgentState::Walking || walker.party == PartyId::None) continue;
        const Grid& grid = grounds[walker.ground].view.grid;
        if (distanceBetween(agent.at, walker.anchor) > std::min(0.5, lengthOf(agent.wanted) / 2)) {
            walker.anchor = agent.at;
            walker.stalledFor = 0;
        }
        ++walker.stalledFor;
        markIfStuck(agent, walker, index, grid, tick);
        if (hasArrived(agent, walker, planner.party(walker.party), grid, touchesArrived))
            arrive(crowd, planner, index);
    }
}

void Walking::markIfStuck(const Agent& agent, const Walker& walker, std::size_t index,
                          const Grid& grid, int tick) {
    if (walker.stalledFor != ticksUntilStuck) return;
    const Cell cell = grid.cellAt(agent.at);
    if (markedCells_.emplace(cell.x, cell.y).second)
        stuckMarks_.push_back({tick, static_cast<AgentId>(index), agent.at});
}

bool Walking::isAnyoneAt(Point place) const {
    std::vector<std::uint32_t> near;
    scratch_.neighbours.find(place, near);
    return std::ranges::any_of(near, [&](std::uint32_t slot) {
        const CrowdBody& body = scratch_.neighbours.bodies()[slot];
        return body.kind != CrowdBody::Kind::Rigid && distanceBetween(body.at, place) <= 1;
    });
}

} // namespace waysmith
