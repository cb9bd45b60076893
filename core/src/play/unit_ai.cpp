#include "play/unit_ai.hpp"

#include "costs/cost_field.hpp"
#include "play/avoidance.hpp"

namespace waysmith {
namespace {

using Duty = Agent::Duty;

constexpr int ticksToNotice = ticksPerSecond / 2;
constexpr int ticksToSearch = 3 * ticksPerSecond;
constexpr double chaseHaste = 1.5;
constexpr double lateHaste = 1.25;
constexpr int chasePriority = 1;

Duty usualDuty(const Unit& unit) {
    if (unit.explores) return Duty::Exploring;
    return unit.role == Unit::Role::Npc || !unit.patrol.stops.empty() ? Duty::Patrolling
                                                                      : Duty::None;
}

/// One tick in the life of a unit that is not exploring.
class GuardTurn {
public:
    GuardTurn(UnitAi::Memory& memory, std::size_t index, Crowd& crowd, Planner& planner,
              const Grid& grid)
        : memory_(memory),
          index_(index),
          crowd_(crowd),
          agent_(crowd.agents[index]),
          walker_(crowd.walkers[index]),
          planner_(planner),
          grid_(grid) {}

    void take() {
        const bool isCalm = agent_.duty == Duty::Patrolling || agent_.duty == Duty::Returning;
        if (memory_.seen && isCalm) become(Duty::Noticing, ticksToNotice);
        if (memory_.seen && agent_.duty == Duty::Searching) become(Duty::Chasing);
        if (!memory_.seen && agent_.duty == Duty::Chasing) become(Duty::Searching, ticksToSearch);
        walker_.haste = agent_.duty == Duty::Chasing ? chaseHaste : 1;
        walker_.gaze.reset();
        switch (agent_.duty) {
        case Duty::Patrolling:
        case Duty::Returning: keepsTime() ? keepTime() : patrol(); break;
        case Duty::Noticing: notice(); break;
        case Duty::Chasing: chase(); break;
        case Duty::Searching: search(); break;
        default: break;
        }
    }

private:
    void become(Duty duty, int wait = 0) {
        agent_.duty = duty;
        memory_.hasSetOut = false;
        memory_.waitsFor = wait;
        Planner::release(crowd_, index_, Agent::State::Idle);
    }

    /// Sets out the first time, and is true once it has got as far as it can.
    bool reaches(Cell cell) {
        if (!std::exchange(memory_.hasSetOut, true) && grid_.cellAt(agent_.at) != cell)
            planner_.order(crowd_, std::array{index_}, {cell});
        return !agent_.isOnItsWay();
    }

    void patrol() {
        const PatrolStop& stop = memory_.round[memory_.stop];
        if (!memory_.hasSetOut) memory_.waitsFor = static_cast<int>(stop.wait * ticksPerSecond);
        if (!reaches(stop.at)) return;
        agent_.duty = Duty::Patrolling;
        walker_.gaze = stop.facing;
        if (stop.facing && std::abs(turnBetween(agent_.facing, *stop.facing)) > 1e-6) return;
        if (memory_.waitsFor-- > 0) return;
        // One that stands guard alone stays in its party, and so goes on when a way opens.
        memory_.waitsFor = 0;
        memory_.hasSetOut = memory_.round.size() == 1 && agent_.state == Agent::State::CutOff;
        memory_.stop = (memory_.stop + 1) % memory_.round.size();
    }

    [[nodiscard]] bool keepsTime() const {
        return memory_.timetable.period() > 0 && memory_.timetable.speed() == agent_.speed;
    }

