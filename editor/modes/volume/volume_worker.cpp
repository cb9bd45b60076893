#include "modes/volume/volume_worker.hpp"

#include "volume/level_scene.hpp"
#include "volume/octree_data.hpp"
#include "volume/volume_regions.hpp"

#include <QElapsedTimer>

namespace waysmith::editor {
namespace {

class Stopwatch {
public:
    Stopwatch() { timer_.start(); }
    [[nodiscard]] double milliseconds() const {
        return static_cast<double>(timer_.nsecsElapsed()) / 1e6;
    }

private:
    QElapsedTimer timer_;
};

} // namespace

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
    if (!state_.record || state_.record->query != query) search(query, keepGoing);
    return state_;
}

std::optional<Error> VolumeWorker::load(const Level& level) {
    auto scene = formats_.sceneOf(level);
    if (!scene) return scene.error();
    const Box3 extent = extentOf(*scene);
    std::vector<Triangle> triangles = surfaceOf(*scene);
    if (level.volume.scene.empty()) {
        if (level.grid.isHex()) triangles.resize(scene->parts.back().first);
        addSurface(solidOf(Box3{{0, 0, -0.25}, {extent.high[0], extent.high[1], 0}}), triangles);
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
    const bool isLocal = fixed_ && dataOf(*fixed_).frame == *frame;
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
    if (state_.built && &dataOf(state_.built->octree) == &dataOf(*octree)) return std::nullopt;
    state_.built = std::make_shared<const BuiltOctree>(BuiltOctree{
        *octree, buildMilliseconds_, isLocal ? std::optional(watch.milliseconds()) : std::nullopt});
    state_.record.reset();
    std::ignore = dataOf(*octree).regions();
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

void VolumeWorker::search(const FlightQuery& query, const KeepGoing& keepGoing) {
    const Octree& octree = state_.built->octree;
    FlightRecord record{query};
    const Stopwatch watch;
    search_.begin(octree, query, &record.events);
    while (search_.run(expansionsPerSlice).outcome == Flight::Outcome::Searching) {
        if (!keepGoing()) return;
    }
    record.milliseconds = watch.milliseconds();
    record.flight = search_.run(0);
    record.reached = search_.reached();
    if (!record.flight.found()) record.reason = reasonFor(octree, query, record.flight);
    for (int event = 0; event < std::ssize(record.events); ++event) {
        if (record.events[event].kind == SearchEvent::Kind::Expanded)
            record.expansions.push_back(event);
    }
    state_.record = std::make_shared<const FlightRecord>(std::move(record));
}

} // namespace waysmith::editor
