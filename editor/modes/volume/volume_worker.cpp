#include "modes/volume/volume_worker.hpp"

#include <waysmith/tools/jobs/stopwatch.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {
VolumeState VolumeWorker::work(const Level& level, int sceneEdition, FlightQuery query,
                               const KeepGoing& keepGoing) {
    progress = 0;
    const SceneAxes ofFile = level.volume.zIsUp ? SceneAxes::ZUp : SceneAxes::YUp;
    state_.axes = level.volume.scene.empty() ? SceneAxes::Painted : ofFile;
    if (std::exchange(sceneEdition_, sceneEdition) != sceneEdition) {
        state_ = {state_.axes};
        fixed_.reset();
        state_.error = load(level);
    }
    if (!state_.loaded) return state_;
    state_.error = build(level, keepGoing);
    if (state_.error) return {state_.axes, state_.loaded, {}, {}, state_.error};
    chooseEnds(level, query);
    query.minOpening = level.volume.minOpening;
    if (state_.record && state_.record->query == query) return state_;
    auto record = std::make_shared<const FlightRecord>(state_.built->octree, query, keepGoing);
    if (record->flight.outcome != Flight::Outcome::Searching) state_.record = std::move(record);
    return state_;
}

std::optional<Error> VolumeWorker::load(const Level& level) {
    auto scene = formats_.sceneOf(level);
    if (!scene) return scene.error();
    const Box3 extent = extentOf(*scene);
    std::vector<Triangle> triangles = surfaceOf(*scene);
    if (level.volume.scene.empty()) {
        if (level.grid.isHex()) triangles.resize(scene->parts.back().first);
        const double base = std::min(extent.low[2], 0.0);
        addSurface(solidOf(Box3{{0, 0, base - 0.25}, {extent.high[0], extent.high[1], base}}),
                   triangles);
    }
    auto bvh = MeshBvh::build(triangles);
    if (!bvh) return bvh.error();
    std::vector<Vertex> vertices;
    vertices.reserve(3 * triangles.size());
    for (const Triangle& triangle : triangles)
        vertices.insert(vertices.end(), triangle.begin(), triangle.end());
    std::vector<MeshNode> nodes = bvh->nodes();
    state_.loaded = std::make_shared<const LoadedScene>(LoadedScene{
        *std::move(scene), extent, std::make_shared<const std::vector<Vertex>>(std::move(vertices)),
        *std::move(bvh), std::move(nodes)});
    return std::nullopt;
}

std::optional<Error> VolumeWorker::build(const Level& level, const KeepGoing& keepGoing) {
    const VolumeScene& scene = state_.loaded->scene;
    const OctreeSettings settings = octreeSettingsOf(level);
    const auto frame = OctreeFrame::fitting(scene, settings);
    if (!frame) return frame.error();
    const bool isLocal = fixed_ && frameOf(*fixed_) == *frame;
    if (!isLocal) {
        ThreadExecutor threads;
        const Stopwatch watch;
        const auto octree = Octree::build(scene, settings, {&threads, [&](double share) {
                                                                progress = share;
                                                                return keepGoing();
                                                            }});
        if (!octree) return octree.error();
        buildMilliseconds_ = watch.milliseconds();
        fixed_ = *octree;
        updater_.emplace(*octree);
        guess_.reset();
    }
    const Stopwatch watch;
    const auto octree = updater_->update(obstaclesOf(level));
    if (!octree) return octree.error();
    if (state_.built && state_.built->octree == *octree) return std::nullopt;
    state_.built = std::make_shared<const BuiltOctree>(BuiltOctree{
        *octree, buildMilliseconds_, isLocal ? std::optional(watch.milliseconds()) : std::nullopt,
        countsOf(*octree)});
    state_.record.reset();
    return std::nullopt;
}

void VolumeWorker::chooseEnds(const Level& level, FlightQuery& query) {
    const bool isWanted = !level.volume.start || !level.volume.goal;
    if (isWanted && (!guess_ || guess_->first != state_.axes)) {
        const VolumeScene& scene = state_.loaded->scene;
        const int up = upAxisOf(state_.axes);
        const auto overFloors = scene.limits ? std::nullopt : endsOverFloors(scene, *fixed_, up);
        guess_.emplace(state_.axes, overFloors ? *overFloors : endsInCorners(scene, *fixed_, up));
    }
    query.start = level.volume.start ? *level.volume.start : guess_->second.start;
    query.goal = level.volume.goal ? *level.volume.goal : guess_->second.goal;
}

} // namespace waysmith::editor
