// Why there is no path, and the least that would open one.
#pragma once

#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith {

enum class Hindrance : std::uint8_t {
    BlockedEnd,
    TooNarrow, ///< A unit with no radius would get through.
    Barred,    ///< A unit would get through if no terrain or link were barred to its profile.
    TooBig,    ///< A unit of one cell would get through.
    TooSteep,  ///< It would get through if it could climb and drop any height.
    OneWay,
    SealedOff,
};

/// For a query that has no path, with both ends on the map. A baked map does not know the links
/// that its profile cannot use, so give the level's when there is one.
Hindrance obstacleOf(const CostMap& map, const Query& query, std::span<const Link> links,
                     std::string_view profile, const KeepGoing& keepGoing);

/// Those that the profile has no key for, on the path that it would take with every key. Empty if
/// keys would not help.
std::vector<const LevelObject*> lockedDoorsOn(const Level& level, const Profile& profile,
                                              const Query& query, const KeepGoing& keepGoing);

struct Breach {
    std::vector<Cell> cells{};       ///< To make passable.
    std::vector<Barrier> barriers{}; ///< To remove.
    std::vector<Cell> route{}; ///< Empty if clearing cannot help: the map's outline is in the way.
};

/// The fewest cells and barriers. For a big unit, it is what its body runs into along the route on
/// which each step meets the fewest new cells, which may not be the very fewest.
Breach smallestBreach(const Level& level, const Profile& profile, const CostMap& map,
                      const Query& query, const KeepGoing& keepGoing);

} // namespace waysmith
