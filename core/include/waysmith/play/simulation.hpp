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
    /// From `save`, on a world of its own, as `LiveNavigation::load` makes it. The run goes on
    /// exactly as it would have.
    static Result<Simulation> load(std::span<const std::byte> saved,
                                   const Navigation* baked = nullptr);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Refuses a place off the map, an unknown profile, and a value or a count past its limit.
    Result<AgentId> add(const AgentSetup& setup);
    /// Its id is no agent's from then on. Those that have left or died can be removed too.
    void remove(AgentId agent);
    /// These three keep any goal that it has, and refuse what `add` would.
    std::optional<Error> teleport(AgentId agent, Point at);
    std::optional<Error> setSpeed(AgentId agent, double speed);
    std::optional<Error> setProfile(AgentId agent, const std::string& profile);
    /// They halt, cannot be pushed, and are obstacles in the world until their next order or
    /// `halt`.
    void holdGround(std::span<const AgentId> agents);
    /// They go as one group for each profile. Of waiting requests, the higher priority goes first.
    void order(std::span<const AgentId> agents, Cell goal, Formation formation = Formation::Loose,
               int priority = 0);
    /// Also cancels any request of theirs.
    void halt(std::span<const AgentId> agents);
    /// Walks it that way, as keys or a stick do, until the direction is 0,0.
    void steer(AgentId agent, Point direction);
    /// These three are the world's. Only agents whose way changes plan again, and one that a wall
    /// is built on is put beside it. Units that an edited level has moved stay where they are.
    std::optional<Error> edit(std::span<const WorldEdit> edits,
                              std::vector<ObjectId>* added = nullptr);
    std::optional<Error> edit(const WorldEdit& one) { return edit({&one, 1}); }
    void setDoor(ObjectId door, bool open);
    std::optional<Error> update(const Level& level);
    /// Deals the skill's damage to those that it hits. Targets are numbered as the agents are.
    Targets cast(const Skill& skill, const Aim& aim);

    /// Limits each tick by the clock instead of its searches by `PlaySettings::budget`, so that
    /// runs no longer repeat. Searches get what walking leaves, and at least a quarter. Zero goes
    /// back to that.
    void setTimeBudget(std::chrono::microseconds budget);
    /// Goes on by 1 / `ticksPerSecond` seconds. The report lasts until the next tick.
    const TickReport& tick(Executor* executor = nullptr);

    [[nodiscard]] LiveNavigation& world();
    [[nodiscard]] const LiveNavigation& world() const;
    [[nodiscard]] int ticks() const;
    /// With the world. Searches that are under way are saved too.
    [[nodiscard]] Result<std::vector<std::byte>> save() const;
    /// With those that have left. See `AgentId` for when an id is an index into them. They last
    /// until the next call that is not const.
    [[nodiscard]] std::span<const Agent> agents() const;
    /// Null if there is none, or it was removed.
    [[nodiscard]] const Agent* find(AgentId agent) const;
    /// Those of the last tick. They last until the next, so they can be acted on one by one.
    [[nodiscard]] std::span<const AgentEvent> events() const;
    /// What is left of its way, from where it stands.
    [[nodiscard]] std::vector<Waypoint> pathOf(AgentId agent) const;
    /// The search that it follows or waits for. For a flow field, Dijkstra's from where it stands.
    [[nodiscard]] std::optional<Query> searchOf(AgentId agent) const;
    /// The unit that a guard saw at its last look, and goes after. One that never chases has none.
    [[nodiscard]] std::optional<AgentId> quarryOf(AgentId guard) const;
    /// Those that a player has picked up, besides its profile's. They last as `agents` does.
    [[nodiscard]] std::span<const std::string> keysOf(AgentId agent) const;
    /// Whom `cast` would hit.
    [[nodiscard]] Targets targets(const Skill& skill, const Aim& aim) const;

    /// Where each of the level's movers is.
    [[nodiscard]] std::map<ObjectId, Point> movers() const;
    /// For a door or a chest. For a key, whether a player has picked it up.
    [[nodiscard]] bool isOpen(ObjectId object) const;
    /// Null unless the team has a scout.
    [[nodiscard]] const Fog* fogOf(const std::string& team) const;
    /// As the level's events have left them.
    [[nodiscard]] Conditions conditions() const;
    /// These two hold all so far, the oldest first, and last as `agents` does.
    [[nodiscard]] std::span<const Drop> drops() const;
    [[nodiscard]] std::span<const StuckMark> stuckMarks() const;

private:
    friend detail::Inside<Simulation>;
    struct State;
    explicit Simulation(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace waysmith
