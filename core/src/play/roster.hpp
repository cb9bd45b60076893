// Agents coming and going, and what a game does to them between ticks.
#pragma once

#include "play/drop_log.hpp"
#include "play/unit_ai.hpp"

namespace waysmith {

/// A view of a simulation's parts.
struct Roster {
    Crowd& crowd;
    World& world;
    Planner& planner;
    UnitAi& ai;

    /// The level's units, and then the crowds of its spawn points.
    std::optional<Error> populate(const Level& level, DropLog& loot);
    Result<AgentId> add(const AgentSetup& setup);
    void remove(AgentId id);
    std::optional<Error> teleport(AgentId id, Point at);
    std::optional<Error> setSpeed(AgentId id, double speed);
    std::optional<Error> setProfile(AgentId id, const std::string& profile);
    /// Gives the key to each player who stands at it.
    void pickUp(const LevelObject& key);
    void holdGround(std::size_t index);

    /// Each once, without those who have left or died. It calls them away from their duties.
    std::vector<std::size_t> summon(std::span<const AgentId> ids);
    void dismiss(std::size_t index);
    /// Puts those that a wall was built on beside it.
    void clearWalls();

private:
    void addUnit(const LevelObject& object, const Unit& unit, PathFinder& finder);
    /// `taken` holds the cells that have someone in or near them.
    std::optional<Error> fill(const LevelObject& object, const Spawn& spawn, Layer<bool>& taken,
                              DropLog& loot);
    /// An index that is free, if there can be one.
    std::optional<std::size_t> makeRoom();
    void vacate(std::size_t index);
    void giveUpGround(std::size_t index);
    void put(std::size_t index, Point at);
    /// For one whose plan is of no use any more.
    void setOutAgain(std::size_t index);
};

} // namespace waysmith
