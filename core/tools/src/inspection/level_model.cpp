#include "volume/level_heights.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/level/floors.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/inspection/level_model.hpp>
#include <waysmith/volume/points.hpp>

namespace waysmith {
namespace {

class ModelMaker {
public:
    ModelMaker(const Level& level, double ceiling, double wallHeight)
        : level_(level),
          grid_(level.grid.oneFloor()),
          heights_(level, ceiling),
          ceiling_(ceiling),
          wallHeight_(wallHeight) {}

    std::optional<LevelModel> make(std::size_t mostTriangles) && {
        for (floor_ = 0; floor_ < level_.grid.floors.count; ++floor_) {
            isDone_.assign(grid_.cellCount(), false);
            for (int y = 0; y < grid_.height; ++y) {
                for (int x = 0; x < grid_.width; ++x)
                    addCell({x, y});
                if (model_.triangles.size() > mostTriangles) return std::nullopt;
            }
        }
        for (const Barrier& barrier : level_.barriers) {
            if (barrier.kind != Barrier::Kind::Wall) continue;
            const auto [one, other] = edgeBetween(grid_, level_.grid.onFloor(barrier.from, 0),
                                                  level_.grid.onFloor(barrier.to, 0));
            addThing({one, other}, heights_.reaching(barrier.from, HUGE_VAL), barrier.from,
                     Kind::ThinWall);
        }
        for (const LevelObject& object : level_.objects)
            addObject(object);
        return std::move(model_);
    }

private:
    using Kind = ModelFace::Kind;

    struct Pillar {
        HeightRange heights{};
        TerrainId terrain = TerrainId::Outside;
        HeightSteps steps = 0;
        bool stands = false;
        bool isCut = false;

        friend bool operator==(const Pillar&, const Pillar&) = default;
    };

    [[nodiscard]] Pillar pillarAt(Cell place) const {
        if (!grid_.contains(place)) return {};
        const Cell cell =
            level_.grid.hasFloors() ? level_.grid.cellOn(place, floor_).value_or(place) : place;
        if (level_.terrainAt(cell) == nullptr) return {};
        const double ground = surfaceOf(level_, cell);
        HeightRange heights = heights_.reaching(cell, heights_.unboundedTop(cell));
        if (heights.bottom == heights_.base()) heights.bottom -= 2 * floorSlab;
        // It ends under the floor that lies on it, as faces in one plane would flicker.
        for (int floor = 0; floor < level_.grid.floors.count && heights.top > ground; ++floor) {
            const Cell other = level_.grid.onFloor(cell, floor);
            if (level_.terrainAt(other) != nullptr && surfaceOf(level_, other) > ground)
                heights.top =
                    std::max(ground, std::min(heights.top, surfaceOf(level_, other) - floorSlab));
        }
        const bool isCut = cutOff(heights, ground);
        return {heights, level_.cells.at(cell), level_.heights.at(cell), heights.top > ground,
                isCut};
    }

    bool cutOff(HeightRange& heights, double ground) const {
        if (heights.top < ceiling_ || heights.top <= ground + wallHeight_) return false;
        heights.top = ground + wallHeight_;
        return true;
    }

    /// How much of a pillar's side its neighbour leaves bare.
    [[nodiscard]] HeightRange bareSide(const Pillar& pillar, Cell neighbour) const {
        const Pillar other = pillarAt(neighbour);
        const bool covers =
            other.terrain != TerrainId::Outside && other.heights.bottom <= pillar.heights.bottom;
        return {covers ? std::max(other.heights.top, pillar.heights.bottom) : pillar.heights.bottom,
                pillar.heights.top};
    }

    [[nodiscard]] std::size_t numberOf(Cell place) const {
        return static_cast<std::size_t>(place.y) * static_cast<std::size_t>(grid_.width) +
               static_cast<std::size_t>(place.x);
    }

    void addCell(Cell place) {
        if (isDone_[numberOf(place)]) return;
        const Pillar pillar = pillarAt(place);
        if (pillar.terrain == TerrainId::Outside) return;
        if (!grid_.isHex()) {
            addBlock(blockFrom(place, pillar), pillar);
            return;
        }
        addTop(grid_.corners(place), pillar);
        for (const Cell neighbour : grid_.ring(place, 1)) {
            const HeightRange bare = bareSide(pillar, neighbour);
            if (bare.top > bare.bottom) addSide(edgeBetween(grid_, place, neighbour), bare, pillar);
        }
    }

    /// As wide as it can be, and then as long.
    CellRect blockFrom(Cell corner, const Pillar& pillar) {
        const auto joins = [&](Cell place) {
            return pillarAt(place) == pillar && !isDone_[numberOf(place)];
        };
        CellRect block{corner.x, corner.y, corner.x + 1, corner.y + 1};
        while (joins({block.right, block.top}))
            ++block.right;
        for (int x = block.left; joins({x, block.bottom});) {
            if (++x < block.right) continue;
            x = block.left;
            ++block.bottom;
        }
        forEachCell(block, [this](Cell place) { isDone_[numberOf(place)] = true; });
        return block;
    }

