// A level being played on a fixed tick: crowds, guards, doors, moving obstacles, skills and loot.
#pragma once

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/base/executor.hpp>
#include <waysmith/play/agent.hpp>
#include <waysmith/play/targeting.hpp>
#include <waysmith/search/path.hpp>
#include <waysmith/sight/fog.hpp>

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace waysmith {

/// What the searches of one tick did.
struct TickReport {
    std::size_t expanded = 0;
    std::size_t waiting = 0; ///< Requests left for later ticks.
    std::size_t searches = 0;
    std::size_t cacheHits = 0;
};

/// One draw from a table.
struct Drop {
    int tick = 0;
    ObjectId source{}; ///< A chest or a spawn point.
    std::string table{};
    std::string entry{};
    bool byPity = false;
};

/// Where an agent first got nowhere for three seconds. A block of 3×3 cells has at most one.
struct StuckMark {
    int tick = 0;
    AgentId agent{};
    Point at{};
};

/// The same level and the same calls give the same ticks, with any executor. A copy goes on as the
/// original would, in a copy of the world. For one thread at a time. Calls ignore ids that are not
/// an agent's.
class Simulation {
public:
    /// The level's units become the first agents, and then its spawn points fill. It shares the
    /// world and keeps it alive. Agents use its speed-ups and answer to each change in it; the
    /// level's events and its resting movers change it in turn.
    static Result<Simulation> create(LiveNavigation& world);
    /// On a world of its own.
    static Result<Simulation> create(const Level& level);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Refuses a place off the map, an unknown profile, and a value or a count past its limit.
    Result<AgentId> add(const AgentSetup& setup);
    /// They go as one group for each profile. Of waiting requests, the higher priority goes first.
    void order(std::span<const AgentId> agents, Cell goal, Formation formation = Formation::Loose,
               int priority = 0);
    /// Also cancels any request of theirs.
    void halt(std::span<const AgentId> agents);
    /// Walks it that way, as keys or a stick do, until the direction is 0,0.
    void steer(AgentId agent, Point direction);
    /// These two are the world's. Agents stay as they are, and so do units that an edit moves.
    void setDoor(ObjectId door, bool open);
    std::optional<Error> update(const Level& level);
    /// Deals the skill's damage to those that it hits. Targets are numbered as the agents are.
    Targets cast(const Skill& skill, const Aim& aim);

    /// Limits each tick's searches by the clock instead of by `PlaySettings::budget`, so that runs
    /// no longer repeat. Zero goes back to that.
    void setTimeBudget(std::chrono::microseconds budget);
    /// Goes on by 1 / `ticksPerSecond` seconds. The report lasts until the next tick.
    const TickReport& tick(Executor* executor = nullptr);

    [[nodiscard]] LiveNavigation& world();
    [[nodiscard]] const LiveNavigation& world() const;
    [[nodiscard]] int ticks() const;
    /// Indexed by id. They last until the next call that is not const.
    [[nodiscard]] std::span<const Agent> agents() const;
    /// What is left of its way, from where it stands.
    [[nodiscard]] std::vector<Waypoint> pathOf(AgentId agent) const;
    /// The search that it follows or waits for. For a flow field, Dijkstra's from where it stands.
    [[nodiscard]] std::optional<Query> searchOf(AgentId agent) const;
    /// Whom `cast` would hit.
    [[nodiscard]] Targets targets(const Skill& skill, const Aim& aim) const;

    /// Where each of the level's movers is.
    [[nodiscard]] std::map<ObjectId, Point> movers() const;
    /// For a door or a chest.
    [[nodiscard]] bool isOpen(ObjectId object) const;
    /// Null unless the team has a scout.
    [[nodiscard]] const Fog* fogOf(const std::string& team) const;
    /// As the level's events have left them.
    [[nodiscard]] Conditions conditions() const;
    /// These two hold all so far, the oldest first, and last as `agents` does.
    [[nodiscard]] std::span<const Drop> drops() const;
    [[nodiscard]] std::span<const StuckMark> stuckMarks() const;

private:
    struct State;
    explicit Simulation(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace waysmith
