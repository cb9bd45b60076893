// A level as a plain value: the grid, its terrains, who moves over them, and what is placed on it.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/grid/grid.hpp>
#include <waysmith/level/import_link.hpp>
#include <waysmith/level/layer.hpp>
#include <waysmith/level/play_settings.hpp>
#include <waysmith/level/query.hpp>
#include <waysmith/level/ship_settings.hpp>
#include <waysmith/level/sight_settings.hpp>
#include <waysmith/level/volume_settings.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

/// A step costs `length × (10 + penalty of the cell entered) / 10`.
inline constexpr int minPenalty = -9;
inline constexpr int maxPenalty = 10'000;
inline constexpr std::size_t maxTerrains = 255;
/// Of a profile, in cells.
inline constexpr double maxRadius = 16;
inline constexpr int maxUnitSize = 8;

/// Every level has this profile. Unless the level lists it, it uses the terrains as they are.
inline constexpr std::string_view defaultProfile = "default";

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend bool operator==(Colour, Colour) = default;
};

/// The height of the ground, in steps of `SightSettings::heightStep`.
using HeightSteps = std::uint8_t;

/// Added to the penalty of a cell's terrain, for every profile. The sum stops at `maxPenalty`.
using ExtraPenalty = std::uint8_t;

/// Makes paths keep off all that a profile cannot cross: blocked cells, thin walls, the map's edge.
struct WallCost {
    int penalty = 0;  ///< Added in a cell beside a wall.
    double reach = 2; ///< How many cells further out it has faded to nothing.
    UnknownKeys unknown{};

    friend bool operator==(const WallCost&, const WallCost&) = default;
};

struct Terrain {
    char32_t glyph = U'.'; ///< Stands for the terrain in the level file's rows.
    std::string name{};
    int penalty = 0;
    bool blocksMovement = false;
    bool blocksSight = false;
    std::optional<Colour> colour{}; ///< When absent, the editor picks one that suits the terrain.
    double cover = 0; ///< From 0 to 1: how much each cell of it that is crossed dims a view.
    /// In cells above the ground, if it blocks sight or gives cover. Without one it has no top.
    std::optional<double> height{};
    UnknownKeys unknown{};

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// What a terrain means to one kind of unit.
struct Passage {
    int penalty = 0;
    bool blocked = false;

    friend bool operator==(Passage, Passage) = default;
};

/// A kind of unit. An override replaces the terrain's own penalty and its `blocksMovement`.
struct Profile {
    std::string name{};
    std::map<TerrainId, Passage> overrides{};
    /// In cells. It enters only cells whose centres are this far from blocked cells and thin walls.
    double radius = 0;
    UnknownKeys unknown{};
    /// On squares, it covers this many cells each way, and its cell is their top left.
    int size = 1;
    /// The most height steps that one step may rise, and fall. Links are exempt.
    std::optional<double> maxClimb{};
    std::optional<double> maxDrop{};
    double climbCost = 0;            ///< In cells, for each height step that it rises.
    std::vector<std::string> keys{}; ///< For locked doors.

    [[nodiscard]] bool mindsHeights() const { return maxClimb || maxDrop || climbCost > 0; }

    friend bool operator==(const Profile&, const Profile&) = default;
};

struct Marker {
    std::string name{};
    Cell at{};
    UnknownKeys unknown{};

    friend bool operator==(const Marker&, const Marker&) = default;
};

/// One step between any two passable cells, at its own cost in cells.
struct Link {
    Cell from{};
    Cell to{};
    double cost = 1;
    bool oneWay = false;
    std::vector<std::string> profiles{}; ///< The names of those that may use it; empty for all.
    UnknownKeys unknown{};

    [[nodiscard]] bool serves(std::string_view profile) const {
        return profiles.empty() ||
               std::find(profiles.begin(), profiles.end(), profile) != profiles.end();
    }
    [[nodiscard]] bool leads(Cell start, Cell end) const {
        return (from == start && to == end) || (!oneWay && from == end && to == start);
    }
    friend bool operator==(const Link&, const Link&) = default;
};

/// Something on the edge that two cells share.
struct Barrier {
    /// Nothing crosses a wall. A ledge is crossed only from `from` to `to`.
    enum class Kind : std::uint8_t { Wall, Ledge };

