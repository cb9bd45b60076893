// Each call that changes a simulation, as a value for a capture.
#pragma once

#include "play/tick_pace.hpp"

#include <waysmith/play/simulation.hpp>

namespace waysmith {

namespace simulation_call {

struct Create {};
struct Destroy {};
/// It answers to what has changed in its world.
struct Follow {};
struct Remove {
    AgentId agent{};
};
struct Teleport {
    AgentId agent{};
    Point at{};
};
struct SetSpeed {
    AgentId agent{};
    double speed = 0;
};
struct SetProfile {
    AgentId agent{};
    std::string profile{};
};
struct Steer {
    AgentId agent{};
    Point direction{};
};
struct Go {
    std::vector<AgentId> agents{};
    Cell goal{};
    Formation formation = Formation::Loose;
    int priority = 0;
};
struct Halt {
    std::vector<AgentId> agents{};
};
struct HoldGround {
    std::vector<AgentId> agents{};
};
struct Cast {
    Skill skill{};
    Aim aim{};
};

} // namespace simulation_call

struct SimulationCall {
    std::variant<simulation_call::Create, simulation_call::Destroy, simulation_call::Follow,
                 AgentSetup, simulation_call::Remove, simulation_call::Teleport,
                 simulation_call::SetSpeed, simulation_call::SetProfile, simulation_call::Steer,
                 simulation_call::Go, simulation_call::Halt, simulation_call::HoldGround,
                 simulation_call::Cast>
        what{};
};

struct TickResult {
    std::optional<TickPace::Counts> pace{}; ///< If it went by the clock.
    std::uint32_t digest = 0;               ///< Of the agents and the world after it.
    std::uint32_t microseconds = 0;
};

class Archive;

/// For captures and their replay.
template <>
struct detail::Inside<Simulation> {
    /// What `Resident::saveIn` wrote.
    static Result<Simulation> load(Archive& archive, const LiveNavigation& world);
    /// Goes as far as a recorded tick went, whatever the time. Returns its digest.
    static std::uint32_t tick(Simulation& simulation, const std::optional<TickPace::Counts>& pace);
};

} // namespace waysmith
