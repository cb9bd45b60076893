// What agents keep about their way: the party that shares a plan, and each one's place in it.
#pragma once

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
    double haste = 1;     ///< Above 1 in a chase.
    int lostFor = 0;      ///< Ticks without an aim.

    std::optional<Cell> exit{}; ///< Of the link that it is to cross.
    int crossingFor = 0;        ///< Ticks left.

    Point steering{}; ///< From keys or a stick.
    double turnSpeed = 720;
    std::optional<double> gaze{}; ///< Where it turns to, if not the way that it walks.

    Point anchor{}; ///< Where it last got somewhere, and how many ticks ago.
    int stalledFor = 0;
    std::optional<Rest> rest{};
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
    bool mapHasChanged = false;

    double front = 0; ///< How far the front of the formation is from the route's end.
    int arrived = 0;
};

struct Crowd {
    std::vector<Agent> agents{};
    std::vector<Walker> walkers{};
};

} // namespace waysmith