    Cell from{};
    Cell to{};
    Kind kind = Kind::Wall;
    UnknownKeys unknown{};

    friend bool operator==(const Barrier&, const Barrier&) = default;
};

/// From one floor to the next unless a level says otherwise, in cells.
inline constexpr double usualStorey = 3;

struct Floor {
    std::string name{};
    double elevation = 0; ///< In cells. The heights of its cells are above that.
    UnknownKeys unknown{};

    friend bool operator==(const Floor&, const Floor&) = default;
};

/// A ramp or the end of a bridge. Its cells are on different floors, share an edge as seen from
/// above, and are one ordinary step apart. On each of the two floors, that edge is a thin wall.
struct Join {
    Cell from{};
    Cell to{};
    UnknownKeys unknown{};

    [[nodiscard]] bool isBetween(Cell a, Cell b) const {
        return (from == a && to == b) || (from == b && to == a);
    }
    friend bool operator==(const Join&, const Join&) = default;
};

struct SavedSearch {
    std::string name{};
    std::string profile{defaultProfile};
    Query query{};
    std::string pluginAlgorithm{}; ///< When it is set, it stands in for the query's.
    UnknownKeys unknown{};

    friend bool operator==(const SavedSearch&, const SavedSearch&) = default;
};

/// Copies share their cells until one is edited, so a snapshot for another thread is cheap.
struct Level {
    Grid grid{};
    std::vector<Terrain> terrains{};
    std::vector<Profile> profiles{};
    std::vector<Marker> markers{};
    std::vector<Link> links{};
    std::vector<Barrier> barriers{};
    std::vector<SavedSearch> searches{};
    std::vector<LevelObject> objects{};
    std::vector<SightEvent> events{};
    SightSettings sight{};
    VolumeSettings volume{};
    std::vector<Obstacle> obstacles{};
    std::vector<Skill> skills{};
    std::vector<LootTable> tables{};
    PlaySettings play{};
    BakeSettings bake{};
    Placement world{};
    std::vector<Check> checks{};
    BuiltInChecks builtInChecks{};
    Layer<TerrainId> cells{};        ///< The same size as the grid.
    Layer<HeightSteps> heights{};    ///< Likewise.
    Layer<ExtraPenalty> penalties{}; ///< Likewise.
    WallCost wallCost{};
    ImportLink import{};
    Art art{};
    UnknownKeys unknown{};
    UnknownKeys unknownInGrid{};
    std::vector<Floor> floors{}; ///< One for each of the grid's. A flat level may have none.
    std::vector<Join> joins{};
    std::vector<GuardType> guardTypes{};

    /// A level of plain ground, with plain, wall, road, grass, forest, swamp and water to paint.
    static Result<Level> create(const Grid& grid);

    /// Null for a cell outside the map.
    [[nodiscard]] const Terrain* terrainAt(Cell cell) const;
    /// An exact match if there is one, or else one in another letter case.
    [[nodiscard]] std::optional<TerrainId> findTerrain(std::string_view name) const;
    /// Null if there is none. It goes through the whole list.
    [[nodiscard]] const LevelObject* findObject(ObjectId id) const;
    /// `defaultProfile`, then the level's own.
    [[nodiscard]] std::vector<std::string> profileNames() const;
    /// Matches as `findTerrain` does. The error lists the profiles that there are.
    [[nodiscard]] Result<Profile> findProfile(std::string_view name) const;
    /// `TerrainId::Outside` is blocked.
    [[nodiscard]] Passage passage(TerrainId terrain, const Profile& profile) const;

    /// The first broken rule, if any: a limit passed, a name used twice, a marker off the map.
    /// Loaded levels have none; saving, baking and searching refuse a level that has one.
    [[nodiscard]] std::optional<Error> fault() const;

    friend bool operator==(const Level&, const Level&) = default;
};

/// An empty name stands for the default, as in patrols, spawn points and checks.
Result<Profile> profileOrDefault(const Level& level, std::string_view name);

/// The error lists the names that there are.
Result<std::size_t> findProfileName(std::span<const std::string> names, std::string_view name);

/// An exact match if there is one, or else one in another letter case.
std::optional<Cell> markerNamed(std::span<const Marker> markers, std::string_view name);

} // namespace waysmith
