#include "play/drop_log.hpp"
#include "play/following.hpp"
#include "play/placing.hpp"
#include "play/unit_ai.hpp"
#include "play/walking.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/play/simulation.hpp>

namespace waysmith {

namespace {

/// A copy has a copy of the world.
struct SharedWorld {
    explicit SharedWorld(const LiveNavigation& shared) : live(sharing(shared)) {}
    SharedWorld(const SharedWorld& other) : live(liveOver(other.world)) {}

    LiveNavigation live;
    World& world = worldOf(live);
};

} // namespace

struct Simulation::State : SharedWorld {
    explicit State(const LiveNavigation& shared)
        : SharedWorld(shared), ai(world.level()), movers(world.level()), loot(world.level()) {
        std::ranges::copy_if(world.level().events, std::back_inserter(events), changesWorld);
        std::ranges::stable_sort(events, {}, &SightEvent::time);
    }
    State(const State&) = default;
    ~State() { movers.withdraw(world); }

    Result<AgentId> add(const AgentSetup& setup) {
        if (crowd.agents.size() >= maxAgents) return Error{"there can be at most 100000 agents"};
        if (!(setup.radius >= 0.05) || setup.radius > 4)
            return Error{"an agent needs a radius from 0.05 to 4"};
        if (!(setup.speed >= 0.01) || setup.speed > 1000)
            return Error{"an agent needs a speed from 0.01 to 1000"};
        if (!std::isfinite(setup.at.x + setup.at.y) ||
            !world.grid().contains(world.grid().cellAt(setup.at)))
            return Error{"an agent needs a position on the map"};
        const auto ground = world.mapNumber(setup.profile, setup.radius);
        if (!ground) return ground.error();
        world.map(*ground); // Now, so that no tick pays for building it.
        crowd.agents.push_back({setup});
        if (!setup.vitals.isAlive()) crowd.agents.back().state = Agent::State::Dead;
        crowd.walkers.push_back({*ground, world.grid().cellAt(setup.at)});
        return static_cast<AgentId>(crowd.agents.size() - 1);
    }

    void addUnit(const LevelObject& object, const Unit& unit) {
        std::ignore = add({.at = object.at,
                           .speed = unit.patrol.speed,
                           .name = labelOf(object),
                           .team = unit.team,
                           .profile = unit.patrol.profile,
                           .vitals = unit.vitals});
        Agent& agent = crowd.agents.back();
        agent.object = object.id;
        agent.facing = wrappedAngle(object.facing);
        crowd.walkers.back().turnSpeed = unit.patrol.turnSpeed;
        ai.add(object, world.grid(), agent);
    }

    /// `taken` holds the cells that have someone in or near them.
    std::optional<Error> fill(const LevelObject& object, const Spawn& spawn, Layer<bool>& taken) {
        const auto count = static_cast<std::size_t>(spawn.count);
        const std::size_t ground = *world.mapNumber(spawn.profile);
        const auto cells = freeCellsRound(world.map(ground), object.at, count, taken);
        if (cells.size() < count)
            return Error{inQuotes(labelOf(object)) + " has room for " +
                         std::to_string(cells.size()) + " of its " + std::to_string(count) +
                         " agents"};
        std::vector<std::size_t> members;
        for (const Cell cell : cells) {
            taken.set(cell, true);
            const std::string name = loot.draw(spawn.table, object.id, 0);
            const auto id =
                add({.at = world.grid().centre(cell),
                     .speed = spawn.speed,
                     .name = name,
                     .team = spawn.team,
                     .profile = !name.empty() && world.mapNumber(name) ? name : spawn.profile,
                     .leaves = spawn.leaves});
            if (!id) return id.error();
            members.push_back(static_cast<std::size_t>(*id));
        }
        if (spawn.goal != world.grid().cellAt(object.at))
            planner.order(crowd, members, {spawn.goal, spawn.formation});
        return std::nullopt;
    }

    void applyEvents() {
        for (; nextEvent < events.size() && events[nextEvent].time <= ticks * tickSeconds + 1e-9;
             ++nextEvent)
            world.apply(events[nextEvent]);
    }

