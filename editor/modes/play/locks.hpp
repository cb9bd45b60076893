// Which locked doors keep the first player from where it is going.
#pragma once

#include <waysmith/tools/replay/playback.hpp>

namespace waysmith::editor {

/// For a profile that takes the place of the level's own of that name, as one with more keys does.
Result<CostMap> costMapWith(Level level, const Profile& profile);

/// As `Simulation::order`, but a player whom a locked door keeps from the goal goes to that door.
void orderPastLocks(Simulation& run, std::span<const AgentId> agents, Cell goal,
                    Formation formation);

/// It searches again only when the player's goal, its keys or the level have changed.
class LockFinder {
public:
    /// Those that it has no key for, and that it stands at, is sent to, or that bar the way to its
    /// goal.
    std::vector<ObjectId> doorsIn(const Playback& playback);

private:
    std::optional<std::tuple<Cell, Profile, const Level*>> asked_;
    std::vector<ObjectId> barring_;
};

} // namespace waysmith::editor
