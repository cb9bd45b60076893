// The octree of a painted level, kept in step with it as it is edited.
#pragma once

#include "level/map_change.hpp"

#include <waysmith/volume/level_scene.hpp>

namespace waysmith {

/// How high the level's air goes.
double ceilingOf(const Level& level);
/// As `raisedScene`, but with only what stands on the area.
Result<VolumeScene> raisedPart(const Level& level, double ceiling, CellRect area);

/// Builds anew the bricks that the boxes, grown by the radius, touch. The scene must hold all that
/// comes within the radius of those bricks.
Result<Octree> patchedOctree(const Octree& earlier, const VolumeScene& scene,
                             std::span<const Box3> changed);

class RaisedOctree {
public:
    RaisedOctree() = default;
    /// Takes over one that was baked with the level, unless it is of some other scene.
    static std::optional<RaisedOctree> adopt(const Level& level, const Octree& baked);

    void note(std::span<const MapChange> changes);
    /// Builds the places that have changed, and copies the rest. It equals one built from nothing.
    Result<Octree> of(const Level& level);

private:
    std::optional<Error> patch(const Level& level);

    std::optional<Octree> latest_;
    double ceiling_ = 0;
    std::vector<MapChange> missed_;
};

} // namespace waysmith
