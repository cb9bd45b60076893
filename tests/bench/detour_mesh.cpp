#include "bench/detour_mesh.hpp"

#include "support/levels.hpp"

#include <waysmith/volume/points.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace waysmith::bench {
namespace {

constexpr float voxelHeight = 0.2F;

void require(bool hasWorked) {
    if (!hasWorked) throw std::runtime_error("Recast could not build the mesh");
}

void fillWithGround(rcCompactHeightfield& ground, rcContext& context, const VolumeScene& scene,
                    const FloorSettings& agent) {
    const auto cell = static_cast<float>(agent.cellSize);
    const int headroom = static_cast<int>(std::ceil(agent.headroom / voxelHeight - 1e-3));
    const int climb = static_cast<int>(agent.stepHeight / voxelHeight + 1e-3);
    const auto count = static_cast<int>(scene.triangles.size());
    const float* vertices = scene.triangles.front().front().data();
    std::vector<int> corners(3 * scene.triangles.size());
    std::iota(corners.begin(), corners.end(), 0);
    const auto low = narrowed(extentOf(scene).low);
    const auto high = narrowed(extentOf(scene).high);
    Cell size;
    rcCalcGridSize(low.data(), high.data(), cell, &size.x, &size.y);

    rcHeightfield solid;
    std::vector<unsigned char> areas(scene.triangles.size());
    require(rcCreateHeightfield(&context, solid, size.x, size.y, low.data(), high.data(), cell,
                                voxelHeight));
    rcMarkWalkableTriangles(&context, static_cast<float>(agent.maxSlope), vertices, 3 * count,
                            corners.data(), count, areas.data());
    require(rcRasterizeTriangles(&context, vertices, 3 * count, corners.data(), areas.data(), count,
                                 solid, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, headroom, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, solid);
    require(rcBuildCompactHeightfield(&context, headroom, climb, solid, ground));
    require(rcErodeWalkableArea(
        &context, static_cast<int>(std::ceil(agent.agentRadius / cell - 1e-3)), ground));
}

} // namespace

DetourMesh::DetourMesh(const VolumeScene& scene, const FloorSettings& agent) {
    const auto cell = static_cast<float>(agent.cellSize);
    rcContext context(false);
    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> ground(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours(rcAllocContourSet(),
                                                                              rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> polygons(rcAllocPolyMesh(),
                                                                          rcFreePolyMesh);
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(
        rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    fillWithGround(*ground, context, scene, agent);
    require(rcBuildDistanceField(&context, *ground) &&
            rcBuildRegions(&context, *ground, 0, 8 * 8, 20 * 20) &&
            rcBuildContours(&context, *ground, 1.3F, static_cast<int>(12 / cell), *contours) &&
            rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
            rcBuildPolyMeshDetail(&context, *polygons, *ground, 6 * cell, voxelHeight, *detail));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams parts{};
    parts.verts = polygons->verts;
    parts.vertCount = polygons->nverts;
    parts.polys = polygons->polys;
    parts.polyAreas = polygons->areas;
    parts.polyFlags = polygons->flags;
    parts.polyCount = polygons->npolys;
    parts.nvp = polygons->nvp;
    parts.detailMeshes = detail->meshes;
    parts.detailVerts = detail->verts;
    parts.detailVertsCount = detail->nverts;
    parts.detailTris = detail->tris;
    parts.detailTriCount = detail->ntris;
    parts.walkableHeight = static_cast<float>(agent.headroom);
    parts.walkableRadius = static_cast<float>(agent.agentRadius);
    parts.walkableClimb = static_cast<float>(agent.stepHeight);
    std::ranges::copy(polygons->bmin, std::begin(parts.bmin));
    std::ranges::copy(polygons->bmax, std::begin(parts.bmax));
    parts.cs = cell;
    parts.ch = voxelHeight;
    parts.buildBvTree = true;
    unsigned char* bytes = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&parts, &bytes, &size) &&
            dtStatusSucceed(mesh_->init(bytes, size, DT_TILE_FREE_DATA)) &&
            dtStatusSucceed(query_->init(mesh_.get(), 4096)));
}

Point3 DetourMesh::randomPoint() const {
    const auto share = [] {
        static test::Dice dice(1);
        return static_cast<float>(dice.between(0, 999'999)) / 1e6F;
    };
    dtPolyRef polygon = 0;
    std::array<float, 3> point{};
    query_->findRandomPoint(&filter_, share, &polygon, point.data());
    return widened(point);
}

std::vector<Point3> DetourMesh::pathBetween(const Point3& from, const Point3& to) const {
    constexpr int most = 512;
    constexpr std::array reach{0.3F, 1.0F, 0.3F};
    const std::array ends{narrowed(from), narrowed(to)};
    std::array<dtPolyRef, 2> endPolygons{};
    for (const int end : {0, 1})
        query_->findNearestPoly(ends[end].data(), reach.data(), &filter_, &endPolygons[end],
                                nullptr);
    std::array<dtPolyRef, most> corridor{};
    int count = 0;
    query_->findPath(endPolygons[0], endPolygons[1], ends[0].data(), ends[1].data(), &filter_,
                     corridor.data(), &count, most);
    if (count == 0 || corridor[count - 1] != endPolygons[1]) return {};
    std::array<std::array<float, 3>, most> corners{};
    query_->findStraightPath(ends[0].data(), ends[1].data(), corridor.data(), count,
                             corners[0].data(), nullptr, nullptr, &count, most);
    std::vector<Point3> path(count);
    std::ranges::transform(std::span(corners).first(count), path.begin(),
                           [](const auto& corner) { return widened(corner); });
    return path;
}

} // namespace waysmith::bench
