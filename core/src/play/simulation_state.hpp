// What lies behind a Simulation.
#pragma once

#include "play/drop_log.hpp"
#include "play/opened_doors.hpp"
#include "play/roster.hpp"
#include "play/unit_ai.hpp"
#include "play/walking.hpp"

namespace waysmith {

/// A copy has a copy of the world.
struct SharedWorld {
    explicit SharedWorld(const LiveNavigation& shared) : live(sharing(shared)) {}
    SharedWorld(const SharedWorld& other) : live(liveOver(other.world)) {}

    LiveNavigation live;
    World& world = worldOf(live);
};

struct Simulation::State : SharedWorld {
    struct PlacedChest {
        Point at{};
        Chest chest{};
        bool isOpen = false;
    };

    /// It has no agents yet.
    State(const LiveNavigation& shared, const Level& start);
    State(const State&) = default;
    ~State();

    Roster roster() { return {crowd, world, planner, ai}; }
    void applyEvents();
    /// Lets agents answer to what has changed in the world.
    void followWorld();
    void repairSpeedUpsUntil(std::chrono::steady_clock::time_point end);
    void planAndWalk(Executor* executor, std::chrono::steady_clock::time_point began);
    void openChests();
    [[nodiscard]] const Party* partyOf(AgentId id) const;
    void describe(Archive& archive);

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
    std::chrono::microseconds timeBudget{};
    std::chrono::steady_clock::duration walkingTime{}; ///< Of the slowest tick of late.
};

} // namespace waysmith
