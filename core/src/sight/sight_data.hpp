// What lies behind a SightMap, kept in step with a level as it is edited.
#pragma once

#include "level/map_change.hpp"
#include "sight/extent_index.hpp"
#include "sight/lattice.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/grid/compass.hpp>
#include <waysmith/level/joins.hpp>
#include <waysmith/sight/sight_map.hpp>

namespace waysmith {

inline constexpr double noTop = HUGE_VAL;
/// Higher than all that has a top.
inline constexpr double skyLevel = 1e9;

/// A cell as the shadow caster sees it. Walls with a top are left to lines of sight.
enum class Opacity : std::uint8_t { Clear, Wall, Outside };

/// What a terrain does to sight.
struct Matter {
    bool isOpaque = false;
    double cover = 0;
    double height = noTop;

    [[nodiscard]] bool isRelief() const { return isOpaque ? height != noTop : cover > 0; }
    friend bool operator==(const Matter&, const Matter&) = default;
};

/// The heights above the ground that some lines of sight pass over, and others do not.
struct HeightBand {
    double lowest = -skyLevel;
    double highest = skyLevel;

    [[nodiscard]] bool holds(double height) const { return height > lowest && height <= highest; }
};

/// A prop, a door or a thin wall.
struct SightObstacle {
    Figure figure{};
    Blocker blocker{}; ///< All but where a line meets it.
    int layer = 0;
    bool isOpen = false;
    int floor = 0;
    double ground = 0; ///< That it stands on, above its floor.
    int rampsTo = -1;  ///< Of the wall under a join: the floor above it.
};

struct Lamp {
    Spot spot{};
    Cone cone{};
    double brightness = 0;
};

class SightData {
public:
    /// The level must have no fault.
    explicit SightData(const Level& level);
    /// Costs the cells that are named. An object or a thin wall that comes or goes has all of those
    /// indexed again. The level has the same size and layout as before.
    void repair(const Level& level, std::span<const MapChange> changes);
    void setDoor(ObjectId door, bool open);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Compass& compass() const { return compass_; }
    /// From a cell's centre to the next, across each edge.
    [[nodiscard]] std::span<const Point> edgeNormals() const { return edgeNormals_; }

    [[nodiscard]] const Matter& matterAt(Cell cell) const {
        return matter_[static_cast<std::size_t>(grid_.contains(cell) ? cells_.at(cell)
                                                                     : TerrainId::Outside)];
    }
    [[nodiscard]] double groundAt(Cell cell) const {
        return grid_.contains(cell) ? heights_.at(cell) * heightStep_ : 0;
    }
    [[nodiscard]] double topOf(Cell cell) const {
        const Matter& matter = matterAt(cell);
        return groundAt(cell) + (matter.isOpaque ? matter.height : 0);
    }
    /// Above height 0.
    [[nodiscard]] double levelOf(Spot spot) const {
        return groundAt(grid_.cellAt(spot.at)) + spot.height;
    }
    /// Heights here are above a cell's own floor. Only a line of sight adds the elevations.
    [[nodiscard]] std::span<const Floor> floors() const { return floors_; }
    [[nodiscard]] const JoinTable& joins() const { return joins_; }
    /// Keeps an eye that is on an edge clear of the cell beyond.
    [[nodiscard]] Point insideItsCell(Point eye) const {
        return eye + (grid_.centre(grid_.cellAt(eye)) - eye) * 1e-6;
    }

    /// It reaches a few `Outside` cells past each edge of the map.
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const Opacity* opacityAt(Cell cell) const {
        WAYSMITH_ASSERT(lattice_.indexOf(cell) < std::ssize(opacity_));
        return &opacity_[lattice_.indexOf(cell)];
    }
    /// Whether walls with no top are all that there is, anywhere.
    [[nodiscard]] bool isPlain() const { return reliefChunks_ == 0 && obstacles_.empty(); }
    /// False proves that there are no heights, cover or walls with a top in the area.
    [[nodiscard]] bool mayHaveRelief(CellRect area) const;

    /// Whether it has cover, ground of two heights, or a wall whose height is in the band. It looks
    /// at each cell.
    [[nodiscard]] bool hasRelief(CellRect area, HeightBand band) const;

    /// Those on the layers that touch the extent, leaving out open doors.
    template <class Visit>
    void forEachObstacle(const Extent& extent, LayerMask layers, const Visit& visit) const {
        obstacleIndex_.forEachOverlapping(extent, [&](std::size_t index) {
            const SightObstacle& obstacle = obstacles_[index];
            if (!obstacle.isOpen && holdsLayer(layers, obstacle.layer)) visit(obstacle);
        });
    }
    /// Those whose light may reach the extent, which is given on floor 0, from any floor.
    template <class Visit>
    void forEachLamp(const Extent& extent, const Visit& visit) const {
        lampIndex_.forEachOverlapping(extent, [&](std::size_t index) { visit(lamps_[index]); });
    }

    Conditions conditions;

private:
    using MatterTable = std::array<Matter, maxTerrains + 1>;

    void resize(const Grid& grid);
    /// Returns whether any differs.
    bool adoptTerrains(const Level& level);
    /// The area lies in one chunk.
    void adoptCells(const Level& level, CellRect area);
    [[nodiscard]] bool hasReliefIn(CellRect area) const;

    void adoptObjects(const Level& level);

    Grid grid_;
    Compass compass_{Layout::Square};
    std::vector<Point> edgeNormals_;
    std::vector<Floor> floors_;
    JoinTable joins_;
    Layer<TerrainId> cells_;
    Layer<HeightSteps> heights_;
    double heightStep_ = 1;
    MatterTable matter_{};
    std::array<Opacity, maxTerrains + 1> opacityOf_{};
    std::vector<TerrainId> reliefs_; ///< The terrains that give cover or have a top.
    Lattice lattice_;
    std::vector<Opacity> opacity_;
    std::vector<bool> chunkHasRelief_;
    int reliefChunks_ = 0;

    std::vector<SightObstacle> obstacles_;
    bool hasTops_ = false; ///< Whether any of them ends at a height.
    std::map<ObjectId, std::size_t> doors_;
    ExtentIndex obstacleIndex_;
    std::vector<Lamp> lamps_;
    ExtentIndex lampIndex_;
};

template <>
struct detail::Inside<SightMap> {
    static SightMap make(const Level& level) {
        return SightMap(std::make_unique<SightData>(level));
    }
    static SightData& data(const SightMap& map) { return *map.sight_; }
};

/// `SightMap::build` for a level that is known to have no fault.
inline SightMap sightMapOf(const Level& level) {
    return detail::Inside<SightMap>::make(level);
}
inline const SightData& dataOf(const SightMap& map) {
    return detail::Inside<SightMap>::data(map);
}
inline SightData& dataOf(SightMap& map) {
    return detail::Inside<SightMap>::data(map);
}

} // namespace waysmith
