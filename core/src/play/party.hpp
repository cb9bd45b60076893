// What agents keep about their way: the party that shares a plan, and each one's place in it.
#pragma once

#include "costs/built_cost_field.hpp"
#include "play/flow_field.hpp"
#include "play/route.hpp"

#include <waysmith/level/query.hpp>
#include <waysmith/play/agent.hpp>

namespace waysmith {

/// An index into the planner's parties.
enum class PartyId : std::uint32_t { None = 0xffff'ffff };

/// A place in a formation, from its front and to the right of its path.
struct FormationSlot {
    double back = 0;
    double side = 0;
};

/// Where an agent stopped at the end of its way.
struct Rest {
    Point at{};
    double leeway = 0; ///< How far it may be pushed before it sets out again.
    int priority = 0;
};

struct Walker {
    std::size_t ground = 0;
    Cell cell{}; ///< That it stands in.
    PartyId party = PartyId::None;
    float swerve = 0;
    std::size_t leg = 0;
    double progress = 0; ///< Along the leg.
    FormationSlot slot{};

    std::optional<Point> aim{}; ///< In plain view, a little way ahead.
    bool aimIsEnd = false;
    double remaining = 0; ///< To the goal.
    double pace = 1;      ///< A share of its speed, to keep its place.
    double haste = 1;     ///< Above 1 in a chase, and for a guard who is late.
    /// Where a guard's timetable has it after this tick, if that is near.
    std::optional<Point> due{};
    int lostFor = 0; ///< Ticks without an aim.

    std::optional<Cell> exit{}; ///< Of the link that it is to cross.
    int crossingFor = 0;        ///< Ticks left.

    Point steering{}; ///< From keys or a stick.
    double turnSpeed = 720;
    std::optional<double> gaze{}; ///< Where it turns to, if not the way that it walks.

    Point anchor{}; ///< Where it last got somewhere, and how many ticks ago.
    int stalledFor = 0;
    std::optional<Rest> rest{};

    Cell doorway{};      ///< That it waits to enter.
    int opensIn = 0;     ///< Ticks.
    ObjectId obstacle{}; ///< In the world, while it holds its ground.
    bool isRemoved = false;
};

/// Agents of one profile under one order.
struct Party {
    std::vector<std::size_t> members{};
    std::size_t ground = 0;
    Cell goal{};
    Formation formation = Formation::Loose;
    int priority = 0;

    Query query{};
    std::shared_ptr<const Route> route{};
    std::shared_ptr<const FlowField> flow{};
    Cell end{}; ///< The goal, or as near as the plan gets.
    int plannedAt = 0;
    std::optional<int> urgency{}; ///< Set while it wants a plan, and added to its priority.
    bool isAsking = false;
    bool asksUrgently = false;
    bool mayDoBetter = false;         ///< Whether an edit may have opened a cheaper way.
    bool isOvertaken = false;         ///< Whether the map has changed since it asked.
    std::vector<CostChange> missed{}; ///< Those changes, if it asked for a flow field.

    double front = 0; ///< How far the front of the formation is from the route's end.
    int arrived = 0;
};

/// An agent's index is the low bits of its id, and the rest counts those who had that index before.
struct Crowd {
    static constexpr std::uint64_t indexes = std::uint64_t{1} << 20U;
    static_assert(indexes >= maxAgents);

    std::vector<Agent> agents{};
    std::vector<Walker> walkers{};
    /// Sorted. It holds all who have neither left nor died, so that the others cost a tick nothing.
    std::vector<std::uint32_t> active{};
    std::vector<std::uint32_t> vacant{};
    std::vector<AgentEvent> events{};

    [[nodiscard]] std::optional<std::size_t> indexOf(AgentId id) const {
        const auto index = static_cast<std::size_t>(static_cast<std::uint64_t>(id) % indexes);
        if (index >= agents.size() || agents[index].id != id || walkers[index].isRemoved)
            return std::nullopt;
        return index;
    }
    [[nodiscard]] bool isGone(std::size_t index) const {
        return agents[index].state == Agent::State::Left ||
               agents[index].state == Agent::State::Dead;
    }
    void activate(std::size_t index) {
        const auto place = std::ranges::lower_bound(active, index);
        if (place == active.end() || *place != index)
            active.insert(place, static_cast<std::uint32_t>(index));
    }
    AgentEvent& tell(AgentEvent::Kind kind, std::size_t index) {
        return events.emplace_back(AgentEvent{kind, agents[index].id, walkers[index].cell});
    }
};

} // namespace waysmith
