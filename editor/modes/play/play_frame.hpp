// One moment of a run, copied out so that the window can show it while the worker plays on.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/replay/playback.hpp>

#include <set>

namespace waysmith::editor {

enum class Shading : std::uint8_t { None, Traffic, Fog };

struct Aiming {
    Skill skill{};
    Point at{};
    Point from{}; ///< Unless there is a caster.
    std::optional<AgentId> caster{};

    [[nodiscard]] Aim among(std::span<const Agent> agents) const;
    friend bool operator==(const Aiming&, const Aiming&) = default;
};

/// What is worked out only when it is on show.
struct PlayQuestions {
    std::optional<AgentId> agent{};
    std::optional<Aiming> aiming{};
    Shading shading = Shading::None;

    friend bool operator==(const PlayQuestions&, const PlayQuestions&) = default;
};

struct PlayFrame {
    QString problem{}; ///< Why the level cannot be played.
    int tick = 0;
    std::vector<TickRecord> records{};
    Layer<TerrainId> cells{}; ///< As they were at this tick.
    std::vector<Agent> agents{};
    std::map<ObjectId, Point> movers{};
    std::set<ObjectId> opened{};       ///< Doors, and the keys that were picked up.
    std::vector<ObjectId> lockedOut{}; ///< See `LockFinder`.
    Conditions conditions{};
    std::vector<Drop> drops{};
    std::vector<StuckMark> stuckMarks{};
    std::vector<Incident> incidents{}; ///< Of the later ticks that have been played too.
    bool hasFreshOrders = false;

    PlayQuestions asked{};
    std::vector<Waypoint> way{};
    std::optional<Query> search{};
    std::vector<std::string> keys{}; ///< That the agent has picked up.
    Targets targets{};
    std::optional<Tint> shading{};

    /// Null unless the run has been decided by this tick.
    [[nodiscard]] const Incident* outcome() const;

    static PlayFrame of(const Playback& playback, const PlayQuestions& asked);
};

/// `share` is of the heaviest traffic.
QColor trafficColour(double share);

} // namespace waysmith::editor
