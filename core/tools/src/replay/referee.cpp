#include <waysmith/level/object_kinds.hpp>
#include <waysmith/sight/detection.hpp>
#include <waysmith/tools/replay/referee.hpp>

namespace waysmith {
namespace {

/// Puts the member in or out, and says whether it has newly come in.
template <class Value>
bool comesIn(std::set<Value>& members, const Value& member, bool isIn) {
    if (isIn) return members.insert(member).second;
    members.erase(member);
    return false;
}

} // namespace

bool hasGoalArea(const Level& level) {
    return std::ranges::any_of(level.objects, [](const LevelObject& object) {
        return object.as<Area>() != nullptr && object.as<Area>()->isGoal;
    });
}

Referee::Referee(const Level& level, std::optional<Cell> goal) {
    Cast cast{.grid = level.grid, .goal = hasGoalArea(level) ? std::nullopt : goal};
    for (const LevelObject& object : level.objects) {
        if (kindOf(object) == ObjectKind::Player) cast.players.push_back(cast.units.size());
        if (const auto* unit = object.as<Unit>()) cast.units.push_back(*unit);
        if (const auto* key = object.as<DoorKey>()) cast.keys.emplace_back(object.id, key->key);
        if (const auto* area = object.as<Area>())
            cast.areas.push_back(
                {object.id, figureOf(object), level.grid.floorAt(object.at), area->isGoal});
    }
    cast_ = std::make_shared<const Cast>(std::move(cast));
}

bool Referee::sees(Simulation& run, std::size_t guard, std::size_t player) const {
    const Unit& unit = cast_->units[guard];
    const Agent& watcher = run.agents()[guard];
    const Agent& target = run.agents()[player];
    if (unit.role != Unit::Role::Npc || !watcher.isAbout() || !target.isAbout()) return false;
    if (unit.chases && !unit.explores) return run.quarryOf(watcher.id) == target.id;
    // A simulation does not look for those who would do nothing about it, such as a camera.
    const bool saw = holding_.contains({player, watcher.object});
    const int ticksBetweenLooks =
        std::max(static_cast<int>(unit.vision.interval * ticksPerSecond), 1);
    if ((run.ticks() - 1) % ticksBetweenLooks != 0) return saw;
    return detect(*run.world().sight(), unit, {watcher.at, watcher.facing}, cast_->units[player],
                  target.at, saw)
        .isSeen();
}

void Referee::watchGuards(Simulation& run, std::size_t player, std::vector<Incident>& incidents) {
    const Agent& target = run.agents()[player];
    bool isSeen = false;
    for (std::size_t guard = 0; guard < cast_->units.size(); ++guard) {
        const Agent& watcher = run.agents()[guard];
        const bool seesNow = sees(run, guard, player);
        comesIn(holding_, {player, watcher.object}, seesNow);
        if (!seesNow) continue;
        ++watchers_;
        isSeen = true;
        if (seen_.insert(player).second)
            incidents.push_back(
                {run.ticks(), Incident::Kind::Spotted, target.object, watcher.object});
        if (watcher.duty == Agent::Duty::Chasing &&
            distanceBetween(watcher.at, target.at) < armsLength)
            incidents.push_back(
                {run.ticks(), Incident::Kind::Caught, target.object, watcher.object});
    }
    if (!isSeen) seen_.erase(player);
}

void Referee::watchPlaces(const Simulation& run, std::size_t player,
                          std::vector<Incident>& incidents) {
    using Kind = Incident::Kind;
    const Agent& agent = run.agents()[player];
    if (!agent.isAbout()) return;
    const auto note = [&](Kind kind, ObjectId other) {
        incidents.push_back({run.ticks(), kind, agent.object, other});
    };
    std::set<std::string_view> taken; // Of two keys with one name, it has picked up only one.
    for (const auto& [id, key] : cast_->keys) {
        if (comesIn(holding_, {player, id}, std::ranges::count(run.keysOf(agent.id), key) > 0) &&
            taken.insert(key).second)
            note(Kind::TookKey, id);
    }
    for (const Place& area : cast_->areas) {
        const bool isInside =
            cast_->grid.floorAt(agent.at) == area.floor && area.figure.contains(agent.at);
        if (comesIn(holding_, {player, area.id}, isInside))
            note(area.isGoal ? Kind::ReachedGoal : Kind::Entered, area.id);
    }
    if (cast_->grid.cellAt(agent.at) == cast_->goal) note(Kind::ReachedGoal, ObjectId::None);
}

std::vector<Incident> Referee::watch(Simulation& run) {
    std::vector<Incident> incidents;
    watchers_ = 0;
    for (const std::size_t player : cast_->players) {
        watchPlaces(run, player, incidents);
        watchGuards(run, player, incidents);
    }
    std::vector<Incident> told;
    for (const Incident& incident : incidents) {
        if (!incident.isOutcome() || !std::exchange(isDecided_, true)) told.push_back(incident);
    }
    return told;
}

} // namespace waysmith