    /// Walks the round so as to be where the stealth analysis has it.
    void keepTime() {
        const PatrolVisit visit = memory_.timetable.visits()[memory_.stop];
        if (!memory_.hasSetOut) memory_.waitsFor = 0;
        if (reaches(memory_.round[memory_.stop].at)) {
            // One that comes from a chase or a long way round takes up its round from here.
            const bool isFresh = std::exchange(memory_.waitsFor, 1) == 0;
            if (isFresh && (agent_.duty == Duty::Returning || time() > visit.arrives + 1))
                memory_.clock = static_cast<std::int64_t>(visit.arrives * ticksPerSecond);
            agent_.duty = Duty::Patrolling;
            walker_.gaze = memory_.timetable.poseAt(time()).facing;
            if (time() <= visit.leaves) return;
            memory_.stop = (memory_.stop + 1) % memory_.round.size();
            if (memory_.stop == 0)
                memory_.clock -= std::int64_t{memory_.timetable.period()} * ticksPerSecond;
            memory_.hasSetOut = false;
            memory_.waitsFor = 0;
            reaches(memory_.round[memory_.stop].at);
        }
        if (agent_.duty == Duty::Patrolling) keepPace();
    }

    void keepPace() {
        constexpr double furthestOffCourse = 2;
        const Pose due = memory_.timetable.poseAt(time());
        const double lag = distanceBetween(agent_.at, due.at);
        // The timetable stands still for a door or a link, which the guard must see to itself.
        if (lag > furthestOffCourse || due == memory_.timetable.poseAt(time() + tickSeconds))
            return;
        walker_.gaze = due.facing;
        walker_.due = due.at;
        if (lag > agent_.speed * tickSeconds) walker_.haste = lateHaste;
    }

    /// At the end of this tick.
    [[nodiscard]] double time() const { return static_cast<double>(memory_.clock) * tickSeconds; }

    void notice() {
        walker_.gaze = angleOf(grid_.offsetBetween(agent_.at, memory_.lastKnown));
        if (--memory_.waitsFor <= 0)
            become(memory_.seen ? Duty::Chasing : Duty::Searching, ticksToSearch);
    }

    void chase() {
        walker_.gaze = angleOf(grid_.offsetBetween(agent_.at, memory_.lastKnown));
        const Cell cell = grid_.cellAt(memory_.lastKnown);
        if (distanceBetween(agent_.at, memory_.lastKnown) < armsLength) {
            Planner::release(crowd_, index_, Agent::State::Idle);
        } else if (agent_.goal != cell) {
            planner_.order(crowd_, std::array{index_}, {cell, Formation::Loose, chasePriority});
        }
    }

    void search() {
        if (!reaches(grid_.cellAt(memory_.lastKnown))) return;
        walker_.gaze = agent_.facing + 360.0 / ticksToSearch;
        if (--memory_.waitsFor <= 0) become(Duty::Returning);
    }

