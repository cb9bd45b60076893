#include "modes/volume/flier.hpp"

#include <waysmith/tools/inspection/index_map.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {

Flier::Flier(VolumeSession& session, VolumeStage& stage)
    : QObject(&stage), session_(session), stage_(stage) {
    flying_.setStartValue(0.0);
    flying_.setEndValue(1.0);
    connect(&flying_, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
        if (isFlying()) show(share.toDouble());
    });
    connect(&flying_, &QVariantAnimation::finished, this, &Flier::land);
    connect(&stage, &VolumeStage::leaving, this, &Flier::land);
}

void Flier::takeOff() {
    constexpr int watchedMilliseconds = 5000;
    flying_.stop();
    flying_.setDuration(isFollowed_ ? 2 * watchedMilliseconds : watchedMilliseconds);
    flying_.start();
    show(0);
}

void Flier::land() {
    flying_.stop();
    stopFollowing();
    if (std::exchange(place_, std::nullopt)) stage_.showAgent(std::nullopt);
}

void Flier::setFollowed(bool isFollowed) {
    isFollowed_ = isFollowed;
    if (!isFollowed) stopFollowing();
    if (isFollowed && !isFlying()) takeOff();
}

void Flier::stopFollowing() {
    if (const auto chase = std::exchange(chase_, std::nullopt))
        stage_.view().changeCamera([&](OrbitCamera& camera) { camera = chase->before; });
}

Point3 Flier::pointAt(double share) const {
    const Flight& flight = session_.state().record->flight;
    double left = std::max(share, 0.0) * flight.length;
    for (std::size_t next = 1; next < flight.points.size(); ++next) {
        const double leg = gapBetween(flight.points[next - 1], flight.points[next]);
        if (left < leg) return partWay(flight.points[next - 1], flight.points[next], left / leg);
        left -= leg;
    }
    return flight.points.back();
}

void Flier::show(double share) {
    const auto& record = session_.state().record;
    if (!record || !record->flight.found()) {
        land();
        return;
    }
    place_ = pointAt(share);
    if (isFollowed_) follow(share);
    stage_.showAgent(place_);
}

double Flier::clearShare(const OrbitCamera& camera) const {
    if (camera.isFlat || stage_.look() != VolumeStage::Look::Solid || stage_.slice()) return 1;
    const spatial::Ray<3> ray{camera.target, camera.inScene({0, 0, 1})};
    const auto hit =
        session_.state().loaded->bvh.firstHit({narrowed(ray.origin), narrowed(ray.direction)});
    double clear = hit ? hit->distance : HUGE_VAL;
    for (const Solid3& obstacle : obstaclesOf(session_.level()))
        clear = std::min(clear, distanceAlong(ray, obstacle));
    return std::min(clear / camera.distance, 1.0);
}

void Flier::follow(double share) {
    constexpr double lookAhead = 0.12; // Of the flight, so that it turns smoothly at corners.
    constexpr double easing = 0.15;
    OrbitCamera camera = stage_.view().camera();
    const bool isFirst = !chase_;
    if (isFirst)
        chase_ = {camera, camera, 0,
                  std::max(camera.sceneSize / 1.6, 20 * session_.level().volume.radius)};
    chase_->turn += camera.yaw - chase_->last.yaw;
    chase_->reach *= camera.distance / chase_->last.distance;
    camera.target = *place_;
    camera.distance = chase_->reach;
    camera.yaw = chase_->turn +
                 camera.yawAlong(minus(pointAt(share + lookAhead), pointAt(share - lookAhead)));
    // It rises to see over what is in the way, and under a roof it comes nearer instead.
    OrbitCamera best = camera;
    double bestShare = -1;
    for (const double pitch : {35, 50, 65, 80, 15}) {
        camera.pitch = pitch;
        if (const double clear = clearShare(camera); clear > bestShare + 0.05)
            std::tie(best, bestShare) = std::pair(camera, clear);
    }
    camera.pitch = isFirst ? best.pitch : std::lerp(chase_->last.pitch, best.pitch, easing);
    const double clear = clearShare(camera);
    const double wanted = chase_->reach * (clear < 1 ? std::max(0.9 * clear, 0.1) : 1);
    camera.distance =
        isFirst ? wanted : std::min(wanted, std::lerp(chase_->last.distance, wanted, easing));
    stage_.view().changeCamera([&](OrbitCamera& own) { own = camera; });
    chase_->last = stage_.view().camera();
}

} // namespace waysmith::editor
