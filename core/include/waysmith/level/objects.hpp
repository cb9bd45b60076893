// What is placed on a level: units, props, doors, lights, areas, and what comes alive in play.
//
// Lengths and heights are in cells, times in seconds, and angles in degrees: 0 points along +x and
// 90 along +y. The angle of a cone is its whole width.
#pragma once

#include <waysmith/base/layer_mask.hpp>
#include <waysmith/grid/cell.hpp>
#include <waysmith/level/unknown_keys.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace waysmith {

/// Stays with an object through edits and saves.
enum class ObjectId : std::uint32_t { None };

inline constexpr double usualEyeHeight = 1.5;
/// Units and the crowds of spawn points together.
inline constexpr std::size_t maxAgents = 100'000;

struct Vision {
    double range = 8;
    double angle = 90;
    double nearRange = 0; ///< Within it a target is noticed all round, however dark it is.
    double peripheralRange = 0;
    double peripheralAngle = 180;
    double loseRange = 0; ///< How far a target that has been seen is followed, if beyond `range`.
    double eyeHeight = usualEyeHeight;
    double threshold = 0.1; ///< The lowest score that counts as seen.
    double interval = 0.2;  ///< Between two checks.
    LayerMask targets = LayerMask::All;
    LayerMask obstacles = LayerMask::All; ///< Terrain and thin walls are on layer 0.

    friend bool operator==(const Vision&, const Vision&) = default;
};

struct PatrolStop {
    Cell at{};
    double wait = 0;
    std::optional<double> facing{}; ///< Where the unit turns to before it waits.
    UnknownKeys unknown{};

    friend bool operator==(const PatrolStop&, const PatrolStop&) = default;
};

/// From the unit's own place through each stop, and home again.
struct Patrol {
    std::vector<PatrolStop> stops{};
    bool retraces = false;  ///< Whether it goes home through the stops in reverse.
    double speed = 2;       ///< Cells a second on plain ground.
    double turnSpeed = 180; ///< Degrees a second.
    std::string profile{};  ///< Empty for the default.

    friend bool operator==(const Patrol&, const Patrol&) = default;
};

/// What skills ask about a unit.
struct Vitals {
    double health = 100;
    double threat = 0;
    int priority = 0;
    bool invulnerable = false;

    [[nodiscard]] bool isAlive() const { return health > 0; }

    friend bool operator==(const Vitals&, const Vitals&) = default;
};

struct Unit {
    enum class Role : std::uint8_t { Npc, Player };

    Role role = Role::Npc;
    std::string team = "guards"; ///< A unit does not watch its own team.
    Vision vision{};
    Patrol patrol{};
    double height = usualEyeHeight; ///< Of the point that watchers look for.
    bool crouching = false;         ///< Halves its height, its eye height and its score.
    double invisibility = 0;        ///< From 0 to 1.
    int layer = 1;                  ///< From 0 to 31, as in `LayerMask`.
    Vitals vitals{};
    bool chases = true;    ///< Whether an NPC goes after a unit that it sees in play.
    bool explores = false; ///< Whether it scouts its team's fog in play, instead of patrolling.
    /// Empty for none. The members above already hold the type's values; see `guard_types.hpp`.
    std::string guardType{};
    std::set<std::string> ownValues{}; ///< The keys, such as "range", that do not follow its type.

    friend bool operator==(const Unit&, const Unit&) = default;
};

/// Values that many NPCs share, so that they are tuned once.
struct GuardType {
    std::string name{};
    Unit unit{}; ///< Its role, stops, way home and type mean nothing.
    UnknownKeys unknown{};

    friend bool operator==(const GuardType&, const GuardType&) = default;
};

/// What a prop or a closed door stops.
struct Solidity {
    bool blocksMovement = true; ///< In each cell whose centre is under half a cell from it.
    bool blocksSight = true;
    std::optional<double> height{}; ///< Above the ground at its position. Without one, no top.
    int layer = 0;                  ///< From 0 to 31, as in `LayerMask`.

    friend bool operator==(const Solidity&, const Solidity&) = default;
};

struct Prop {
    enum class Form : std::uint8_t { Circle, Box, Polygon };

    Form form = Form::Box;
    double radius = 0.5;          ///< Of a circle.
    double length = 1;            ///< Of a box, along its facing.
    double width = 1;             ///< Of a box.
    std::vector<Point> corners{}; ///< Of a polygon, from its position, at a facing of 0.
    Solidity solidity{};

    friend bool operator==(const Prop&, const Prop&) = default;
};

/// A thin leaf across its facing.
struct Door {
    double width = 1;
    bool open = false;
    Solidity solidity{};
    /// With one, in cells, units open it as they pass. Shut with neither this nor a key, it is a
    /// wall.
    std::optional<double> openCost{};
    std::string key{};       ///< If there is one, only those who hold it can open the door.
    bool shutsAgain = false; ///< Whether those who open it shut it behind them.

    [[nodiscard]] bool canBeOpened() const { return openCost || !key.empty(); }

    friend bool operator==(const Door&, const Door&) = default;
};

struct Light {
    double range = 6;
    double angle = 360;
    double brightness = 1; ///< At the lamp. It falls to 0 at the range.
    double height = 2;

    friend bool operator==(const Light&, const Light&) = default;
};

enum class Formation : std::uint8_t { Loose, Line, Column, Wedge, Box };

/// Agents that stand round it when play begins, and set out for its goal.
struct Spawn {
    int count = 50;
    Cell goal{}; ///< With the spawn point's own cell, they wait for orders.
    Formation formation = Formation::Loose;
    bool leaves = false; ///< Whether they leave the level at the goal.
    std::string team = "crowd";
    double speed = 4;      ///< Cells a second on plain ground.
    std::string profile{}; ///< Empty for the default.
    /// Each agent is named by a draw from it, and takes the profile of that name if there is one.
    std::string table{};

    friend bool operator==(const Spawn&, const Spawn&) = default;
};

/// The first agent that comes within a cell of it in play opens it.
struct Chest {
    std::string table{};
    int draws = 1;

    friend bool operator==(const Chest&, const Chest&) = default;
};

/// A round obstacle that goes straight to its goal and back in play. Agents steer round it; while
/// it waits at an end, paths go round it too.
struct Mover {
    Cell goal{};
    double radius = 1;
    double speed = 1.5; ///< Cells a second.
    double wait = 2;

    friend bool operator==(const Mover&, const Mover&) = default;
};

/// A part of one floor, such as a trigger or a restricted room, known by its object's name. It
/// blocks nothing. `areas.hpp` has the questions about it.
struct Area {
    std::vector<Point> corners{}; ///< From its position, at a facing of 0.
    bool isGoal = false;          ///< Whether a player who enters it has reached the goal.

    friend bool operator==(const Area&, const Area&) = default;
};

/// In play, each player who steps on it holds the key from then on.
struct DoorKey {
    std::string key{}; ///< As the doors that it opens name it.

    friend bool operator==(const DoorKey&, const DoorKey&) = default;
};

/// A game's own data about an object.
using CustomValue = std::variant<bool, double, std::string>;

struct LevelObject {
    ObjectId id{};
    std::string name{};
    Point at{};
    double facing = 0;
    std::variant<Unit, Prop, Door, Light, Spawn, Chest, Mover, Area, DoorKey> body{};
    std::map<std::string, CustomValue> properties{};
    UnknownKeys unknown{};

    /// Null if it is something else.
    template <class Body>
    [[nodiscard]] const Body* as() const {
        return std::get_if<Body>(&body);
    }

    friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

} // namespace waysmith
