// A simulation and its agents.
#include "capi/finder.hpp"
#include "world/world.hpp"

#include <waysmith/spatial/vectors.hpp>

namespace waysmith::capi {
namespace {

static_assert(WS_TICKS_PER_SECOND == ticksPerSecond);

/// It refuses all that the simulation would, so that a batch is added whole or not at all.
AgentSetup readAgentSetup(Call& call, const Level& level, const WsAgentSetup& given) {
    AgentSetup setup;
    setup.at = fromC(call, given.at);
    call.expect(level.grid.isOnAFloor(level.grid.cellAt(setup.at)),
                "an agent needs a position on the map");
    setup.radius = call.number(orUsual(given.radius, setup.radius), "radius", 0.05, 4);
    setup.speed = call.number(orUsual(given.speed, setup.speed), "speed", 0.01, 1000);
    setup.name = call.text(given.name);
    if (const std::string_view team = call.text(given.team); !team.empty()) setup.team = team;
    setup.profile = call.text(given.profile);
    call.accept(profileOrDefault(level, setup.profile));
    setup.vitals = readVitals(call, given);
    setup.leaves = given.leaves != 0;
    return setup;
}

void orderOne(Call& call, Simulation& simulation, const WsOrder& order, AgentId agent) {
    switch (order.kind) {
    case WsOrderSteer: simulation.steer(agent, {order.direction.x, order.direction.y}); break;
    case WsOrderTeleport: call.accept(simulation.teleport(agent, {order.at.x, order.at.y})); break;
    case WsOrderSetSpeed: call.accept(simulation.setSpeed(agent, order.speed)); break;
    case WsOrderSetProfile:
        call.accept(simulation.setProfile(agent, std::string(call.text(order.profile))));
        break;
    default: simulation.remove(agent);
    }
}

void orderAll(Call& call, Simulation& simulation, const WsOrder& order,
              std::span<const AgentId> agents) {
    call.choice(order.kind, "kind", WsOrderRemove);
    const Formation formation = call.choice(order.formation, "formation", Formation::Box);
    fromC(call, order.direction);
    call.text(order.profile);
    if (order.kind == WsOrderGo) cellOnMap(call, simulation.world().level().grid, order.goal);
    if (call.failed()) return;
    switch (order.kind) {
    case WsOrderGo: simulation.order(agents, fromC(order.goal), formation, order.priority); break;
    case WsOrderHalt: simulation.halt(agents); break;
    case WsOrderHoldGround: simulation.holdGround(agents); break;
    default:
        for (std::size_t index = 0; index < agents.size() && !call.failed(); ++index)
            orderOne(call, simulation, order, agents[index]);
    }
}

/// With `keepsPlaces`, it notes where the agents stood before the last tick.
WsTickReport runTicks(OpenSimulation& open, std::uint32_t ticks, bool keepsPlaces) {
    Simulation& simulation = *open.simulation;
    const auto threads = sharedExecutor();
    WsTickReport all{};
    open.events.clear();
    for (; all.ticks < ticks; ++all.ticks) {
        open.beforeLastTick.clear();
        if (keepsPlaces && all.ticks + 1 == ticks) {
            for (const Agent& agent : simulation.agents())
                open.beforeLastTick.emplace_back(agent.id, agent.middle());
        }
        const TickReport& report = simulation.tick(threads.get());
        all.expanded += countInC(report.expanded);
        all.waiting = countInC(report.waiting);
        all.searches += countInC(report.searches);
        all.cacheHits += countInC(report.cacheHits);
        std::ranges::copy(simulation.events(), std::back_inserter(open.events));
    }
    all.totalTicks = static_cast<std::uint32_t>(simulation.ticks());
    all.eventCount = countInC(open.events.size());
    return all;
}

Point3 placeToDraw(const OpenSimulation& open, const Agent& agent) {
    OpenWorld& world = *open.world;
    const Point3 now = world.placeOf(agent.middle());
    const auto index = static_cast<std::size_t>(&agent - open.simulation->agents().data());
    if (index >= open.beforeLastTick.size()) return now;
    const auto [id, position] = open.beforeLastTick[index];
    // No step is as long as a cell, so it has jumped.
    if (id != agent.id || lengthOf(world.grid().offsetBetween(position, agent.middle())) > 1)
        return now;
    const Point3 before = world.placeOf(position);
    return spatial::stepped(before, spatial::minus(now, before), open.spareTicks);
}

WsAgent agentInC(const OpenSimulation& open, const Agent& agent) {
    const OpenWorld& world = *open.world;
    return {0,
            static_cast<WsAgentState>(agent.state),
            static_cast<std::uint64_t>(agent.id),
            inC(agent.at),
            inC(agent.velocity),
            inC(agent.wanted),
            inC(placeToDraw(open, agent)),
            inC(world.directionOf(agent.velocity)),
            inC(world.directionOf(headingOf(agent.facing) * (1 / world.grid().cellSize))),
            agent.facing,
            agent.radius,
            agent.speed,
            agent.vitals.health,
            inC(agent.goal.value_or(Cell())),
            inC(agent.goal.has_value()),
            inC(agent.holdsGround),
            static_cast<WsDuty>(agent.duty),
            static_cast<WsPlan>(agent.plan),
            inC(agent.object),
            inC(agent.opening)};
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsNewSimulation(WsNavigation* navigation, WsSimulation** simulation) {
    const NewHandle made(simulation);
    return withLive(navigation, [&](Call& call, OpenWorld& world, LiveNavigation& live) {
        auto own = Simulation::create(live);
        if (call.accept(own))
            made.publish(call, std::make_shared<OpenSimulation>(world, *std::move(own)));
    });
}

WsStatus wsSaveSimulation(const WsSimulation* simulation, WsBlob** blob) {
    const NewHandle made(blob);
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        publishBlob(call, made, open.simulation->save());
    });
}

WsStatus wsLoadSimulation(const uint8_t* bytes, uint32_t count, const WsNavigation* baked,
                          WsNavigation** navigation, WsSimulation** simulation) {
    const NewHandle madeWorld(navigation);
    const NewHandle made(simulation);
    return guarded([&](Call& call) {
        const auto saved = std::as_bytes(call.span(bytes, count));
        const auto file = bakeOf(call, baked);
        if (!call.needs({static_cast<void*>(navigation), static_cast<void*>(simulation)})) return;
        auto own = Simulation::load(saved, file ? &*file : nullptr);
        if (!call.accept(own, WsBadFile)) return;
        const auto world = std::make_shared<OpenWorld>(sharing(own->world()));
        made.publish(call, std::make_shared<OpenSimulation>(*world, *std::move(own)));
        madeWorld.publish(call, world);
    });
}

WsStatus wsAddAgents(WsSimulation* simulation, const WsAgentSetup* setups, uint32_t count,
                     uint64_t* agents) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        Simulation& own = *open.simulation;
        const auto given = call.items(setups, count);
        const auto ids = call.span(agents, count);
        std::vector<AgentSetup> all(given.size());
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = readAgentSetup(call, own.world().level(), given[index]);
        for (std::size_t index = 0; index < all.size() && !call.failed(); ++index) {
            if (const auto id = own.add(all[index]); call.accept(id)) {
                ids[index] = static_cast<std::uint64_t>(*id);
                continue;
            }
            for (const std::uint64_t added : ids.first(index))
                own.remove(AgentId{added});
        }
    });
}

