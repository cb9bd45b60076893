// What lies behind a Simulation.
#pragma once

#include "play/drop_log.hpp"
#include "play/opened_doors.hpp"
#include "play/roster.hpp"
#include "play/simulation_calls.hpp"
#include "play/unit_ai.hpp"
#include "play/walking.hpp"

namespace waysmith {

/// A copy has a copy of the world.
struct SharedWorld : Resident {
    explicit SharedWorld(const LiveNavigation& shared) : live(sharing(shared)) {
        world.taps().simulations[resident] = this;
    }
    SharedWorld(const SharedWorld& other) : SharedWorld(liveOver(other.world)) {}
    SharedWorld& operator=(const SharedWorld&) = delete;
    ~SharedWorld() override { world.taps().simulations.erase(resident); }

    LiveNavigation live;
    World& world = worldOf(live);
    ResidentId resident = world.taps().nextResident();
};

/// Tells any capture of a call. Until it goes, what happens to the world is the simulation's doing.
class LoggedCall {
public:
    /// The call is put together only if it is needed.
    template <class Describe>
    LoggedCall(SharedWorld& own, const Describe& call)
        : log_(own.world.log()), resident_(own.resident) {
        if (log_ == nullptr) return;
        const SimulationCall described{call()};
        log_->enter(own.world, resident_, &described);
    }
    LoggedCall(const LoggedCall&) = delete;
    LoggedCall& operator=(const LoggedCall&) = delete;
    ~LoggedCall() {
        if (log_ != nullptr) log_->leave(resident_, nullptr);
    }

private:
    WorldLog* log_;
    ResidentId resident_;
};

struct Simulation::State final : SharedWorld {
    struct PlacedChest {
        Point at{};
        Chest chest{};
        bool isOpen = false;
    };

    /// It has no agents yet.
    State(const LiveNavigation& shared, const Level& start);
    State(const State&) = default;
    ~State() override;

    Roster roster() { return {crowd, world, planner, ai}; }
    void applyEvents();
    /// Lets agents answer to what has changed in the world.
    void followWorld();
    /// The same, as a call of the game's.
    void catchUp();
    void repairSpeedUpsUntil(std::chrono::steady_clock::time_point end, TickPace& pace);
    void planAndWalk(Executor* executor, std::chrono::steady_clock::time_point began,
                     TickPace& pace);
    void tick(Executor* executor, TickPace& pace);
    void openChests();
    [[nodiscard]] const Party* partyOf(AgentId id) const;
    void describe(Archive& archive);
    void saveIn(Archive& archive) override;
    /// Any difference in how a run goes soon shows in it.
    [[nodiscard]] std::uint32_t digest() const;
    void recordTick(WorldLog& log, Executor* executor);
    void showUnits(WorldLog& log);

    std::shared_ptr<Level>
        cast; ///< The units, movers, chests, events and tables that it began with.
    Crowd crowd;
    Planner planner;
    Walking walking;
    UnitAi ai;
    Movers movers;
    DropLog loot;
    OpenedDoors doors;
    std::map<ObjectId, PlacedChest> chests;
    std::vector<LevelObject> keys; ///< Who holds them is in the maps that the players follow.
    std::vector<SightEvent> events;
    std::size_t nextEvent = 0;
    int ticks = 0;
    std::uint64_t followedRevision = 0;
    TickReport report;
    std::vector<UnitSample> samples;
    std::chrono::microseconds timeBudget{};
    std::chrono::steady_clock::duration walkingTime{}; ///< Of the slowest tick of late.
};

} // namespace waysmith
