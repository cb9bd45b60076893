// One walker of a simulation, as a game reads it. Lengths are in cells and times in seconds.
#pragma once

#include <waysmith/level/objects.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace waysmith {

inline constexpr int ticksPerSecond = 30;
inline constexpr double usualAgentRadius = 0.3;

/// They count up from 0, and are never given out again.
enum class AgentId : std::uint32_t {};

struct AgentSetup {
    Point at{};
    double radius =
        usualAgentRadius; ///< From 0.05 to 4. Walls go by its profile's, if that is larger.
    double speed = 4;     ///< On plain ground. It never moves over half a cell a tick.
    std::string name{};
    std::string team = "crowd";
    std::string profile{}; ///< Empty for the default.
    Vitals vitals{};
    bool leaves = false; ///< Whether it leaves the level when it enters its goal's cell.
};

struct Agent : AgentSetup {
    enum class State : std::uint8_t {
        Idle,
        Waiting, ///< For its first path.
        Walking,
        Crossing, ///< On a link. It reappears at the other end.
        Arrived,  ///< At its place, or against those who got there first. Pushed off, it returns.
        CutOff,   ///< As near to its goal as it can get. It goes on when a way opens.
        Left,
        Dead,
    };
    /// What one of the level's own units has in mind.
    enum class Duty : std::uint8_t {
        None,
        Patrolling,
        Noticing,
        Chasing,
        Searching,
        Returning,
        Exploring,
    };
    enum class Plan : std::uint8_t { None, Path, CoarsePath, GroupPath, Flow };

    State state = State::Idle;
    Duty duty = Duty::None;
    Plan plan = Plan::None;
    std::optional<Cell> goal{};
    Point velocity{};  ///< Cells a second.
    Point wanted{};    ///< The velocity that it would have with nothing in its way.
    double facing = 0; ///< In degrees.
    ObjectId object{}; ///< The unit that it is, if any.

    [[nodiscard]] bool isOnItsWay() const {
        return state == State::Waiting || state == State::Walking || state == State::Crossing;
    }
    /// Whether it takes up room.
    [[nodiscard]] bool isAbout() const {
        return state != State::Crossing && state != State::Left && state != State::Dead;
    }
};

} // namespace waysmith
