#include "play/planner.hpp"

#include "play/concern.hpp"
#include "play/following.hpp"
#include "play/placing.hpp"
#include "search/strategy.hpp"

namespace waysmith {
namespace {

constexpr int wayIsBroken = 0;
constexpr int wayMayBeBetter = -1;
constexpr int ticksUntilLost = 8;

/// The member nearest to the middle of the party.
const Agent& leaderOf(const Party& party, const Crowd& crowd) {
    WAYSMITH_ASSERT(!party.members.empty());
    Point sum;
    for (const std::size_t member : party.members)
        sum = sum + crowd.agents[member].at;
    const Point middle = sum * (1 / static_cast<double>(party.members.size()));
    return crowd.agents[std::ranges::min(party.members, {}, [&](std::size_t member) {
        return distanceBetween(crowd.agents[member].at, middle);
    })];
}

QuestionTag tagOf(const Agent& agent) {
    return {static_cast<std::uint64_t>(agent.id), agent.name, true};
}

bool isFar(Point place, Cell goal, const PlanningScene& scene) {
    const double limit = scene.level.play.coarseBeyond;
    const auto isBeyond = [&](Point other) { return distanceBetween(place, other) > limit; };
    return limit > 0 && isBeyond(scene.level.grid.centre(goal)) &&
           std::ranges::all_of(scene.players, isBeyond);
}

bool isDue(const Party& party, const Crowd& crowd, const PlanningScene& scene) {
    if (party.query.algorithm == Algorithm::Hierarchical && party.route &&
        !isFar(leaderOf(party, crowd).at, party.goal, scene))
        return true;
    const double interval = scene.level.play.replanEvery * ticksPerSecond;
    if (interval <= 0 || scene.tick - party.plannedAt < interval) return false;
    // On an unchanged map a group would only be shuffled, and one that is cut off would fidget.
    return party.mayDoBetter || (party.members.size() == 1 && party.end == party.goal);
}

/// Those who follow a flow field keep no formation, so it is enough to count them now and then.
bool needsNoMuster(const Party& party, int tick) {
    return party.flow && !party.isAsking && !party.urgency && tick % ticksUntilLost != 0;
}

Agent::Plan planOf(const Party& party) {
    if (party.flow) return Agent::Plan::Flow;
    if (party.members.size() > 1) return Agent::Plan::GroupPath;
    return party.query.algorithm == Algorithm::Hierarchical ? Agent::Plan::CoarsePath
                                                            : Agent::Plan::Path;
}

void setOut(Party& party, Crowd& crowd, const PlanningScene& scene) {
    WAYSMITH_ASSERT((party.route != nullptr) != (party.flow != nullptr));
    party.plannedAt = scene.tick;
    party.isAsking = party.mayDoBetter = false;
    const Cell oldEnd =
        std::exchange(party.end, party.route ? party.route->cells.back() : party.query.goal);
    if (party.end != oldEnd) party.arrived = 0;
    if (party.route) joinRoute(party, scene.grounds[party.ground], crowd);
    for (const std::size_t member : party.members) {
        Agent& agent = crowd.agents[member];
        Walker& walker = crowd.walkers[member];
        walker.aim.reset();
        walker.aimIsEnd = false;
        walker.lostFor = 0;
        walker.pace = 1;
        agent.plan = planOf(party);
        if (agent.state == Agent::State::Waiting || (agent.isAbout() && party.end != oldEnd))
            agent.state = Agent::State::Walking;
    }
}

/// For those who have no cell to start from.
void strand(Party& party, Crowd& crowd) {
    party.end = {-1, -1};
    for (const std::size_t member : party.members) {
        Agent& agent = crowd.agents[member];
        if (agent.isAbout() &&
            std::exchange(agent.state, Agent::State::CutOff) != Agent::State::CutOff)
            crowd.tell(AgentEvent::Kind::Blocked, member);
    }
}

/// For one that stops short of its goal.
bool mayGetNearer(const Party& party, const CostMap& map, std::span<const CostChange> changes) {
    const Grid& grid = map.grid();
    const bool isJoined = map.inSameRegion(party.end, party.goal);
    const double gap = distanceBetween(grid.centre(party.end), grid.centre(party.goal));
    return std::ranges::any_of(changes, [&](const CostChange& change) {
        return change.mayBeCheaper && (isJoined || grid.hasFloors() || !map.regionAt(party.end) ||
                                       distanceToArea(grid, party.goal, change.cells) <= gap);
    });
}

/// Those who were cut off are on their way again as soon as there surely is one.
void wakeIfJoined(const Party& party, Crowd& crowd, const CostMap& map) {
    if (!map.inSameRegion(party.end, party.goal) || !fieldOf(map).regionsTellAll()) return;
    for (const std::size_t member : party.members) {
        Agent::State& state = crowd.agents[member].state;
        if (state == Agent::State::CutOff && crowd.agents[member].goal == party.goal)
            state = Agent::State::Waiting;
    }
}

/// How urgently the changes make the party's plan want replacing, if at all.
std::optional<int> urgencyAfter(Party& party, const Crowd& crowd, const CostMap& map,
                                std::span<const CostChange> changes) {
    if (party.end != party.goal) {
        if (mayGetNearer(party, map, changes)) return wayIsBroken;
        party.mayDoBetter =
            party.mayDoBetter || std::ranges::any_of(changes, &CostChange::mayBeCheaper);
    }
    if (party.route) {
        const Walker& first = crowd.walkers[party.members.front()];
        const Progress from =
            party.members.size() == 1 ? Progress{first.leg, first.progress} : Progress{};
        if (!isStillGood(*party.route, from, map, changes)) return wayIsBroken;
        party.mayDoBetter = party.mayDoBetter || mayBeBeaten(*party.route, map, changes);
    }
    const auto isNear = [&](const CostChange& change) {
        return change.cells.overlaps(party.flow->reached());
    };
    if (!party.flow || std::ranges::none_of(changes, isNear)) return std::nullopt;
    float furthest = 0;
    for (const std::size_t member : party.members)
        furthest = std::max(furthest, party.flow->at(crowd.walkers[member].cell).cost);
    constexpr double roomToBePushed = 2;
    switch (fateOf(*party.flow, furthest + roomToBePushed, map, changes)) {
    case FlowFate::IsBroken: return wayIsBroken;
    case FlowFate::MayBeBeaten: return wayMayBeBetter;
    default: return std::nullopt;
    }
}

} // namespace

void Planner::order(Crowd& crowd, std::span<const std::size_t> members, Order order) {
    std::map<std::size_t, std::vector<std::size_t>> byGround;
    for (const std::size_t member : members)
        byGround[crowd.walkers[member].ground].push_back(member);
    for (auto& [ground, own] : byGround) {
        if (vacant_.empty()) {
            vacant_.push_back(parties_.size());
            parties_.emplace_back();
        }
        const std::size_t index = vacant_.back();
        vacant_.pop_back();
        for (const std::size_t member : own) {
            release(crowd, member, Agent::State::Waiting);
            crowd.walkers[member].party = static_cast<PartyId>(index);
            crowd.agents[member].goal = order.goal;
        }
        WAYSMITH_ASSERT(parties_[index].members.empty());
        parties_[index] = {.members = std::move(own),
                           .ground = ground,
                           .goal = order.goal,
                           .formation = order.formation,
                           .priority = order.priority,
                           .end = order.goal,
                           .urgency = wayIsBroken};
    }
}

void Planner::release(Crowd& crowd, std::size_t member, Agent::State state) {
    Agent& agent = crowd.agents[member];
    Walker& walker = crowd.walkers[member];
    if (agent.state != Agent::State::Crossing || state == Agent::State::Dead) {
        agent.state = state;
        walker.exit.reset();
    }
    agent.plan = Agent::Plan::None;
    if (state == Agent::State::Idle) agent.goal.reset();
    walker.party = PartyId::None;
    walker.aim.reset();
    agent.opening = ObjectId::None;
    walker.steering = {};
    walker.rest.reset();
    walker.leg = 0;
    walker.lostFor = walker.stalledFor = 0;
}

void Planner::follow(World& world, Crowd& crowd) {
    while (changesRead_.size() < world.mapCount())
        changesRead_.push_back(world.changesOf(changesRead_.size()).count());
    caches_.resize(world.mapCount());
    if (std::exchange(revision_, world.revision()) == world.revision()) return;
    std::vector<std::vector<CostChange>> changes;
    for (std::size_t ground = 0; ground < world.mapCount(); ++ground) {
        const CostMap& map = world.map(ground);
        queue_.restartIfUnlike(ground, map);
        changes.push_back(
            world.changesOf(ground).since(changesRead_[ground], {map.grid().bounds()}));
        caches_[ground].invalidate(map, changes.back());
    }
    for (Party& party : parties_) {
        if (party.members.empty() || changes[party.ground].empty()) continue;
        const std::vector<CostChange>& own = changes[party.ground];
        party.isOvertaken = party.isAsking;
        if (party.isAsking && party.query.algorithm == Algorithm::Dijkstra)
            party.missed.insert(party.missed.end(), own.begin(), own.end());
        // Its answer is judged when it comes. Asking again would put that off for as long as edits
        // go on.
        if ((party.isAsking && party.asksUrgently) || party.urgency == wayIsBroken) continue;
        const auto urgency = urgencyAfter(party, crowd, world.map(party.ground), own);
        if (urgency == wayIsBroken || (urgency && !party.isAsking)) party.urgency = urgency;
        if (urgency && party.end != party.goal) wakeIfJoined(party, crowd, world.map(party.ground));
    }
}

std::vector<std::size_t> Planner::muster(std::size_t index, Crowd& crowd) {
    Party& party = parties_[index];
    std::vector<std::size_t> lost;
    double fronts = 0;
    std::size_t kept = 0;
    for (const std::size_t member : party.members) {
        const Walker& walker = crowd.walkers[member];
        if (walker.party != static_cast<PartyId>(index)) continue;
        party.members[kept++] = member;
        fronts += walker.remaining - walker.slot.back;
        if (walker.lostFor >= ticksUntilLost) lost.push_back(member);
    }
    party.members.resize(kept);
    if (party.members.empty()) {
        queue_.cancel(static_cast<Ticket>(index));
        party = {};
        vacant_.push_back(index);
    } else {
        party.front = fronts / static_cast<double>(party.members.size());
    }
    return lost;
}

void Planner::ask(std::size_t index, Crowd& crowd, const PlanningScene& scene, TickReport& report) {
    Party& party = parties_[index];
    const CostMap& map = scene.maps[party.ground];
    const Agent& leader = leaderOf(party, crowd);
    const Point place = leader.at;
    const auto start = openCellNear(scene.grounds[party.ground].view, place);
    party.isOvertaken = false;
    party.missed.clear();
    party.asksUrgently = party.urgency == wayIsBroken;
    if (!start) {
        queue_.cancel(static_cast<Ticket>(index));
        party.isAsking = false;
        strand(party, crowd);
        return;
    }
    const int priority = party.priority + *std::exchange(party.urgency, std::nullopt);
    PathRequest request{party.ground, {*start, party.goal}, priority, {}, tagOf(leader)};
    Query& query = request.query;
    if (!map.inSameRegion(*start, party.goal))
        query.goal = closestInRegion(fieldOf(map), *start, party.goal);
    query.orClosest = true;

    if (std::ssize(party.members) >= scene.level.play.flowFrom) {
        query.algorithm = Algorithm::Dijkstra;
        request.flowFrom.push_back(*start);
        for (const std::size_t member : party.members) {
            const Cell cell = map.grid().cellAt(crowd.agents[member].at);
            if (map.inSameRegion(cell, *start)) request.flowFrom.push_back(cell);
        }
    } else if (auto route = caches_[party.ground].find(query.start, query.goal)) {
        ++report.cacheHits;
        queue_.cancel(static_cast<Ticket>(index));
        party.query = query;
        party.route = std::move(route);
        party.flow.reset();
        setOut(party, crowd, scene);
        return;
    } else if (isFar(place, party.goal, scene)) {
        query.algorithm = Algorithm::Hierarchical;
    }
    party.query = query;
    party.isAsking = true;
    queue_.submit(static_cast<Ticket>(index), std::move(request));
}

void Planner::adopt(PathAnswer answer, Crowd& crowd, const PlanningScene& scene) {
    Party& party = parties_[static_cast<std::size_t>(answer.ticket)];
    const CostMap& map = scene.maps[party.ground];
    WAYSMITH_ASSERT(party.isAsking);
    if (answer.flow && !answer.flow->at(party.query.start).isReached()) {
        // Ledges or one-way links lead only away from the goal. A search finds the nearest cell.
        party.query.algorithm = Algorithm::Auto;
        queue_.submit(
            answer.ticket,
            {party.ground, party.query, party.priority, {}, tagOf(leaderOf(party, crowd))});
        return;
    }
    if (party.isOvertaken && !answer.flow && answer.path.cells.empty()) {
        // Its start was built on.
        party.isAsking = false;
        party.urgency = wayIsBroken;
        return;
    }
    party.flow = std::move(answer.flow);
    party.route.reset();
    if (!party.flow) {
        if (answer.path.cells.empty()) answer.path.cells = {party.query.start};
        party.route = std::make_shared<Route>(*answer.map, answer.path);
        if (answer.path.found() && party.query.algorithm == Algorithm::Auto && !party.isOvertaken)
            caches_[party.ground].add(party.route);
    }
    setOut(party, crowd, scene);
    if (!std::exchange(party.isOvertaken, false)) return;
    if (party.route) party.missed = {{map.grid().bounds(), false}};
    party.urgency = urgencyAfter(party, crowd, map, std::exchange(party.missed, {}));
    if (party.end != party.goal && map.inSameRegion(party.end, party.goal) &&
        !answer.map->inSameRegion(party.end, party.goal))
        party.urgency = wayIsBroken;
    party.mayDoBetter = party.end != party.goal;
}

TickReport Planner::plan(Crowd& crowd, const PlanningScene& scene, Executor* executor) {
    TickReport report;
    WAYSMITH_ASSERT(caches_.size() == scene.maps.size());
    using Clock = std::chrono::steady_clock;
    const auto began = Clock::now();
    // Half of the time is kept for the searches themselves.
    const auto hasTimeToAsk = [&] {
        return !scene.deadline ||
               scene.pace->allows(TickPace::Part::Asking,
                                  Clock::now() - began < (*scene.deadline - began) / 2);
    };
    for (std::size_t index = 0; index < parties_.size(); ++index) {
        if (parties_[index].members.empty() || needsNoMuster(parties_[index], scene.tick)) continue;
        const std::vector<std::size_t> lost = muster(index, crowd);
        Party& party = parties_[index];
        if (party.members.empty()) continue;
        const bool isServed = !party.isAsking && !party.urgency;
        if (isServed && lost.size() == party.members.size()) party.urgency = wayIsBroken;
        if (isServed && !party.urgency && isDue(party, crowd, scene))
            party.urgency = wayMayBeBetter;
        if (party.urgency) {
            if (hasTimeToAsk()) ask(index, crowd, scene, report);
        } else if (isServed && !lost.empty()) {
            order(crowd, lost, {party.goal, Formation::Loose, party.priority});
            muster(index, crowd);
        }
    }
    const auto take = [&](PathAnswer answer) {
        adopt(std::move(answer), crowd, scene);
        ++report.searches;
    };
    queue_.source = scene.source;
    if (scene.deadline) {
        const auto left = std::max(*scene.deadline - Clock::now(), (*scene.deadline - began) / 4);
        queue_.run(scene.maps, std::chrono::duration_cast<std::chrono::microseconds>(left), take,
                   scene.pace);
    } else {
        for (PathAnswer& answer :
             queue_.run(scene.maps, static_cast<std::size_t>(scene.level.play.budget), executor))
            take(std::move(answer));
    }
    queue_.source = {};
    report.expanded = queue_.expanded();
    report.waiting = queue_.size();
    return report;
}

} // namespace waysmith
