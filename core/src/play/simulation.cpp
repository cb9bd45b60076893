#include "play/following.hpp"
#include "play/simulation_state.hpp"

namespace waysmith {

Simulation::State::State(const LiveNavigation& shared, const Level& start)
    : SharedWorld(shared),
      cast(std::make_shared<Level>(Level{.grid = start.grid,
                                         .terrains = start.terrains,
                                         .profiles = start.profiles,
                                         .objects = start.objects,
                                         .events = start.events,
                                         .tables = start.tables,
                                         .play = start.play,
                                         .floors = start.floors,
                                         .guardTypes = start.guardTypes})),
      ai(start),
      movers(start),
      loot(start) {
    std::ranges::copy_if(start.events, std::back_inserter(events), changesWorld);
    std::ranges::stable_sort(events, {}, &SightEvent::time);
    for (const LevelObject& object : start.objects) {
        if (const auto* chest = object.as<Chest>()) chests[object.id] = {object.at, *chest};
        if (object.as<DoorKey>() != nullptr) keys.push_back(object);
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): the level's names are sound UTF-8.
Simulation::State::~State() {
    const LoggedCall call(*this, [] { return simulation_call::Destroy(); });
    if (detail::isSoleOwner(detail::Inside<LiveNavigation>::world(live))) return;
    movers.withdraw(world);
    for (const Walker& walker : crowd.walkers) {
        if (walker.obstacle != ObjectId::None) world.removeObstacle(walker.obstacle);
    }
}

void Simulation::State::applyEvents() {
    for (; nextEvent < events.size() && events[nextEvent].time <= ticks * tickSeconds + 1e-9;
         ++nextEvent)
        world.apply(events[nextEvent]);
}

void Simulation::State::followWorld() {
    if (followedRevision != world.revision()) roster().clearWalls();
    followedRevision = world.revision();
    planner.follow(world, crowd);
}

void Simulation::State::catchUp() {
    const LoggedCall call(*this, [] { return simulation_call::Follow(); });
    followWorld();
}

void Simulation::State::repairSpeedUpsUntil(std::chrono::steady_clock::time_point end,
                                            TickPace& pace) {
    constexpr std::size_t slice = 256;
    while (!world.repairFollowedTables(slice) &&
           pace.allows(TickPace::Part::Repairing, std::chrono::steady_clock::now() < end)) {
    }
}

void Simulation::State::planAndWalk(Executor* executor, std::chrono::steady_clock::time_point began,
                                    TickPace& pace) {
    using Clock = std::chrono::steady_clock;
    // By the clock repairs go first, so that the searches make up for a step that takes long.
    if (timeBudget.count() > 0) repairSpeedUpsUntil(began + timeBudget / 4, pace);
    std::vector<CostMap> maps;
    maps.reserve(world.mapCount());
    for (std::size_t number = 0; number < world.mapCount(); ++number)
        maps.push_back(world.map(number));
    const std::vector<Ground> grounds(maps.begin(), maps.end());
    const std::vector<Point> players = ai.players(crowd);
    PlanningScene scene{world.level(), maps,  grounds,
                        players,       ticks, {world.levelSnapshot(), world.revision()}};
    if (timeBudget.count() > 0)
        scene.deadline = std::max(began + timeBudget - walkingTime, Clock::now() + timeBudget / 4);
    scene.pace = &pace;
    report = planner.plan(crowd, scene, executor);
    if (!scene.deadline) {
        // They have what the searches left, and some even when those are busy, and gain most.
        const auto budget = static_cast<std::size_t>(world.level().play.budget);
        world.repairFollowedTables(
            std::max(budget - std::min(budget, report.expanded), budget / 4 + 1));
    }
    const auto planned = Clock::now();
    walking.advance(crowd, planner, movers, grounds, ++ticks, executor);
    walkingTime = std::max(walkingTime * 7 / 8, Clock::now() - planned);
}

void Simulation::State::openChests() {
    for (auto& [id, box] : chests) {
        if (box.isOpen || !walking.isAnyoneAt(box.at)) continue;
        box.isOpen = true;
        for (int draw = 0; draw < box.chest.draws; ++draw)
            loot.draw(box.chest.table, id, ticks);
    }
}

const Party* Simulation::State::partyOf(AgentId id) const {
    const auto index = crowd.indexOf(id);
    if (!index || crowd.walkers[*index].party == PartyId::None) return nullptr;
    return &planner.party(crowd.walkers[*index].party);
}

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
    auto state = std::make_unique<State>(world, world.level());
    state->followedRevision = state->world.revision();
    const LoggedCall call(*state, [] { return simulation_call::Create(); });
    if (auto error = state->roster().populate(world.level(), state->loot)) return *error;
    return Simulation(std::move(state));
}

Result<AgentId> Simulation::add(const AgentSetup& setup) {
    const LoggedCall call(*state_, [&] { return setup; });
    return state_->roster().add(setup);
}

void Simulation::remove(AgentId agent) {
    const LoggedCall call(*state_, [&] { return simulation_call::Remove{agent}; });
    state_->roster().remove(agent);
}

std::optional<Error> Simulation::teleport(AgentId agent, Point at) {
    const LoggedCall call(*state_, [&] { return simulation_call::Teleport{agent, at}; });
    return state_->roster().teleport(agent, at);
}

std::optional<Error> Simulation::setSpeed(AgentId agent, double speed) {
    const LoggedCall call(*state_, [&] { return simulation_call::SetSpeed{agent, speed}; });
    return state_->roster().setSpeed(agent, speed);
}

std::optional<Error> Simulation::setProfile(AgentId agent, const std::string& profile) {
    const LoggedCall call(*state_, [&] { return simulation_call::SetProfile{agent, profile}; });
    return state_->roster().setProfile(agent, profile);
}

void Simulation::holdGround(std::span<const AgentId> agents) {
    const LoggedCall call(*state_, [&] {
        return simulation_call::HoldGround{{agents.begin(), agents.end()}};
    });
    for (const std::size_t index : state_->roster().summon(agents))
        state_->roster().holdGround(index);
}

void Simulation::order(std::span<const AgentId> agents, Cell goal, Formation formation,
                       int priority) {
    const LoggedCall call(*state_, [&] {
        return simulation_call::Go{{agents.begin(), agents.end()}, goal, formation, priority};
    });
    constexpr int highest = 1'000'000;
    const Grid& grid = state_->world.grid();
    goal = {std::clamp(goal.x, 0, grid.width - 1), std::clamp(goal.y, 0, grid.height - 1)};
    state_->planner.order(state_->crowd, state_->roster().summon(agents),
                          {goal, formation, std::clamp(priority, -highest, highest)});
}

void Simulation::halt(std::span<const AgentId> agents) {
    const LoggedCall call(*state_, [&] {
        return simulation_call::Halt{{agents.begin(), agents.end()}};
    });
    for (const std::size_t index : state_->roster().summon(agents))
        Planner::release(state_->crowd, index, Agent::State::Idle);
}

void Simulation::steer(AgentId agent, Point direction) {
    const LoggedCall call(*state_, [&] { return simulation_call::Steer{agent, direction}; });
    const double length = lengthOf(direction);
    const bool goes = length > 0 && std::isfinite(length);
    for (const std::size_t index : state_->roster().summon(std::array{agent})) {
        Planner::release(state_->crowd, index, goes ? Agent::State::Walking : Agent::State::Idle);
        state_->crowd.agents[index].goal.reset();
        if (goes) state_->crowd.walkers[index].steering = direction * (1 / std::max(length, 1.0));
    }
}

std::optional<Error> Simulation::edit(std::span<const WorldEdit> edits,
                                      std::vector<ObjectId>* added) {
    auto fault = world().edit(edits, added);
    state_->catchUp();
    return fault;
}

void Simulation::setDoor(ObjectId door, bool open) {
    world().setDoor(door, open);
    state_->catchUp();
}

std::optional<Error> Simulation::update(const Level& level) {
    auto fault = world().update(level);
    state_->catchUp();
    return fault;
}

Targets Simulation::targets(const Skill& skill, const Aim& aim) const {
    constexpr Point nowhere{-1e9, -1e9};
    const Grid& grid = state_->world.grid();
    const int floor = grid.floorAt(aim.from); // A skill stays on its caster's.
    std::vector<Target> all;
    all.reserve(agents().size());
    for (const Agent& agent : agents()) {
        const bool isThere = (agent.isAbout() || agent.state == Agent::State::Dead) &&
                             grid.floorAt(agent.at) == floor;
        all.push_back(
            {isThere ? agent.middle() : nowhere, agent.bodyRadius(), agent.team, agent.vitals});
    }
    return Targeting::create(std::move(all))
        ->select(skill, aim, skill.needsSight ? state_->world.sight().get() : nullptr);
}

Targets Simulation::cast(const Skill& skill, const Aim& aim) {
    const LoggedCall call(*state_, [&] { return simulation_call::Cast{skill, aim}; });
    Targets found = targets(skill, aim);
    for (const std::size_t index : found.hits) {
        Agent& agent = state_->crowd.agents[index];
        if (agent.vitals.invulnerable && skill.damage > 0) continue;
        agent.vitals.health = std::max(agent.vitals.health - skill.damage, 0.0);
        if (agent.vitals.isAlive() == (agent.state != Agent::State::Dead)) continue;
        agent.velocity = agent.wanted = {};
        state_->roster().dismiss(index);
        state_->crowd.activate(index);
        Planner::release(state_->crowd, index,
                         agent.vitals.isAlive() ? Agent::State::Idle : Agent::State::Dead);
    }
    return found;
}

void Simulation::setTimeBudget(std::chrono::microseconds budget) {
    state_->timeBudget = budget;
}

void Simulation::State::tick(Executor* executor, TickPace& pace) {
    const auto began = std::chrono::steady_clock::now();
    crowd.events.clear();
    applyEvents();
    movers.prepare(world);
    followWorld();
    ai.think(crowd, planner, world, ticks);
    planAndWalk(executor, began, pace);
    doors.advance(crowd, world, ticks);
    openChests();
    for (const LevelObject& key : keys)
        roster().pickUp(key);
}

const TickReport& Simulation::tick(Executor* executor) {
    TickPace pace;
    if (WorldLog* log = state_->world.log()) {
        state_->recordTick(*log, executor);
    } else {
        state_->tick(executor, pace);
    }
    return state_->report;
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

const Agent* Simulation::find(AgentId agent) const {
    const auto index = state_->crowd.indexOf(agent);
    return index ? &state_->crowd.agents[*index] : nullptr;
}

std::span<const AgentEvent> Simulation::events() const {
    return state_->crowd.events;
}

std::vector<Waypoint> Simulation::pathOf(AgentId agent) const {
    const Party* party = state_->partyOf(agent);
    if (party == nullptr) return {};
    const std::size_t index = *state_->crowd.indexOf(agent);
    return restOfWay(*party, Ground(state_->world.map(party->ground)), agents()[index],
                     state_->crowd.walkers[index]);
}

std::optional<Query> Simulation::searchOf(AgentId agent) const {
    const State& state = *state_;
    const Party* party = state.partyOf(agent);
    if (party == nullptr) return std::nullopt;
    const Cell cell = state.world.grid().cellAt(find(agent)->at);
    if (!party->route && !party->flow && !party->isAsking) return Query{cell, party->goal};
    Query query = party->query;
    if (query.algorithm == Algorithm::Dijkstra) query.start = cell;
    return query;
}

std::optional<AgentId> Simulation::quarryOf(AgentId guard) const {
    const auto index = state_->crowd.indexOf(guard);
    const auto seen = index ? state_->ai.seenBy(*index) : std::nullopt;
    return seen ? std::optional(agents()[*seen].id) : std::nullopt;
}

std::span<const std::string> Simulation::keysOf(AgentId agent) const {
    const auto index = state_->crowd.indexOf(agent);
    if (!index) return {};
    return state_->world.keysOfMap(state_->crowd.walkers[*index].ground);
}

std::map<ObjectId, Point> Simulation::movers() const {
    return state_->movers.places();
}

bool Simulation::isOpen(ObjectId object) const {
    if (const auto key = std::ranges::find(state_->keys, object, &LevelObject::id);
        key != state_->keys.end())
        return std::ranges::any_of(agents().first(state_->ai.size()), [&](const Agent& unit) {
            return std::ranges::count(keysOf(unit.id), key->as<DoorKey>()->key) > 0;
        });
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
