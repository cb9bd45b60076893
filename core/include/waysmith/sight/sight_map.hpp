// A level as eyes meet it: lines of sight, the outlines of cones, and light.
#pragma once

#include <waysmith/base/detail.hpp>
#include <waysmith/level/level.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace waysmith {

class SightData;

/// A position, and a height above the ground there. Both are in cells.
struct Spot {
    Point at{};
    double height = usualEyeHeight;
};

/// Its limits are inclusive. On hexes the range is in steps, so a whole cone is a hexagon.
struct Cone {
    double range = 0;
    double facing = 0;
    double angle = 360; ///< The whole width, in degrees.
};

struct Blocker {
    enum class Kind : std::uint8_t { Terrain, Ground, ThinWall, Object, Floor };

    Kind kind = Kind::Terrain;
    Point at{};            ///< Where the line meets it.
    double top = 0;        ///< Above height 0; infinite if it has none.
    double lineHeight = 0; ///< The lowest that the line is there.
    Cell cell{};           ///< For terrain, ground and a floor, and one side of a thin wall.
    Cell beyond{};         ///< The other side of a thin wall.
    ObjectId object{};
};

struct Sightline {
    std::optional<Blocker> blocker{};
    double clarity = 1; ///< 1, less each terrain's cover times the distance crossed in it.

    [[nodiscard]] bool isClear() const { return !blocker && clarity > 0; }
};

/// Takes a byte a cell. Threads may share one that nobody is changing.
class SightMap {
public:
    /// Refuses a level with a fault. Takes time in line with its cells; the map may outlive it.
    static Result<SightMap> build(const Level& level);
    SightMap(SightMap&& other) noexcept;
    SightMap& operator=(SightMap&& other) noexcept;
    ~SightMap();

    [[nodiscard]] const Grid& grid() const;
    /// Whether its terrain blocks sight, or it is off the map.
    [[nodiscard]] bool isOpaque(Cell cell) const;

    /// A line is clear if it misses everything when it is moved a hair to one side. The cell and
    /// any prop that the eye is in never block it.
    [[nodiscard]] Sightline look(Spot eye, Spot target, LayerMask obstacles = LayerMask::All) const;
    /// On the eye's own floor: the polygon that a level gaze covers, clipped by all that is higher
    /// than the eye. Shadows are exact, and arcs are within 0.005 of a cell.
    [[nodiscard]] std::vector<Point> outline(Spot eye, Cone cone,
                                             LayerMask obstacles = LayerMask::All) const;
    /// Daylight and the lamps that reach the spot, from 0 to 1.
    [[nodiscard]] double lightAt(Spot spot) const;

    [[nodiscard]] Conditions conditions() const;
    void setConditions(Conditions conditions);
    /// Does nothing for an id that is not a door's.
    void setDoor(ObjectId door, bool open);

private:
    friend detail::Inside<SightMap>;
    explicit SightMap(std::unique_ptr<SightData> sight);

    std::unique_ptr<SightData> sight_;
};

} // namespace waysmith
