#include "modes/volume/volume_worker.hpp"

#include <waysmith/tools/jobs/stopwatch.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {
VolumeState VolumeWorker::work(const Level& level, std::optional<Ends> onFoot, int sceneEdition,
                               FlightQuery query, const KeepGoing& keepGoing) {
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
    const FlightEnds usual =
        level.volume.start && level.volume.goal ? FlightEnds() : usualEnds(level, onFoot);
    query.start = level.volume.start.value_or(usual.start);
    query.goal = level.volume.goal.value_or(usual.goal);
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
    auto [model, triangles] = modelOfScene(level, *scene, extent, upAxisOf(state_.axes));
    auto bvh = MeshBvh::build(triangles);
    if (!bvh) return bvh.error();
    std::vector<MeshNode> nodes = bvh->nodes();
    state_.loaded = std::make_shared<const LoadedScene>(LoadedScene{
        *std::move(scene), extent, std::move(model), *std::move(bvh), std::move(nodes)});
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

FlightEnds VolumeWorker::usualEnds(const Level& level, std::optional<Ends> onFoot) {
    const int up = upAxisOf(state_.axes);
    if (onFoot && liesInScene(level)) {
        const auto over = [&](Cell cell) {
            return hoverOver(placeInScene(level, cell), state_.built->octree, up);
        };
        return {over(onFoot->start), over(onFoot->goal)};
    }
    if (!guess_ || guess_->first != state_.axes) {
        const VolumeScene& scene = state_.loaded->scene;
        const auto overFloors = scene.limits ? std::nullopt : endsOverFloors(scene, *fixed_, up);
        guess_.emplace(state_.axes, overFloors ? *overFloors : endsInCorners(scene, *fixed_, up));
    }
    return guess_->second;
}

} // namespace waysmith::editor