WsStatus wsOrder(WsSimulation* simulation, const WsOrder* order, const uint64_t* agents,
                 uint32_t count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        std::vector<AgentId> ids;
        for (const std::uint64_t id : call.span(agents, count)) {
            if (const Agent* agent = open.agent(call, id)) ids.push_back(agent->id);
        }
        orderAll(call, *open.simulation, call.one(order), ids);
    });
}

WsStatus wsTick(WsSimulation* simulation, uint32_t ticks, WsTickReport* report) {
    return with<OpenSimulation>(simulation, [&](Call& call, OpenSimulation& open) {
        const auto room = call.items(report, report != nullptr ? 1 : 0);
        call.number(ticks, "ticks", 0, INT32_MAX - open.simulation->ticks());
        if (!call.failed()) room.set(0, runTicks(open, ticks, false));
    });
}

WsStatus wsAdvance(WsSimulation* simulation, double seconds, WsTickReport* report) {
    return with<OpenSimulation>(simulation, [&](Call& call, OpenSimulation& open) {
        const auto room = call.items(report, report != nullptr ? 1 : 0);
        call.number(seconds, "seconds", 0, hugeAmount);
        if (call.failed()) return;
        const double due = open.spareTicks + std::min(seconds, 1.0) * ticksPerSecond;
        const double whole = std::floor(due + 1e-6); // Six frames of 1/180 s make a tick.
        open.spareTicks = std::max(due - whole, 0.0);
        room.set(0, runTicks(open, static_cast<std::uint32_t>(whole), true));
    });
}

WsStatus wsSetTimeBudget(WsSimulation* simulation, double seconds) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        const std::chrono::duration<double> budget(call.number(seconds, "seconds", 0, 3600));
        if (!call.failed())
            open.simulation->setTimeBudget(std::chrono::ceil<std::chrono::microseconds>(budget));
    });
}

