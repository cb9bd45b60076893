// The peer: a navigation mesh that Recast builds with its demo's settings, and Detour's paths on
// it.
#pragma once

#include <waysmith/tools/authoring/floor_plan.hpp>

#include <DetourNavMeshQuery.h>

#include <memory>

namespace waysmith::bench {

class DetourMesh {
public:
    /// y is up. It throws if Recast fails.
    DetourMesh(const VolumeScene& scene, const FloorSettings& agent);

    /// Evenly over its area, and the same series in every run.
    [[nodiscard]] Point3 randomPoint() const;
    /// The corners of the straightened path. There are none if it does not reach the goal.
    [[nodiscard]] std::vector<Point3> pathBetween(const Point3& from, const Point3& to) const;

private:
    std::unique_ptr<dtNavMesh> mesh_ = std::make_unique<dtNavMesh>();
    std::unique_ptr<dtNavMeshQuery> query_ = std::make_unique<dtNavMeshQuery>();
    dtQueryFilter filter_;
};

} // namespace waysmith::bench
