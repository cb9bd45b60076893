// What a level says about being shipped: its bake, its place in the game's world, and its checks.
#pragma once

#include <waysmith/base/point3.hpp>
#include <waysmith/grid/grid.hpp>
#include <waysmith/level/unknown_keys.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace waysmith {

struct BakeSettings {
    bool speedsUp = true;
    bool exportsOnSave = false;
    std::string file{}; ///< From the level's folder. Empty for the level's own name.
    UnknownKeys unknown{};
    int megabytes = 800; ///< The most that the speed-ups take, shared evenly among the profiles.

    friend bool operator==(const BakeSettings&, const BakeSettings&) = default;
};

/// WGS84, in degrees.
struct GeoPoint {
    double latitude = 0;
    double longitude = 0;

    friend bool operator==(GeoPoint, GeoPoint) = default;
};

/// Positions and heights on the map are in cells; the grid's cell size scales them.
struct Placement {
    /// Where the map's right, down and up point.
    enum class Axes : std::uint8_t {
        Plain,   ///< +x, +y, +z, as 2D engines have it.
        Unity,   ///< +x, −z, +y.
        Godot,   ///< +x, +z, +y.
        Unreal,  ///< +x, +y, +z, in centimetres.
        Blender, ///< +x, −y, +z.
    };

    Point3 origin{}; ///< Of the map's top left corner, in the world.
    Axes axes = Axes::Plain;
    bool isAnchored = false;
    GeoPoint anchor{};  ///< Of that corner, on the Earth.
    double bearing = 0; ///< Of the map's top, clockwise from north.
    UnknownKeys unknown{};

    /// These two are for `cellAtWorld`, in world units. With no step, it is one of the level's.
    double step = 0; ///< How far above a place its surface may be.
    double snap = 0; ///< How far it looks round a blocked cell for an open one.

    /// `height` is above elevation 0, whatever the position's floor.
    [[nodiscard]] Point3 toWorld(const Grid& grid, Point position, double height = 0) const;
    /// On floor 0.
    [[nodiscard]] Point fromWorld(const Grid& grid, const Point3& place) const;
    [[nodiscard]] double heightOf(const Grid& grid, const Point3& place) const;
    /// The map is a plane that touches the Earth at the anchor. Nothing without an anchor.
    [[nodiscard]] std::optional<GeoPoint> toEarth(const Grid& grid, Point position) const;

    friend bool operator==(const Placement&, const Placement&) = default;
};

/// A marker, an area or a profile that the level does not have makes it fail.
struct Check {
    enum class Kind : std::uint8_t {
        Reach,   ///< There is a path between the markers `from` and `to`.
        Apart,   ///< There is none.
        Unseen,  ///< No guard ever sees the marker `from`.
        Enters,  ///< There is a path from the marker `from` into the area.
        KeptOut, ///< There is none.
        Avoids,  ///< Some path between the two markers keeps out of the area.
        Passes,  ///< There is a path between the two markers, and each such path enters the area.
        Hidden,  ///< No guard ever sees a cell of the area.
    };

    Kind kind = Kind::Reach;
    std::string from{};
    std::string to{};
    std::string profile{}; ///< Empty for the default.
    std::optional<double> maxCost{};
    bool opensDoors = false; ///< Otherwise they are as the level has them.
    UnknownKeys unknown{};
    std::string area{};

    [[nodiscard]] bool isOfArea() const { return kind >= Kind::Enters; }
    /// Whether it has a marker `to`.
    [[nodiscard]] bool hasGoal() const {
        return kind <= Kind::Apart || kind == Kind::Avoids || kind == Kind::Passes;
    }

    friend bool operator==(const Check&, const Check&) = default;
};

/// Which of the checks that need no setting up are made.
struct BuiltInChecks {
    bool sealedFloor = true;
    bool objectsInWalls = true;
    bool brokenPatrols = true;
    bool narrowGaps = true;
    bool unknownKeys = true; ///< It also governs the warnings when the level is opened.
    UnknownKeys unknown{};

    friend bool operator==(const BuiltInChecks&, const BuiltInChecks&) = default;
};

} // namespace waysmith