WsStatus wsAgents(const WsSimulation* simulation, WsAgent* agents, uint32_t capacity,
                  uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        const Simulation& own = *open.simulation;
        const auto stays = [&](const Agent& agent) { return own.find(agent.id) != nullptr; };
        const auto room =
            call.list(std::ranges::count_if(own.agents(), stays), agents, capacity, count);
        std::size_t index = 0;
        for (const Agent& agent : own.agents()) {
            if (index < room.size() && stays(agent)) room.set(index++, agentInC(open, agent));
        }
    });
}

WsStatus wsFindAgents(const WsSimulation* simulation, const uint64_t* ids, uint32_t count,
                      WsAgent* agents) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        call.answerEach(ids, count, agents, [&](std::uint64_t id) {
            const Agent* agent = open.agent(call, id);
            return agent != nullptr ? agentInC(open, *agent) : WsAgent{};
        });
    });
}

WsStatus wsAgentLabel(const WsSimulation* simulation, uint64_t agent, WsLabel label, char* text,
                      uint32_t capacity, uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        constexpr std::array labels{&AgentSetup::name, &AgentSetup::team, &AgentSetup::profile};
        if (const Agent* own = open.agent(call, agent))
            call.giveText(own->*labels[call.choice(label, "label", WsLabelProfile)], text, capacity,
                          count);
    });
}

WsStatus wsAgentPath(const WsSimulation* simulation, uint64_t agent, WsWaypoint* waypoints,
                     uint32_t capacity, uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        if (const Agent* own = open.agent(call, agent))
            call.give(open.simulation->pathOf(own->id), waypoints, capacity, count,
                      [&](const Waypoint& waypoint) { return open.world->waypointInC(waypoint); });
    });
}

WsStatus wsAgentKeys(const WsSimulation* simulation, uint64_t agent, char* text, uint32_t capacity,
                     uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        if (const Agent* own = open.agent(call, agent))
            call.giveLines(open.simulation->keysOf(own->id), text, capacity, count);
    });
}

WsStatus wsAgentQuarry(const WsSimulation* simulation, uint64_t guard, uint64_t* agents,
                       uint32_t capacity, uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        const Agent* own = open.agent(call, guard);
        if (own == nullptr) return;
        const std::optional<AgentId> quarry = open.simulation->quarryOf(own->id);
        const auto id = static_cast<std::uint64_t>(quarry.value_or(AgentId()));
        call.give(std::span(&id, quarry ? 1 : 0), agents, capacity, count);
    });
}

WsStatus wsAgentEvents(const WsSimulation* simulation, WsAgentEvent* events, uint32_t capacity,
                       uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        call.give(open.events, events, capacity, count, [](const AgentEvent& event) {
            return WsAgentEvent{0,
                                static_cast<WsAgentEventKind>(event.kind),
                                static_cast<std::uint64_t>(event.agent),
                                inC(event.at),
                                inC(event.to),
                                event.seconds,
                                inC(event.door)};
        });
    });
}

WsStatus wsStuckMarks(const WsSimulation* simulation, WsStuckMark* marks, uint32_t capacity,
                      uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        call.give(open.simulation->stuckMarks(), marks, capacity, count, [](const StuckMark& mark) {
            return WsStuckMark{0, static_cast<std::uint32_t>(mark.tick),
                               static_cast<std::uint64_t>(mark.agent), inC(mark.at)};
        });
    });
}

WsStatus wsSimulationObjects(const WsSimulation* simulation, WsObject* objects, uint32_t capacity,
                             uint32_t* count) {
    return with<OpenSimulation>(simulation, [&](Call& call, const OpenSimulation& open) {
        const Simulation& own = *open.simulation;
        const auto movers = own.movers();
        call.give(
            own.world().level().objects, objects, capacity, count, [&](const LevelObject& object) {
                const Point at = movers.contains(object.id) ? movers.at(object.id) : object.at;
                return open.world->objectInC(object, at, own.isOpen(object.id));
            });
    });
}

WsStatus wsAvoid(WsFinder* finder, const WsMovingBody* bodies, uint32_t count, double seconds,
                 WsBool mindsWalls, WsPosition* velocities) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const auto given = call.items(bodies, count);
        const auto room = call.span(velocities, count);
        std::vector<MovingBody> all(given.size());
        for (std::size_t index = 0; index < all.size(); ++index) {
            const WsMovingBody body = given[index];
            all[index] = {fromC(call, body.at),
                          fromC(call, body.velocity),
                          fromC(call, body.wanted),
                          orUsual(body.radius, usualAgentRadius),
                          orUsual(body.topSpeed, MovingBody().topSpeed),
                          body.isRigid != 0};
        }
        const auto map = mindsWalls != 0 ? own.costMap(call) : std::nullopt;
        if (call.failed()) return;
        const auto found = own.avoidance.velocities(all, seconds, map ? &*map : nullptr);
        if (call.accept(found))
            std::ranges::transform(*found, room.begin(), [](Point step) { return inC(step); });
    });
}
