// The search behind an agent's way, for the debugger to open.
#pragma once

#include <waysmith/play/simulation.hpp>

namespace waysmith {

/// The search that it follows or waits for. For a flow field, Dijkstra's from where it stands.
std::optional<Query> searchOf(const Simulation& simulation, AgentId agent);

} // namespace waysmith
