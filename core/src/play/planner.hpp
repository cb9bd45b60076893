// Keeps each party supplied with a route or a flow field, and decides when it plans again.
#pragma once

#include "play/ground.hpp"
#include "play/party.hpp"
#include "play/path_cache.hpp"
#include "play/path_queue.hpp"
#include "world/world.hpp"

#include <waysmith/play/simulation.hpp>

namespace waysmith {

struct Order {
    Cell goal{};
    Formation formation = Formation::Loose;
    int priority = 0;
};

/// All that planning reads in one tick.
struct PlanningScene {
    const Level& level;
    std::span<const CostMap> maps;
    std::span<const Ground> grounds;
    std::span<const Point> players;
    int tick = 0;
    MapSource source{};
    /// With a time budget: when planning has to end.
    std::optional<std::chrono::steady_clock::time_point> deadline{};
    TickPace* pace = nullptr; ///< With a deadline.
};

class Planner {
public:
    /// The members must be about, or on a link.
    void order(Crowd& crowd, std::span<const std::size_t> members, Order order);
    /// Takes an agent out of its party.
    static void release(Crowd& crowd, std::size_t member, Agent::State state);

    /// Has every party that a change in the world concerns plan again.
    void follow(World& world, Crowd& crowd);
    TickReport plan(Crowd& crowd, const PlanningScene& scene, Executor* executor);

    [[nodiscard]] const Party& party(PartyId id) const {
        return parties_[static_cast<std::size_t>(id)];
    }
    void countArrival(PartyId id) { ++parties_[static_cast<std::size_t>(id)].arrived; }

    void describe(Archive& archive, World& world, const Crowd& crowd);

private:
    /// Drops those who have gone, and returns those who have lost the way.
    std::vector<std::size_t> muster(std::size_t index, Crowd& crowd);
    void ask(std::size_t index, Crowd& crowd, const PlanningScene& scene, TickReport& report);
    void adopt(PathAnswer answer, Crowd& crowd, const PlanningScene& scene);

    std::vector<Party> parties_;
    std::vector<std::size_t> vacant_;
    PathQueue queue_;
    std::vector<PathCache> caches_; ///< For each of the world's maps, and so is the next.
    std::vector<std::size_t> changesRead_;
    std::uint64_t revision_ = 0;
};

} // namespace waysmith