    UnitAi::Memory& memory_;
    std::size_t index_;
    Crowd& crowd_;
    Agent& agent_;
    Walker& walker_;
    Planner& planner_;
    const Grid& grid_;
};

} // namespace

void UnitAi::add(const LevelObject& object, const CostMap& map, Agent& agent, PathFinder& finder) {
    const Grid& grid = map.grid();
    const Unit& unit = *object.as<Unit>();
    Memory memory{unit.patrol.stops};
    for (std::size_t stop = unit.patrol.stops.size(); unit.patrol.retraces && stop > 1; --stop)
        memory.round.push_back(unit.patrol.stops[stop - 2]);
    memory.round.push_back({grid.cellAt(object.at), 0, object.facing});
    if (!unit.patrol.stops.empty() && !unit.explores) {
        // Without the speed-up, which may choose another of the cheapest paths at another time.
        const CostMap bare = costMapOver(detail::Inside<CostMap>::field(map));
        PatrolPlan plan(unit.patrol, {object.at, object.facing}, bare, finder);
        if (plan.unreachable().empty()) memory.timetable = std::move(plan);
    }
    Watcher& watcher = perception_.watchers[memories_.size()];
    WAYSMITH_ASSERT(watcher.id == object.id);
    watcher.looks = unit.role == Unit::Role::Npc && unit.chases && !unit.explores;
    memories_.push_back(std::move(memory));
    agent.duty = usualDuty(unit);
    if (unit.explores) fogs_.try_emplace(unit.team, grid);
}

void UnitAi::interrupt(Crowd& crowd, std::size_t index) {
    if (index >= memories_.size()) return;
    crowd.agents[index].duty = Duty::None;
    crowd.walkers[index].haste = 1;
    crowd.walkers[index].gaze.reset();
    memories_[index].hasSetOut = false;
    memories_[index].seen.reset();
}

void UnitAi::lookOut(const Crowd& crowd, World& world, int tick) {
    for (std::size_t index = 0; index < memories_.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        perception_.watchers[index].pose = {agent.at, agent.facing};
        perception_.watchers[index].isPresent = agent.isAbout();
    }
    perception_.checkThoseDue(world, tick * tickSeconds, [&](std::size_t index, auto /*before*/) {
        Memory& memory = memories_[index];
        const Watcher& watcher = perception_.watchers[index];
        // It stays with the one that it is after, and otherwise takes the nearest.
        if (memory.seen && !watcher.sees(*memory.seen)) memory.seen.reset();
        if (!memory.seen && !watcher.seen.empty())
            memory.seen = std::ranges::min(watcher.seen, {}, [&](std::size_t target) {
                return lengthOf(
                    world.grid().offsetBetween(watcher.pose.at, crowd.agents[target].at));
            });
        if (memory.seen) memory.lastKnown = crowd.agents[*memory.seen].at;
    });
}

void UnitAi::explore(std::size_t index, Crowd& crowd, Planner& planner, World& world, int tick) {
    constexpr int ticksBetweenViews = 6;
    if ((tick + index) % ticksBetweenViews != 0) return;
    Memory& memory = memories_[index];
    Agent& agent = crowd.agents[index];
    const Unit& unit = unitOf(index);
    const Cell cell = world.grid().cellAt(agent.at);
    Fog& fog = fogs_.at(unit.team);
    fog.advanceTo(tick * tickSeconds);
    for (const Cell old : memory.inView)
        fog.leave(old);
    FieldOfView view;
    view.compute(*world.sight(),
                 {cell, zonesOf(unit.vision, agent.facing, world.conditions())[1],
                  eyeOf(unit, agent.at).height, usualEyeHeight, unit.vision.obstacles});
    memory.inView = view.cells();
    memory.inView.push_back(cell);
    for (const Cell seen : memory.inView)
        fog.see(seen, FogSource{});

    if (agent.duty != Duty::Exploring) return;
    if (agent.isOnItsWay() && agent.goal && fog.stateAt(*agent.goal) < FogState::Explored) return;
    // With all explored it looks again now and then, as a door may have opened.
    if (memory.waitsFor-- > 0) return;
    const auto next = nearestUnexplored(fog, world.map(crowd.walkers[index].ground), cell);
    memory.waitsFor = next ? 0 : ticksToSearch / ticksBetweenViews;
    if (next) {
        planner.order(crowd, std::array{index}, {*next});
    } else {
        Planner::release(crowd, index, Agent::State::Idle);
    }
}

void UnitAi::think(Crowd& crowd, Planner& planner, World& world, int tick) {
    lookOut(crowd, world, tick);
    for (std::size_t index = 0; index < memories_.size(); ++index) {
        Agent& agent = crowd.agents[index];
        crowd.walkers[index].due.reset();
        ++memories_[index].clock;
        if (!agent.isAbout() || agent.holdsGround) continue;
        const Unit& unit = unitOf(index);
        if (agent.duty == Duty::None && !agent.isOnItsWay())
            agent.duty = usualDuty(unit) == Duty::Patrolling ? Duty::Returning : usualDuty(unit);
        if (unit.explores) {
            explore(index, crowd, planner, world, tick);
        } else {
            GuardTurn(memories_[index], index, crowd, planner, world.grid()).take();
        }
    }
}

std::vector<Point> UnitAi::players(const Crowd& crowd) const {
    std::vector<Point> places;
    for (std::size_t index = 0; index < memories_.size(); ++index) {
        if (isPlayer(index)) places.push_back(crowd.agents[index].at);
    }
    return places;
}

const Fog* UnitAi::fogOf(const std::string& team) const {
    const auto found = fogs_.find(team);
    return found != fogs_.end() ? &found->second : nullptr;
}

} // namespace waysmith
