// How well a level is guarded against an intruder, over the whole cycle of its patrols.
#pragma once

#include <waysmith/tools/authoring/shapes.hpp>
#include <waysmith/tools/replay/patrol_schedule.hpp>

namespace waysmith {

/// The first player, or else a standing unit of a team of its own.
Unit intruderOf(const Level& level);

struct WatchMap {
    /// For each cell, the frames in which some NPC would spot the intruder at its centre.
    Layer<std::uint16_t> counts{};
    int frames = 1;

    static WatchMap of(const PatrolSchedule& schedule, const Unit& intruder,
                       const KeepGoing& keepGoing = alwaysGoOn);

    [[nodiscard]] double shareAt(Cell cell) const {
        return static_cast<double>(counts.at(cell)) / frames;
    }
};

/// Joined passable cells that are never watched.
struct BlindSpot {
    Cell at{}; ///< The one nearest to their middle.
    std::size_t cells = 0;
    Shape area{};
};

/// The largest first.
std::vector<BlindSpot> blindSpots(const WatchMap& watch, const CostMap& map,
                                  const KeepGoing& keepGoing = alwaysGoOn);

struct StealthRoute {
    std::vector<Cell> cells{};   ///< Empty if there is none.
    std::vector<double> costs{}; ///< From the start to each cell.
    double exposure = 0; ///< Each step's cost times the share of the time that it is watched.

    /// `cells` is a path on the map.
    static StealthRoute along(std::vector<Cell> cells, const WatchMap& watch, const CostMap& map);
    /// It has the lowest exposure + cost / 1000.
    static StealthRoute leastSeen(Cell from, Cell to, const WatchMap& watch, const CostMap& map,
                                  const KeepGoing& keepGoing = alwaysGoOn);
};

/// An intruder's whole way to a goal, by the keys that it needs.
struct Intrusion {
    StealthRoute leastSeen{};
    StealthRoute shortest{};      ///< By the same keys.
    std::vector<ObjectId> keys{}; ///< In the order that they are picked up.
    /// If there is no way: doors that it cannot open, with which open there would be one.
    std::vector<ObjectId> shutDoors{};

    /// To the cell of `goals` that is the cheapest to reach. While doors bar the way, it fetches
    /// the nearest key that it can reach; keys that it turns out not to need are then left out.
    static Intrusion plan(const Level& level, const Profile& profile, Cell start,
                          std::span<const Cell> goals, const WatchMap& watch,
                          const KeepGoing& keepGoing = alwaysGoOn);
};

/// For each frame of the cycle, whether the intruder can set off then, at its own speed, and
/// never be spotted on the route.
std::vector<bool> safeDepartures(const PatrolSchedule& schedule, const Unit& intruder,
                                 const StealthRoute& route,
                                 const KeepGoing& keepGoing = alwaysGoOn);

/// The first and last frames of each run of safe departures. A lone frame is no window that a
/// player could hit, and is left out, unless it is the whole cycle.
std::vector<std::pair<int, int>> safeWindows(const std::vector<bool>& isSafe);

struct FirstSighting {
    int frame = 0;
    const LevelObject* guard = nullptr; ///< In the schedule's level.
};

/// Of an intruder who stands at one place for the whole cycle.
std::optional<FirstSighting> firstSighting(const PatrolSchedule& schedule, const Unit& intruder,
                                           Point at, const KeepGoing& keepGoing = alwaysGoOn);

/// For each frame, how many NPCs would spot a unit, wherever its own patrol has taken it.
std::vector<int> watchersOver(const PatrolSchedule& schedule, const LevelObject& target,
                              const KeepGoing& keepGoing = alwaysGoOn);

} // namespace waysmith