    void addBlock(CellRect block, const Pillar& pillar) {
        const auto [left, top, right, bottom] = block;
        addTop(std::array{pointAt({left, top}), pointAt({right, top}), pointAt({right, bottom}),
                          pointAt({left, bottom})},
               pillar);
        addBlockSide({left, top}, {1, 0}, right - left, {0, -1}, pillar);
        addBlockSide({left, bottom}, {1, 0}, right - left, {}, pillar);
        addBlockSide({left, top}, {0, 1}, bottom - top, {-1, 0}, pillar);
        addBlockSide({right, top}, {0, 1}, bottom - top, {}, pillar);
    }

    static Point pointAt(Cell corner) { return {1.0 * corner.x, 1.0 * corner.y}; }

    void addBlockSide(Cell from, Cell way, int length, Cell toNeighbour, const Pillar& pillar) {
        const auto cornerAt = [&](int along) { return from + Cell{way.x * along, way.y * along}; };
        for (int along = 0; along < length;) {
            const int first = along++;
            const HeightRange bare = bareSide(pillar, cornerAt(first) + toNeighbour);
            while (along < length && bareSide(pillar, cornerAt(along) + toNeighbour) == bare)
                ++along;
            if (bare.top > bare.bottom)
                addSide({pointAt(cornerAt(first)), pointAt(cornerAt(along))}, bare, pillar);
        }
    }

    void addTop(std::span<const Point> corners, const Pillar& pillar) {
        addLid(corners, pillar.heights.top);
        mark({pillar.stands ? Kind::Roof : Kind::Ground, pillar.terrain, pillar.steps});
        if (pillar.heights.bottom <= heights_.base()) return;
        addLid(corners, pillar.heights.bottom);
        mark({Kind::Bank, pillar.terrain, pillar.steps});
    }

    void addLid(std::span<const Point> corners, double height) {
        const auto at = [&](std::size_t index) {
            return narrowed({corners[index].x, corners[index].y, height});
        };
        for (std::size_t index = 2; index < corners.size(); ++index)
            model_.triangles.push_back({at(0), at(index - 1), at(index)});
    }

    void addSide(const std::array<Point, 2>& ends, HeightRange heights, const Pillar& pillar) {
        addSides(ends, heights, model_.triangles);
        mark({pillar.stands ? Kind::Wall : Kind::Bank, pillar.terrain, pillar.steps});
        addRim(ends[0], ends[1], heights.top);
        if (pillar.isCut) addSides(ends, {heights.top, ceiling_}, model_.overhead);
    }

    void addRim(Point from, Point to, double height) {
        model_.rims.insert(model_.rims.end(),
                           {narrowed({from.x, from.y, height}), narrowed({to.x, to.y, height})});
    }

    void addObject(const LevelObject& object) {
        if (solidityOf(object) == nullptr) return;
        constexpr double mat = 0.1;
        HeightRange heights = heights_.ofObject(object);
        if (!isInTheWay(object))
            heights.top = surfaceOf(level_, level_.grid.cellAt(object.at)) + mat;
        addThing(prismOutlineOf(seenFromAbove(object, level_.grid)), heights,
                 level_.grid.cellAt(object.at),
                 object.as<Door>() != nullptr ? Kind::Door : Kind::Prop);
    }

    /// A mere line gets some thickness, so that it shows from above.
    void addThing(std::vector<Point> outline, HeightRange heights, Cell cell, Kind kind) {
        if (cutOff(heights, surfaceOf(level_, cell)))
            addSides(outline, {heights.top, ceiling_}, model_.overhead);
        if (outline.size() == 2) {
            const Point along = outline[1] - outline[0];
            const double half = kind == Kind::Door ? 0.15 : 0.06;
            const Point aside = Point{-along.y, along.x} * (half / std::max(lengthOf(along), 1e-9));
            outline = {outline[0] + aside, outline[1] + aside, outline[1] - aside,
                       outline[0] - aside};
        }
        heights.top -= 0.02; // Clear of the roofs and floors at that height.
        for (std::size_t index = 0; index < outline.size(); ++index)
            addRim(outline[index], outline[(index + 1) % outline.size()], heights.top);
        addPrism(std::move(outline), heights, heights_.base(), model_.triangles);
        mark({kind});
    }

    /// The triangles that have no face yet.
    void mark(ModelFace face) { model_.faces.resize(model_.triangles.size(), face); }

    const Level& level_;
    Grid grid_; ///< Of one floor.
    LevelHeights heights_;
    double ceiling_;
    double wallHeight_;
    int floor_ = 0;
    std::vector<bool> isDone_;
    LevelModel model_;
};

} // namespace

std::optional<LevelModel> modelOf(const Level& level, double ceiling, double wallHeight,
                                  std::size_t mostTriangles) {
    return ModelMaker(level, ceiling, wallHeight).make(mostTriangles);
}

} // namespace waysmith
