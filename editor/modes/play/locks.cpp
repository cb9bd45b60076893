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

} // namespace

std::vector<ObjectId> LockFinder::doorsIn(const Playback& playback) {
    constexpr double reach = 2;
    const Simulation& run = playback.simulation();
    const Level& level = run.world().level();
    const auto player = std::ranges::find(level.objects, ObjectKind::Player, kindOf);
    if (player == level.objects.end()) return {};
    const auto agent = std::ranges::find(run.agents(), player->id, &Agent::object);
    if (agent == run.agents().end()) return {};
    auto profile = profileOrDefault(level, agent->profile);
    if (!profile) return {};
    std::ranges::copy(run.keysOf(agent->id), std::back_inserter(profile->keys));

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
        if (distanceBetween(object.at, agent->at) < reach ||
            std::ranges::count(barring_, object.id) > 0)
            doors.push_back(object.id);
    }
    return doors;
}

} // namespace waysmith::editor
