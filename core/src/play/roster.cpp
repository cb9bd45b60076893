#include "play/roster.hpp"

#include "play/placing.hpp"
#include "search/jump_bits.hpp"
#include "search/strategies.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <set>

namespace waysmith {
namespace {

std::optional<Error> speedFault(double speed) {
    if (speed >= 0.01 && speed <= 1000) return std::nullopt;
    return Error{"an agent needs a speed from 0.01 to 1000"};
}

std::optional<Error> positionFault(const Grid& grid, Point at) {
    if (std::isfinite(at.x + at.y) && grid.isOnAFloor(grid.cellAt(at))) return std::nullopt;
    return Error{"an agent needs a position on the map"};
}

Error noSuchAgent(AgentId id) {
    return {"no agent has the id " + std::to_string(static_cast<std::uint64_t>(id))};
}

/// With all that searches keep beside it made now, so that no tick pays for that.
Result<std::size_t> groundFor(World& world, const std::string& profile, double radius,
                              const std::vector<std::string>& keys = {}) {
    auto number = world.mapNumber(profile, radius, keys);
    if (!number) return number;
    const CostMap& map = world.map(*number);
    if (speedUpOf(map) == nullptr && JumpSearch::refusal(fieldOf(map)).empty())
        std::ignore = fieldOf(map).derived<JumpBits>();
    return number;
}

} // namespace

std::optional<Error> Roster::populate(const Level& level, DropLog& loot) {
    PathFinder finder;
    for (const LevelObject& object : level.objects) {
        if (const auto* unit = object.as<Unit>()) addUnit(object, *unit, finder);
    }
    Layer<bool> taken = cellsTaken(level);
    for (const LevelObject& object : level.objects) {
        const auto* spawn = object.as<Spawn>();
        if (spawn == nullptr) continue;
        if (auto error = fill(object, *spawn, taken, loot)) return error;
    }
    return std::nullopt;
}

void Roster::addUnit(const LevelObject& object, const Unit& unit, PathFinder& finder) {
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
    ai.add(object, world.map(crowd.walkers.back().ground), agent, finder);
}

std::optional<Error> Roster::fill(const LevelObject& object, const Spawn& spawn, Layer<bool>& taken,
                                  DropLog& loot) {
    const auto count = static_cast<std::size_t>(spawn.count);
    const std::size_t ground = *world.mapNumber(spawn.profile);
    const auto cells = freeCellsRound(world.map(ground), object.at, count, taken);
    if (cells.size() < count)
        return Error{inQuotes(labelOf(object)) + " has room for " + std::to_string(cells.size()) +
                     " of its " + std::to_string(count) + " agents"};
    const int size = world.map(ground).unitSize();
    std::vector<std::size_t> members;
    for (const Cell cell : cells) {
        forEachCell(footprintOf(cell, size), [&](Cell own) { taken.set(own, true); });
        const std::string name = loot.draw(spawn.table, object.id, 0);
        const auto id =
            add({.at = world.grid().centre(cell),
                 .speed = spawn.speed,
                 .name = name,
                 .team = spawn.team,
                 .profile = !name.empty() && world.mapNumber(name) ? name : spawn.profile,
                 .leaves = spawn.leaves});
        if (!id) return id.error();
        members.push_back(*crowd.indexOf(*id));
    }
    if (spawn.goal != world.grid().cellAt(object.at))
        planner.order(crowd, members, {spawn.goal, spawn.formation});
    return std::nullopt;
}

Result<AgentId> Roster::add(const AgentSetup& setup) {
    if (!(setup.radius >= 0.05) || setup.radius > 4)
        return Error{"an agent needs a radius from 0.05 to 4"};
    if (auto fault = speedFault(setup.speed)) return *fault;
    if (auto fault = positionFault(world.grid(), setup.at)) return *fault;
    const auto ground = groundFor(world, setup.profile, setup.radius);
    if (!ground) return ground.error();
    Agent agent{setup};
    const auto index = makeRoom();
    if (!index) return Error{"there can be at most 100000 agents at once"};
    agent.id = crowd.agents[*index].id;
    agent.size = world.map(*ground).unitSize();
    if (!agent.vitals.isAlive()) agent.state = Agent::State::Dead;
    crowd.walkers[*index] = {*ground, world.grid().cellAt(agent.at)};
    crowd.agents[*index] = std::move(agent);
    crowd.activate(*index);
    return crowd.agents[*index].id;
}

std::optional<std::size_t> Roster::makeRoom() {
    if (crowd.vacant.empty() && crowd.agents.size() < maxAgents) {
        crowd.agents.emplace_back().id = static_cast<AgentId>(crowd.walkers.size());
        crowd.walkers.emplace_back();
        return crowd.agents.size() - 1;
    }
    // The dead may yet be healed, so they go last.
    for (const Agent::State state : {Agent::State::Left, Agent::State::Dead}) {
        for (std::size_t index = crowd.vacant.empty() ? crowd.agents.size() : 0;
             index-- > ai.size();) {
            if (crowd.agents[index].state == state) vacate(index);
        }
    }
    if (crowd.vacant.empty()) return std::nullopt;
    const std::size_t index = crowd.vacant.back();
    crowd.vacant.pop_back();
    AgentId& id = crowd.agents[index].id;
    id = static_cast<AgentId>(static_cast<std::uint64_t>(id) + Crowd::indexes);
    return index;
}

void Roster::vacate(std::size_t index) {
    crowd.agents[index].state = Agent::State::Left;
    crowd.walkers[index].exit.reset();
    crowd.walkers[index].isRemoved = true;
    // The level's own units are known by their indexes.
    if (index >= ai.size()) crowd.vacant.push_back(static_cast<std::uint32_t>(index));
}

void Roster::remove(AgentId id) {
    const auto index = crowd.indexOf(id);
    if (!index) return;
    dismiss(*index);
    Planner::release(crowd, *index, Agent::State::Left);
    vacate(*index);
}

std::optional<Error> Roster::teleport(AgentId id, Point at) {
    const auto index = crowd.indexOf(id);
    if (!index) return noSuchAgent(id);
    if (auto fault = positionFault(world.grid(), at)) return fault;
    put(*index, at);
    setOutAgain(*index);
    return std::nullopt;
}

void Roster::put(std::size_t index, Point at) {
    giveUpGround(index);
    Agent& agent = crowd.agents[index];
    Walker& walker = crowd.walkers[index];
    if (agent.state == Agent::State::Crossing) agent.state = Agent::State::Idle;
    agent.at = walker.anchor = at;
    agent.velocity = {};
    agent.opening = ObjectId::None;
    walker.cell = world.grid().cellAt(at);
    walker.exit.reset();
    walker.aim.reset();
}

void Roster::setOutAgain(std::size_t index) {
    const std::optional<Cell> goal = crowd.agents[index].goal;
    const Walker& walker = crowd.walkers[index];
    if (!goal || crowd.isGone(index)) return;
    if (walker.party == PartyId::None) {
        Planner::release(crowd, index, Agent::State::Idle);
    } else {
        planner.order(crowd, std::array{index},
                      {*goal, Formation::Loose, planner.party(walker.party).priority});
    }
}

std::optional<Error> Roster::setSpeed(AgentId id, double speed) {
    const auto index = crowd.indexOf(id);
    auto fault = index ? speedFault(speed) : noSuchAgent(id);
    if (!fault) crowd.agents[*index].speed = speed;
    return fault;
}

std::optional<Error> Roster::setProfile(AgentId id, const std::string& profile) {
    const auto index = crowd.indexOf(id);
    if (!index) return noSuchAgent(id);
    Agent& agent = crowd.agents[*index];
    const auto ground =
        groundFor(world, profile, agent.radius, world.keysOfMap(crowd.walkers[*index].ground));
    if (!ground) return ground.error();
    agent.profile = profile;
    if (std::exchange(crowd.walkers[*index].ground, *ground) == *ground) return std::nullopt;
    const bool holds = agent.holdsGround;
    giveUpGround(*index);
    agent.size = world.map(*ground).unitSize();
    if (holds) holdGround(*index);
    if (crowd.walkers[*index].party != PartyId::None) setOutAgain(*index);
    return std::nullopt;
}

void Roster::pickUp(const LevelObject& key) {
    constexpr double reach = 0.75; // A whole cell, but not through a thin wall.
    const std::string& name = key.as<DoorKey>()->key;
    for (std::size_t index = 0; index < ai.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        if (!ai.isPlayer(index) || !agent.isAbout() ||
            distanceBetween(agent.middle(), key.at) >= reach * agent.size)
            continue;
        Walker& walker = crowd.walkers[index];
        std::vector<std::string> keys = world.keysOfMap(walker.ground);
        if (std::ranges::binary_search(keys, name)) continue;
        keys.insert(std::ranges::upper_bound(keys, name), name);
        // An edit may have deleted its profile.
        const bool hasProfile = static_cast<bool>(profileOrDefault(world.level(), agent.profile));
        walker.ground = *groundFor(world, hasProfile ? agent.profile : "", agent.radius, keys);
        if (walker.party != PartyId::None) setOutAgain(index);
    }
}

void Roster::holdGround(std::size_t index) {
    Planner::release(crowd, index, Agent::State::Idle);
    Agent& agent = crowd.agents[index];
    if (!agent.isAbout() || world.level().objects.size() >= maxObjects) return;
    // A prop also covers the cells whose centres are within half a cell of it.
    const double side = std::max(2 * agent.bodyRadius() - 1, agent.size - 0.99);
    const Prop prop{.length = side, .width = side, .solidity = {.blocksSight = false}};
    const Point middle =
        world.grid().centre(crowd.walkers[index].cell) + (agent.middle() - agent.at);
    if (!world.grid().contains(world.grid().cellAt(middle))) return;
    crowd.walkers[index].obstacle = world.addObstacle(prop, middle, 0);
    agent.holdsGround = true;
    agent.velocity = agent.wanted = {};
}

void Roster::giveUpGround(std::size_t index) {
    if (std::exchange(crowd.agents[index].holdsGround, false))
        world.removeObstacle(std::exchange(crowd.walkers[index].obstacle, ObjectId::None));
}

void Roster::dismiss(std::size_t index) {
    ai.interrupt(crowd, index);
    giveUpGround(index);
}

std::vector<std::size_t> Roster::summon(std::span<const AgentId> ids) {
    std::set<std::size_t> members;
    for (const AgentId id : ids) {
        const auto index = crowd.indexOf(id);
        if (!index || crowd.isGone(*index)) continue;
        members.insert(*index);
        dismiss(*index);
    }
    return {members.begin(), members.end()};
}

void Roster::clearWalls() {
    std::vector<std::size_t> hemmedIn;
    {
        std::vector<CostView> maps(world.mapCount());
        for (std::size_t number = 0; number < maps.size(); ++number)
            maps[number] = fieldOf(world.map(number)).view();
        for (const std::size_t index : crowd.active) {
            const Walker& walker = crowd.walkers[index];
            crowd.agents[index].size = maps[walker.ground].size;
            if (maps[walker.ground].factorAt(walker.cell) <= 0 && crowd.agents[index].isAbout())
                hemmedIn.push_back(index);
        }
    }
    for (const std::size_t index : hemmedIn) {
        // It walks out from under a prop or a door by itself.
        const Agent& agent = crowd.agents[index];
        const auto named = profileOrDefault(world.level(), agent.profile);
        const Profile profile = named ? *named : Profile();
        bool isInWall = false;
        forEachCell(
            footprintOf(crowd.walkers[index].cell, agent.size).clippedTo(world.grid().bounds()),
            [&](Cell cell) {
                isInWall = isInWall ||
                           world.level().passage(world.level().cells.at(cell), profile).blocked;
            });
        const auto open =
            isInWall
                ? openCellRound(fieldOf(world.map(crowd.walkers[index].ground)).view(), agent.at)
                : std::nullopt;
        if (!open) continue;
        const Point centre = world.grid().centre(*open);
        constexpr double offCentre = 0.2;
        put(index, centre + (agent.at - centre) * (offCentre / distanceBetween(agent.at, centre)));
    }
}

} // namespace waysmith
