#include "volume/raised_octree.hpp"

#include "volume/octree_data.hpp"

#include <waysmith/grid/tiles.hpp>

namespace waysmith {

std::optional<RaisedOctree> RaisedOctree::adopt(const Level& level, const Octree& baked) {
    RaisedOctree raised;
    raised.ceiling_ = ceilingOf(level);
    const auto air = raisedPart(level, raised.ceiling_, {});
    const auto frame = air ? OctreeFrame::fitting(*air, octreeSettingsOf(level)) : air.error();
    if (!frame || *frame != dataOf(baked).frame) return std::nullopt;
    raised.latest_ = baked;
    return raised;
}

void RaisedOctree::note(std::span<const MapChange> changes) {
    constexpr std::size_t mostMissed = 4096;
    for (const MapChange& change : changes) {
        if (change.part == MapChange::Part::Settings || missed_.size() == mostMissed) *this = {};
        if (latest_ && change.part != MapChange::Part::Links) missed_.push_back(change);
    }
}

Result<Octree> RaisedOctree::of(const Level& level) {
    const bool hasTops =
        level.grid.hasFloors() || std::ranges::any_of(level.terrains, [](const Terrain& own) {
            return own.height.has_value();
        });
    const auto mayMoveCeiling = [hasTops](const MapChange& change) {
        return change.part == MapChange::Part::Heights ||
               (hasTops && change.part == MapChange::Part::Cells);
    };
    if (!latest_ || std::ranges::any_of(missed_, mayMoveCeiling)) {
        if (const double ceiling = ceilingOf(level); std::exchange(ceiling_, ceiling) != ceiling)
            latest_.reset();
    }
    if (!latest_ || patch(level)) {
        latest_.reset();
        missed_.clear();
        const auto scene = raisedPart(level, ceiling_, level.grid.bounds());
        auto whole = scene ? octreeOf(level, *scene) : scene.error();
        if (!whole) return whole;
        latest_ = *std::move(whole);
    }
    return *latest_;
}

std::optional<Error> RaisedOctree::patch(const Level& level) {
    std::vector<CellRect> areas;
    for (const MapChange& change : std::exchange(missed_, {})) {
        areas.push_back(change.area);
        // An object with a top rises and falls with the ground at its middle.
        for (const LevelObject& object : change.part == MapChange::Part::Heights
                                             ? level.objects
                                             : std::span<const LevelObject>()) {
            if (change.area.contains(level.grid.cellAt(object.at)))
                areas.push_back(changeOf(object, level.grid).area);
        }
    }
    // The floors share one column of air.
    for (const CellRect area :
         level.grid.hasFloors() ? std::exchange(areas, {}) : std::vector<CellRect>()) {
        for (int floor = 0; floor < level.grid.floors.count; ++floor) {
            const CellRect own = level.grid.floorBounds(floor);
            if (area.overlaps(own))
                areas.push_back(area.clippedTo(own).shiftedBy({-own.left, -own.top}));
        }
    }
    const Grid grid = level.grid.oneFloor();
    // From a changed cell, past the bricks that it can block, to all else that can block those.
    const double reach = 2 * latest_->radius() + (2 << brickLevel) * latest_->voxelSize() + 2;
    const int margin = static_cast<int>(std::min<double>(reach / hexPitch + 1, maxGridSide));
    std::vector<CellRect> pieces = Tiling<chunkSide>(grid.bounds()).piecesOf(areas);
    if (pieces.empty()) return std::nullopt;
    VolumeScene scene;
    std::vector<Box3> changed;
    for (const CellRect piece : pieces) {
        const Point low = grid.centre({piece.left, piece.top});
        const Point high = grid.centre({piece.right - 1, piece.bottom - 1});
        changed.push_back({{low.x - 1.2, low.y - 1.2, latest_->bounds().low[2]},
                           {high.x + 1.2, high.y + 1.2, ceiling_}});
    }
    for (const CellRect piece : Tiling<chunkSide>(grid.bounds()).piecesOf(pieces, margin)) {
        const auto part = raisedPart(level, ceiling_, piece);
        if (!part) return part.error();
        scene.limits = part->limits;
        std::ranges::copy(part->solids, std::back_inserter(scene.solids));
        std::ranges::copy(part->triangles, std::back_inserter(scene.triangles));
    }
    std::ranges::copy(obstaclesOf(level), std::back_inserter(scene.solids));
    auto patched = patchedOctree(*latest_, scene, changed);
    if (!patched) return patched.error();
    latest_ = *std::move(patched);
    return std::nullopt;
}

} // namespace waysmith
