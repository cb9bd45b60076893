#include "modes/play/locks.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/explain/no_path.hpp>

namespace waysmith::editor {
namespace {

bool fallsShort(const Simulation& run, const Agent& agent, const Grid& grid) {
    if (!agent.goal || !agent.isOnItsWay())
        return agent.goal && agent.state == Agent::State::CutOff;
    const std::vector<Waypoint> way = run.pathOf(agent.id);
    return agent.plan == Agent::Plan::Path && !way.empty() &&
           grid.cellAt(way.back().at) != *agent.goal;
}

std::optional<Profile> profileWithKeys(const Simulation& run, const Agent& agent) {
    auto profile = profileOrDefault(run.world().level(), agent.profile);
    if (!profile) return std::nullopt;
    std::ranges::copy(run.keysOf(agent.id), std::back_inserter(profile->keys));
    return *profile;
}

/// The last cell before the first locked door, if only keys would open a way to the goal.
std::optional<Cell> cellBeforeLock(const Simulation& run, const Agent& agent, Cell goal) {
    const Level& level = run.world().level();
    const LevelObject* unit =
        agent.object != ObjectId::None ? level.findObject(agent.object) : nullptr;
    if (unit == nullptr || kindOf(*unit) != ObjectKind::Player) return std::nullopt;
    auto profile = profileWithKeys(run, agent);
    if (!profile) return std::nullopt;
    const Query query{level.grid.cellAt(agent.at), goal};
    const auto doors = lockedDoorsOn(level, *profile, query, alwaysGoOn);
    if (doors.empty()) return std::nullopt;
    PathFinder finder;
    const auto locked = costMapWith(level, *profile);
    if (!locked || finder.find(*locked, query).found()) return std::nullopt;
    for (const LevelObject* door : doors)
        profile->keys.push_back(door->as<Door>()->key);
    const auto unlocked = costMapWith(level, *profile);
    if (!unlocked) return std::nullopt;
    const std::vector<Cell> way = finder.find(*unlocked, query).cells;
    const auto barred = std::ranges::find_if(
        way, [&](Cell cell) { return !locked->inSameRegion(query.start, cell); });
    if (barred == way.begin() || barred == way.end()) return std::nullopt;
    return *std::prev(barred);
}

bool isBesideDoor(const LevelObject& door, Point at, const Grid& grid) {
    constexpr double reach = 1.5;
    return grid.floorAt(at) == grid.floorAt(door.at) && figureOf(door).distanceTo(at) < reach;
}

} // namespace

Result<CostMap> costMapWith(Level level, const Profile& profile) {
    std::erase_if(level.profiles, [&](const Profile& own) { return own.name == profile.name; });
    level.profiles.push_back(profile);
    return CostMap::build(level, profile.name);
}

void orderPastLocks(Simulation& run, std::span<const AgentId> agents, Cell goal,
                    Formation formation) {
    std::vector<AgentId> others;
    for (const AgentId id : agents) {
        const Agent* agent = run.find(id);
        if (const auto stop = agent != nullptr ? cellBeforeLock(run, *agent, goal) : std::nullopt) {
            run.order(std::array{id}, *stop);
        } else {
            others.push_back(id);
        }
    }
    run.order(others, goal, formation);
}

std::vector<ObjectId> LockFinder::doorsIn(const Playback& playback) {
    const Simulation& run = playback.simulation();
    const Level& level = run.world().level();
    const auto player = std::ranges::find(level.objects, ObjectKind::Player, kindOf);
    if (player == level.objects.end()) return {};
    const auto agent = std::ranges::find(run.agents(), player->id, &Agent::object);
    if (agent == run.agents().end()) return {};
    const auto profile = profileWithKeys(run, *agent);
    if (!profile) return {};

    if (!fallsShort(run, *agent, level.grid)) {
        asked_.reset();
        barring_.clear();
    } else if (const std::tuple question(*agent->goal, *profile, &playback.level());
               asked_ != question) {
        asked_ = question;
        barring_.clear();
        for (const LevelObject* door : lockedDoorsOn(
                 level, *profile, {level.grid.cellAt(agent->at), *agent->goal}, alwaysGoOn))
            barring_.push_back(door->id);
    }
    std::vector<ObjectId> doors;
    for (const LevelObject& object : level.objects) {
        const auto* door = object.as<Door>();
        if (door == nullptr || door->key.empty() || door->open || opensFor(object, *profile))
            continue;
        if (isBesideDoor(object, agent->at, level.grid) ||
            (agent->goal && isBesideDoor(object, level.grid.centre(*agent->goal), level.grid)) ||
            std::ranges::count(barring_, object.id) > 0)
            doors.push_back(object.id);
    }
    return doors;
}

} // namespace waysmith::editor