    void openChests() {
        for (auto& [id, box] : chests) {
            if (box.isOpen || !walking.isAnyoneAt(box.at)) continue;
            box.isOpen = true;
            for (int draw = 0; draw < box.chest.draws; ++draw)
                loot.draw(box.chest.table, id, ticks);
        }
    }

    /// Each once, without those who have left or died. It calls them away from their duties.
    std::vector<std::size_t> summon(std::span<const AgentId> ids) {
        std::set<std::size_t> members;
        for (const AgentId id : ids) {
            const auto index = static_cast<std::size_t>(id);
            if (index >= crowd.agents.size() || crowd.agents[index].state == Agent::State::Left ||
                crowd.agents[index].state == Agent::State::Dead)
                continue;
            members.insert(index);
            ai.interrupt(crowd, index);
        }
        return {members.begin(), members.end()};
    }

    [[nodiscard]] const Party* partyOf(AgentId id) const {
        const auto index = static_cast<std::size_t>(id);
        if (index >= crowd.walkers.size() || crowd.walkers[index].party == PartyId::None)
            return nullptr;
        return &planner.party(crowd.walkers[index].party);
    }

    struct PlacedChest {
        Point at{};
        Chest chest{};
        bool isOpen = false;
    };

    Crowd crowd;
    Planner planner;
    Walking walking;
    UnitAi ai;
    Movers movers;
    DropLog loot;
    std::map<ObjectId, PlacedChest> chests;
    std::vector<SightEvent> events;
    std::size_t nextEvent = 0;
    int ticks = 0;
    TickReport report;
};

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Simulation::Simulation(const Simulation& other) : state_(std::make_unique<State>(*other.state_)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(const Simulation& other) {
    if (this != &other) state_ = std::make_unique<State>(*other.state_);
    return *this;
}

Result<Simulation> Simulation::create(const Level& level) {
    auto world = LiveNavigation::create(level);
    return world ? create(*world) : world.error();
}

Result<Simulation> Simulation::create(LiveNavigation& world) {
    const Level& level = world.level();
    auto state = std::make_unique<State>(world);
    for (const LevelObject& object : level.objects) {
        if (const auto* unit = object.as<Unit>()) state->addUnit(object, *unit);
        if (const auto* chest = object.as<Chest>()) state->chests[object.id] = {object.at, *chest};
    }
    Layer<bool> taken = cellsTaken(level);
    for (const LevelObject& object : level.objects) {
        const auto* spawn = object.as<Spawn>();
        if (spawn == nullptr) continue;
        if (auto error = state->fill(object, *spawn, taken)) return *error;
    }
    return Simulation(std::move(state));
}

Result<AgentId> Simulation::add(const AgentSetup& setup) {
    return state_->add(setup);
}

void Simulation::order(std::span<const AgentId> agents, Cell goal, Formation formation,
                       int priority) {
    constexpr int highest = 1'000'000;
    const Grid& grid = state_->world.grid();
    goal = {std::clamp(goal.x, 0, grid.width - 1), std::clamp(goal.y, 0, grid.height - 1)};
    state_->planner.order(state_->crowd, state_->summon(agents),
                          {goal, formation, std::clamp(priority, -highest, highest)});
}

void Simulation::halt(std::span<const AgentId> agents) {
    for (const std::size_t index : state_->summon(agents))
        Planner::release(state_->crowd, index, Agent::State::Idle);
}

void Simulation::steer(AgentId agent, Point direction) {
    const double length = lengthOf(direction);
    const bool goes = length > 0 && std::isfinite(length);
    for (const std::size_t index : state_->summon(std::array{agent})) {
        Planner::release(state_->crowd, index, goes ? Agent::State::Walking : Agent::State::Idle);
        state_->crowd.agents[index].goal.reset();
        if (goes) state_->crowd.walkers[index].steering = direction * (1 / std::max(length, 1.0));
    }
}

void Simulation::setDoor(ObjectId door, bool open) {
    world().setDoor(door, open);
    state_->planner.follow(state_->world);
}

std::optional<Error> Simulation::update(const Level& level) {
    auto fault = world().update(level);
    state_->planner.follow(state_->world);
    return fault;
}

Targets Simulation::targets(const Skill& skill, const Aim& aim) const {
    constexpr Point nowhere{-1e9, -1e9};
    std::vector<Target> all;
    all.reserve(agents().size());
    for (const Agent& agent : agents()) {
        const bool isThere = agent.isAbout() || agent.state == Agent::State::Dead;
        all.push_back({isThere ? agent.at : nowhere, agent.radius, agent.team, agent.vitals});
    }
    return Targeting::create(std::move(all))
        ->select(skill, aim, skill.needsSight ? state_->world.sight().get() : nullptr);
}

Targets Simulation::cast(const Skill& skill, const Aim& aim) {
    Targets found = targets(skill, aim);
    for (const std::size_t index : found.hits) {
        Agent& agent = state_->crowd.agents[index];
        if (agent.vitals.invulnerable && skill.damage > 0) continue;
        agent.vitals.health = std::max(agent.vitals.health - skill.damage, 0.0);
        if (agent.vitals.isAlive() == (agent.state != Agent::State::Dead)) continue;
        agent.velocity = agent.wanted = {};
        state_->ai.interrupt(state_->crowd, index);
        Planner::release(state_->crowd, index,
                         agent.vitals.isAlive() ? Agent::State::Idle : Agent::State::Dead);
    }
    return found;
}

void Simulation::setTimeBudget(std::chrono::microseconds budget) {
    state_->planner.timeBudget = budget;
}

const TickReport& Simulation::tick(Executor* executor) {
    State& own = *state_;
    own.applyEvents();
    own.movers.prepare(own.world);
    own.planner.follow(own.world);
    own.ai.think(own.crowd, own.planner, own.world, own.ticks);
    std::vector<CostMap> maps;
    maps.reserve(own.world.mapCount());
    for (std::size_t number = 0; number < own.world.mapCount(); ++number)
        maps.push_back(own.world.map(number));
    const std::vector<Ground> grounds(maps.begin(), maps.end());
    own.report = own.planner.plan(
        own.crowd, {own.world.level(), maps, grounds, own.ai.players(own.crowd), own.ticks},
        executor);
    own.walking.advance(own.crowd, own.planner, own.movers, grounds, ++own.ticks, executor);
    own.openChests();
    return own.report;
}

LiveNavigation& Simulation::world() {
    return state_->live;
}

const LiveNavigation& Simulation::world() const {
    return state_->live;
}

int Simulation::ticks() const {
    return state_->ticks;
}

std::span<const Agent> Simulation::agents() const {
    return state_->crowd.agents;
}

std::vector<Waypoint> Simulation::pathOf(AgentId agent) const {
    const Party* party = state_->partyOf(agent);
    if (party == nullptr) return {};
    const auto index = static_cast<std::size_t>(agent);
    return restOfWay(*party, Ground(state_->world.map(party->ground)), agents()[index],
                     state_->crowd.walkers[index]);
}

std::optional<Query> Simulation::searchOf(AgentId agent) const {
    const State& state = *state_;
    const Party* party = state.partyOf(agent);
    if (party == nullptr) return std::nullopt;
    const Cell cell =
        state.world.grid().cellAt(state.crowd.agents[static_cast<std::size_t>(agent)].at);
    if (!party->route && !party->flow && !party->isAsking) return Query{cell, party->goal};
    Query query = party->query;
    if (query.algorithm == Algorithm::Dijkstra) query.start = cell;
    return query;
}

std::map<ObjectId, Point> Simulation::movers() const {
    return state_->movers.places();
}

bool Simulation::isOpen(ObjectId object) const {
    const auto chest = state_->chests.find(object);
    return chest != state_->chests.end() ? chest->second.isOpen : world().isOpen(object);
}

const Fog* Simulation::fogOf(const std::string& team) const {
    return state_->ai.fogOf(team);
}

Conditions Simulation::conditions() const {
    return state_->world.conditions();
}

std::span<const Drop> Simulation::drops() const {
    return state_->loot.drops();
}

std::span<const StuckMark> Simulation::stuckMarks() const {
    return state_->walking.stuckMarks();
}

} // namespace waysmith
