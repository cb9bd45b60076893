// A simulation in an archive. The order of the values is the format.
#include "play/simulation_state.hpp"
#include "world/archive.hpp"

#include <waysmith/level/object_kinds.hpp>

namespace waysmith {

// These are found by their arguments, so they cannot be in an anonymous namespace.
// NOLINTBEGIN(misc-use-anonymous-namespace)

static void describe(Archive& archive, Query& query) {
    archive(query.start, query.goal, query.algorithm, query.orClosest);
}

static void describe(Archive& archive, Agent& agent) {
    Vitals& vitals = agent.vitals;
    archive(agent.at, agent.radius, agent.speed, agent.name, agent.team, agent.profile,
            vitals.health, vitals.threat, vitals.priority, vitals.invulnerable, agent.leaves,
            agent.state, agent.duty, agent.plan, agent.goal, agent.velocity, agent.wanted,
            agent.facing, agent.object, agent.id, agent.size, agent.opening, agent.holdsGround);
}

static void describe(Archive& archive, Rest& rest) {
    archive(rest.at, rest.leeway, rest.priority);
}

static void describe(Archive& archive, Walker& walker) {
    archive(walker.ground, walker.cell, walker.party, walker.swerve, walker.leg, walker.progress,
            walker.slot.back, walker.slot.side, walker.aim, walker.aimIsEnd, walker.remaining,
            walker.pace, walker.haste, walker.lostFor, walker.exit, walker.crossingFor,
            walker.steering, walker.turnSpeed, walker.gaze, walker.anchor, walker.stalledFor,
            walker.rest, walker.doorway, walker.opensIn, walker.obstacle, walker.isRemoved);
}

static void describe(Archive& archive, Party& party) {
    archive(party.members, party.ground, party.goal, party.formation, party.priority, party.query,
            party.route, party.flow, party.end, party.plannedAt, party.urgency, party.isAsking,
            party.asksUrgently, party.mayDoBetter, party.isOvertaken, party.missed, party.front,
            party.arrived);
}

static void describe(Archive& archive, AgentEvent& event) {
    archive(event.kind, event.agent, event.at, event.to, event.seconds, event.door);
}

static void describe(Archive& archive, StuckMark& mark) {
    archive(mark.tick, mark.agent, mark.at);
}

static void describe(Archive& archive, Drop& drop) {
    archive(drop.tick, drop.source, drop.table);
}

static void describe(Archive& archive, PatrolStop& stop) {
    archive(stop.at, stop.wait, stop.facing);
}

static void describe(Archive& archive, Keyframe& keyframe) {
    archive(keyframe.time, keyframe.pose.at, keyframe.pose.facing);
}

static void describe(Archive& archive, PatrolVisit& visit) {
    archive(visit.arrives, visit.leaves);
}

/// All that a guard needs of it.
template <>
struct detail::Inside<PatrolPlan> {
    static void describe(Archive& archive, PatrolPlan& plan) {
        archive(plan.speed_, plan.keyframes_, plan.visits_, plan.period_);
        archive.expect(!plan.keyframes_.empty() && plan.keyframes_.front().time == 0);
    }
};

static void describe(Archive& archive, UnitAi::Memory& memory) {
    archive(memory.round, memory.stop, memory.hasSetOut, memory.waitsFor, memory.seen,
            memory.lastKnown, memory.inView);
    if (archive.version() < 2) return;
    archive(memory.clock);
    detail::Inside<PatrolPlan>::describe(archive, memory.timetable);
    archive.expect(memory.timetable.period() <= 0 ||
                   memory.timetable.visits().size() == memory.round.size());
}

// NOLINTEND(misc-use-anonymous-namespace)

/// A `.wsfog` would forget what is in view.
template <>
struct detail::Inside<Fog> {
    static void describe(Archive& archive, Fog& fog) {
        archive(fog.touched_, fog.time_);
        archive.keepBytes(std::span(fog.cells_));
    }
};

void UnitAi::describe(Archive& archive, const Grid& grid) {
    archive(memories_);
    archive.expect(memories_.size() == perception_.watchers.size());
    for (Watcher& watcher : perception_.watchers) {
        archive(watcher.looks, watcher.seen, watcher.nextCheck);
        if (watcher.unit->explores) fogs_.try_emplace(watcher.unit->team, grid);
    }
    for (auto& [team, fog] : fogs_)
        detail::Inside<Fog>::describe(archive, fog);
}

void PathQueue::describe(Archive& archive, World& world) {
    archive(jobs_, turns_, serial_);
    for (const auto& [ticket, job] : jobs_)
        archive.expect(job.request.map < world.mapCount());
    for (Lane& lane : lanes_) {
        bool hasMap = lane.map.has_value();
        archive(lane.turn, lane.spent, hasMap, lane.source.revision);
        if (!archive.expect(lane.turn ? jobs_.contains(lane.turn->ticket) : !hasMap) || !hasMap)
            continue;
        const bool isCurrent = lane.source.revision == world.revision();
        if (!isCurrent) archive(lane.source.level);
        if (!archive.expect(isCurrent || lane.source.level)) continue;
        if (isCurrent) lane.source.level = world.levelSnapshot();
        world.describeMap(archive, jobs_.at(lane.turn->ticket).request.map, lane.source.level,
                          lane.map);
    }
}

void Planner::describe(Archive& archive, World& world, const Crowd& crowd) {
    archive(parties_, vacant_, caches_, changesRead_, revision_);
    queue_.describe(archive, world);
    for (const Party& party : parties_) {
        archive.expect(party.members.empty() ||
                       (party.ground < world.mapCount() &&
                        std::ranges::max(party.members) < crowd.agents.size()));
    }
    for (const Walker& walker : crowd.walkers) {
        archive.expect(walker.ground < world.mapCount() &&
                       (walker.party == PartyId::None ||
                        static_cast<std::size_t>(walker.party) < parties_.size()));
    }
}

void Simulation::State::describe(Archive& archive) {
    auto budget = timeBudget.count();
    archive(crowd.agents, crowd.walkers, crowd.active, crowd.vacant, crowd.events, walking, movers,
            loot, doors, nextEvent, ticks, followedRevision, budget);
    timeBudget = std::chrono::microseconds(budget);
    archive.expect(crowd.agents.size() == crowd.walkers.size());
    for (auto& [id, box] : chests)
        archive(box.isOpen);
    ai.describe(archive, world.grid());
    planner.describe(archive, world, crowd);
}

void Simulation::State::saveIn(Archive& archive) {
    archive(*cast, *this);
}

Result<Simulation> detail::Inside<Simulation>::load(Archive& archive, const LiveNavigation& world) {
    Level cast;
    archive(cast);
    if (!archive.expect(cast.grid.bounds() == world.level().grid.bounds())) return *archive.fault();
    auto state = std::make_unique<Simulation::State>(world, cast);
    archive(*state);
    if (archive.fault()) return *archive.fault();
    return Simulation(std::move(state));
}

Result<std::vector<std::byte>> Simulation::save() const {
    Archive archive = Archive::ofSave();
    if (state_->ai.hasTimetables()) archive.raiseVersion(2);
    state_->world.save(archive);
    state_->saveIn(archive);
    return archive.bytes();
}

Result<Simulation> Simulation::load(std::span<const std::byte> saved, const Navigation* baked) {
    auto archive = Archive::open(saved);
    if (!archive) return archive.error();
    auto world = World::load(*archive, baked);
    if (world && archive->isAtEnd())
        return Error{"this save holds a world alone; load it as a LiveNavigation"};
    if (!world) return *archive->fault();
    return detail::Inside<Simulation>::load(*archive, liveOver(*std::move(world)));
}

} // namespace waysmith
