// Where on its party's route or flow field an agent heads for now, and how it takes its place.
#pragma once

#include "play/ground.hpp"
#include "play/party.hpp"

namespace waysmith {

/// Sets the walker's aim, or clears it if the way is out of sight. At a link, sets its exit.
void aimAlongPlan(const Party& party, const Ground& ground, const Agent& agent, Walker& walker);

/// Puts each member at its nearest point of a new route, and shares out the formation's slots.
void joinRoute(const Party& party, const Ground& ground, Crowd& crowd);

/// From where the agent stands.
std::vector<Waypoint> restOfWay(const Party& party, const Ground& ground, const Agent& agent,
                                const Walker& walker);

/// Finds the leg of a walker that has just crossed a join. It is left as it is if none is near.
void followOntoFloor(const Route& route, const Grid& grid, Point at, Walker& walker);

} // namespace waysmith
