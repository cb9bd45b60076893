// One walker of a simulation, as a game reads it. Lengths are in cells and times in seconds.
#pragma once

#include <waysmith/level/objects.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace waysmith {

inline constexpr int ticksPerSecond = 30;
inline constexpr double usualAgentRadius = 0.3;
/// A guard that is chasing stops when it is this near.
inline constexpr double armsLength = 1.2;

/// None is given out twice. They count up from 0 until the first place in `Simulation::agents` is
/// used again, which is after a `remove`, or once 100,000 are taken.
enum class AgentId : std::uint64_t {};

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
        Left,     ///< At its goal, or because it was removed.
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
    AgentId id{};
    int size = 1;       ///< Its profile's. Above 1, `at` is the centre of its top left cell.
    ObjectId opening{}; ///< The door that it waits at, if any.
    bool holdsGround = false;

    [[nodiscard]] Point middle() const {
        return {at.x + (size - 1) / 2.0, at.y + (size - 1) / 2.0};
    }
    /// Round its middle.
    [[nodiscard]] double bodyRadius() const { return (std::min)(radius + (size - 1) / 2.0, 4.0); }
    [[nodiscard]] bool isOnItsWay() const {
        return state == State::Waiting || state == State::Walking || state == State::Crossing;
    }
    /// Whether it takes up room.
    [[nodiscard]] bool isAbout() const {
        return state != State::Crossing && state != State::Left && state != State::Dead;
    }
};

/// Something that happened to an agent in a tick, for a game to show or to act on.
struct AgentEvent {
    enum class Kind : std::uint8_t {
        Arrived,
        Blocked,     ///< It has gone as near to its goal as it can.
        EnteredLink, ///< It reappears at `to` after `seconds`, or as soon after as there is room.
        LeftLink,
        OpenedDoor,
        ShutDoor,
    };

    Kind kind = Kind::Arrived;
    AgentId agent{};
    Cell at{}; ///< The agent's cell, or the door's.
    Cell to{};
    double seconds = 0;
    ObjectId door{};
};

} // namespace waysmith
