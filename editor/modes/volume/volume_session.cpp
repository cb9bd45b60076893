#include "modes/volume/volume_session.hpp"

#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {

VolumeSession::VolumeSession(Workspace& workspace, const Formats& formats)
    : workspace_(workspace), worker_(std::make_shared<VolumeWorker>(formats)) {
    connect(&workspace, &Workspace::levelChanged, this, &VolumeSession::noteEdit);
    connect(&workspace, &Workspace::routeChanged, this, &VolumeSession::followRoute);
    connect(&workspace, &Workspace::opened, this, [this] {
        job_.cancel();
        choose({});
        state_ = {};
        isReplaced_ = isSceneStale_ = true;
        emit stateChanged();
    });
}

void VolumeSession::noteEdit(const LevelChange& change) {
    const VolumeSettings& now = level().volume;
    const VolumeSettings old = std::exchange(seen_, now);
    if (const auto index = chosen<ObstacleIndex>();
        index && static_cast<std::size_t>(*index) >= level().obstacles.size())
        choose({});
    const bool isOtherFile = std::tie(old.scene, old.scale, old.usesFileUnits) !=
                             std::tie(now.scene, now.scale, now.usesFileUnits);
    const bool isRepainted =
        now.scene.empty() &&
        (change.affectsPaths() ||
         change.touches(&Level::sight, &Level::heights, &Level::terrains, &Level::objects) ||
         old.ceiling != now.ceiling);
    if (!isOtherFile && !isRepainted && !change.touches(&Level::volume, &Level::obstacles)) return;
    isReplaced_ = isReplaced_ || isOtherFile || old.zIsUp != now.zIsUp;
    isSceneStale_ = isSceneStale_ || isOtherFile || isRepainted || old.zIsUp != now.zIsUp;
    isStale_ = true;
    // A drag lets the work in hand finish, or it would show nothing until it ended.
    if (isSceneStale_ || std::tie(old.minSize, old.depthLimit, old.radius) !=
                             std::tie(now.minSize, now.depthLimit, now.radius))
        job_.cancel();
    work();
}

void VolumeSession::followRoute() {
    if (onFoot_ == workspace_.route().ends() || (level().volume.start && level().volume.goal))
        return;
    isStale_ = true;
    work();
}

void VolumeSession::setActive(bool active) {
    isActive_ = active;
    work();
}

void VolumeSession::stop() {
    job_.cancel();
    isStale_ = false;
    adopt(
        {state_.axes,
         state_.loaded,
         {},
         {},
         Error{
             tr("Stopped. Change a setting, or reload the scene, to start again.").toStdString()}});
}

void VolumeSession::reload() {
    isStale_ = isSceneStale_ = true;
    work();
}

void VolumeSession::setFlight(FlightQuery::Algorithm algorithm, bool smooths) {
    query_ = {.algorithm = algorithm, .smooths = smooths};
    isStale_ = true;
    work();
}

void VolumeSession::work() {
    if (!isActive_ || !isStale_ || job_.isRunning()) return;
    isStale_ = false;
    if (std::exchange(isSceneStale_, false)) ++sceneEdition_;
    onFoot_ = workspace_.route().ends();
    job_.start(
        [worker = worker_, level = level(), onFoot = onFoot_, query = query_,
         edition = sceneEdition_](const KeepGoing& keepGoing) {
            return worker->work(level, onFoot, edition, query, keepGoing);
        },
        [this](VolumeState state) {
            adopt(std::move(state));
            work();
        });
    emit busyChanged();
}

Point3 VolumeSession::freePointNear(const Point3& point) const {
    if (!state_.built) return point;
    const Point3 free = state_.built->octree.nearestFree(point).value_or(point);
    // A little farther, so that rounding does not take it back.
    return stepped(free, spatial::unitOf(minus(free, point)).value_or(Point3{}),
                   state_.built->octree.voxelSize() / 4);
}

void VolumeSession::adopt(VolumeState state) {
    const VolumeState old = std::exchange(state_, std::move(state));
    const bool hasSameRoot =
        old.built && state_.built && frameOf(old.built->octree) == frameOf(state_.built->octree);
    if (const auto cube = chosen<Cube>()) {
        choice_ =
            hasSameRoot ? VolumeChoice(nodeOf(state_.built->octree, *cube).cube) : VolumeChoice();
    } else if (chosen<BvhNode>() && old.loaded != state_.loaded) {
        choice_ = {};
    }
    if (state_.loaded && !isStale_ && std::exchange(isReplaced_, false)) emit sceneReplaced();
    emit stateChanged();
    emit choiceChanged();
    emit busyChanged();
}

Point3 VolumeSession::end(FlightEnd which) const {
    const FlightQuery guessed = state_.record ? state_.record->query : FlightQuery();
    return which == FlightEnd::Start ? level().volume.start.value_or(guessed.start)
                                     : level().volume.goal.value_or(guessed.goal);
}

Point3& VolumeSession::endIn(Level& level, FlightEnd which) const {
    std::optional<Point3>& own = which == FlightEnd::Start ? level.volume.start : level.volume.goal;
    return own ? *own : own.emplace(end(which));
}

void VolumeSession::choose(const VolumeChoice& choice) {
    if (std::exchange(choice_, choice) != choice) emit choiceChanged();
}

std::optional<Box3> VolumeSession::chosenBox() const {
    if (const auto cube = chosen<Cube>()) return frameOf(state_.built->octree).toScene(*cube);
    if (const auto index = chosen<ObstacleIndex>())
        return boxOf(solidOf(level().obstacles.at(static_cast<std::size_t>(*index))));
    if (const auto node = chosen<BvhNode>()) {
        const MeshBox& box = state_.loaded->bvhNodes.at(static_cast<std::size_t>(*node)).bounds;
        return box.low[0] <= box.high[0] ? std::optional(Box3{widened(box.low), widened(box.high)})
                                         : std::nullopt;
    }
    const auto which = chosen<FlightEnd>();
    if (!which || !state_.loaded) return std::nullopt;
    return grownBy({end(*which), end(*which)}, longestSideOf(state_.loaded->extent) / 50);
}

} // namespace waysmith::editor
