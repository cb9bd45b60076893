// The fog of one or several owners, merged, at any frame of a schedule.
#pragma once

#include <waysmith/tools/replay/patrol_schedule.hpp>

namespace waysmith {

/// In the order that their first units stand in the level.
std::vector<std::string> teamsOf(const Level& level);

class FogReplay {
public:
    /// The extra providers must outlive it. Every owner starts with what is `remembered`.
    FogReplay(std::shared_ptr<const PatrolSchedule> schedule,
              std::span<const SightProvider* const> extra, std::vector<FogOwner> owners,
              std::shared_ptr<const Fog> remembered = {});

    /// Going forwards costs the frames between; going back starts again.
    Fog fogAt(int frame, const KeepGoing& keepGoing = alwaysGoOn);

private:
    void restart();

    std::shared_ptr<const PatrolSchedule> schedule_;
    std::vector<const SightProvider*> extra_;
    std::vector<FogOwner> owners_;
    std::shared_ptr<const Fog> remembered_;
    std::optional<Replay> replay_;
    std::vector<const Fog*> fogs_;
};

} // namespace waysmith
