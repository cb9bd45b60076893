#include "modes/volume/volume_tool.hpp"

#include "document/unused_name.hpp"

#include <waysmith/tools/inspection/index_map.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {
namespace {

std::optional<double> distanceToPlane(const spatial::Ray<3>& ray, int axis, double place) {
    if (std::abs(ray.direction.at(axis)) < 0.02) return std::nullopt;
    const double distance = (place - ray.origin.at(axis)) / ray.direction.at(axis);
    return distance > 0 ? std::optional(distance) : std::nullopt;
}

} // namespace

std::optional<double> VolumeTool::hitAlong(const spatial::Ray<3>& ray) const {
    if (const auto& slice = stage_.slice()) {
        if (const auto distance = distanceToPlane(ray, slice->axis, slice->place)) return distance;
    }
    if (stage_.look() == VolumeStage::Look::Hidden) return std::nullopt;
    // It passes through the floors that are lifted off.
    const std::optional<Slice> cut = stage_.cut();
    const bool isAboveCut = cut && ray.origin.at(cut->axis) > cut->place;
    const double lifted = isAboveCut ? distanceToPlane(ray, cut->axis, cut->place).value_or(0) : 0;
    const auto hit = session_.state().loaded->bvh.firstHit(
        {narrowed(stepped(ray.origin, ray.direction, lifted)), narrowed(ray.direction)});
    return hit ? std::optional<double>(lifted + hit->distance) : std::nullopt;
}

VolumeChoice VolumeTool::handleAt(QPointF screen) const {
    const OrbitCamera& camera = stage_.view().camera();
    for (const FlightEnd which : {FlightEnd::Goal, FlightEnd::Start}) {
        const auto middle =
            session_.state().record ? camera.onScreen(session_.end(which)) : std::nullopt;
        if (middle && QLineF(*middle, screen).length() <= badgeRadius + 2) return which;
    }
    const spatial::Ray<3> ray = camera.rayAt(screen);
    const bool isHiding = stage_.look() == VolumeStage::Look::Solid && !stage_.slice();
    double nearest = isHiding ? hitAlong(ray).value_or(HUGE_VAL) : HUGE_VAL;
    VolumeChoice found;
    const std::vector<Solid3> solids = obstaclesOf(session_.level());
    for (std::size_t index = 0; index < solids.size(); ++index) {
        const double distance = distanceAlong(ray, solids[index]);
        if (distance < nearest) found = ObstacleIndex{index};
        nearest = std::min(nearest, distance);
    }
    return found;
}

Point3 VolumeTool::rounded(Point3 point) const {
    const double parts =
        std::pow(10, std::max(std::ceil(-std::log10(stage_.markerSize() / 20)), 2.0));
    for (double& value : point)
        value = std::round(value * parts) / parts;
    return point;
}

std::optional<Point3> VolumeTool::pathAt(QPointF screen) const {
    constexpr double reachPixels = 6;
    const auto& record = session_.state().record;
    if (!record || !stage_.showsPath()) return std::nullopt;
    const OrbitCamera& camera = stage_.view().camera();
    const spatial::Ray<3> ray = camera.rayAt(screen);
    const auto offRay = [&](const Point3& point) {
        const Point3 way = minus(point, ray.origin);
        return stepped(way, ray.direction, -dotOf(way, ray.direction));
    };
    const std::vector<Point3>& points = record->flight.points;
    std::optional<Point3> found;
    double nearest = reachPixels;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Point3 from = offRay(points[index - 1]);
        const Point3 along = minus(offRay(points[index]), from);
        const double share = -dotOf(from, along) / std::max(dotOf(along, along), 1e-12);
        const Point3 point = partWay(points[index - 1], points[index], std::clamp(share, 0.0, 1.0));
        const auto pixel = camera.onScreen(point);
        const double gap = pixel ? QLineF(*pixel, screen).length() : HUGE_VAL;
        if (gap < nearest) found = point;
        nearest = std::min(nearest, gap);
    }
    return found;
}

Point3 VolumeTool::placeAt(QPointF screen, bool isEnd) const {
    // An obstacle on the path is meant to be in its way, even behind a wall.
    if (const auto onPath = isEnd || stage_.slice() ? std::nullopt : pathAt(screen))
        return rounded(*onPath);
    const VolumeState& state = session_.state();
    const OrbitCamera& camera = stage_.view().camera();
    const spatial::Ray<3> ray = camera.rayAt(screen);
    const int up = upAxisOf(state.axes);
    const double toMiddle = dotOf(minus(camera.target, ray.origin), ray.direction);
    const double toGround =
        std::min(distanceToPlane(ray, up, state.loaded->extent.low.at(up)).value_or(toMiddle),
                 toMiddle + camera.sceneSize);
    Point3 point = stepped(ray.origin, ray.direction, hitAlong(ray).value_or(toGround));
    // It hovers clear of what was clicked, towards the viewer, and so stays under the mouse.
    if (!stage_.slice())
        point = stepped(point, ray.direction,
                        -4 * stage_.markerSize() - 2 * session_.level().volume.radius);
    if (isEnd && state.built && state.built->octree.leafAt(point))
        point = session_.freePointNear(point);
    return rounded(point);
}

Point3& VolumeTool::placeIn(Level& level) const {
    if (const auto* which = std::get_if<FlightEnd>(&held_)) return session_.endIn(level, *which);
    return level.obstacles.at(static_cast<std::size_t>(std::get<ObstacleIndex>(held_))).at;
}

void VolumeTool::place(Level& level, const Point3& at) {
    if (placing == Placing::Start || placing == Placing::Goal) {
        held_ = placing == Placing::Start ? FlightEnd::Start : FlightEnd::Goal;
    } else {
        const double size =
            std::max(std::exp2(std::round(std::log2(6 * stage_.markerSize()))), 0.125);
        held_ = ObstacleIndex{level.obstacles.size()};
        Obstacle obstacle{
            unusedName(level.obstacles, placing == Placing::Box ? tr("box %1") : tr("sphere %1")),
            placing == Placing::Sphere};
        if (obstacle.isSphere) {
            obstacle.radius = size / 2;
        } else {
            obstacle.size = {size, size, size};
        }
        level.obstacles.push_back(obstacle);
    }
    placeIn(level) = at;
}

bool VolumeTool::press(QPointF screen) {
    if (!session_.state().loaded) return false;
    Document& document = session_.workspace().document();
    last_ = screen;
    if (placing != Placing::Nothing) {
        const bool isEnd = placing == Placing::Start || placing == Placing::Goal;
        at_ = placeAt(screen, isEnd);
        document.beginGesture(isEnd ? tr("Place End of Flight") : tr("Add Obstacle"));
        document.extendGesture([this](Level& level) { place(level, at_); });
        onPlaced();
    } else {
        held_ = handleAt(screen);
        if (held_ == VolumeChoice()) return false;
        Level copy = session_.level();
        at_ = placeIn(copy);
        document.beginGesture(std::holds_alternative<FlightEnd>(held_) ? tr("Move End of Flight")
                                                                       : tr("Move Obstacle"));
    }
    // The level may have refused one more obstacle.
    if (held_ == VolumeChoice(ObstacleIndex{session_.level().obstacles.size()})) {
        document.cancelGesture();
        return false;
    }
    session_.choose(held_);
    return true;
}

void VolumeTool::drag(QPointF screen, Qt::KeyboardModifiers keys) {
    const OrbitCamera& camera = stage_.view().camera();
    const int up = upAxisOf(camera.axes);
    const QPointF before = std::exchange(last_, screen);
    const std::array rays{camera.rayAt(before), camera.rayAt(screen)};
    const std::array distances{distanceToPlane(rays[0], up, at_.at(up)),
                               distanceToPlane(rays[1], up, at_.at(up))};
    const QPointF moved = (screen - before) * camera.pixelAt(at_);
    if (keys.testFlag(Qt::ShiftModifier)) {
        at_.at(up) -= moved.y();
    } else if (std::abs(camera.pitch) > 8 && distances[0] && distances[1]) {
        at_ = stepped(at_,
                      minus(stepped(rays[1].origin, rays[1].direction, *distances[1]),
                            stepped(rays[0].origin, rays[0].direction, *distances[0])),
                      1);
    } else {
        // Seen from the side, the ground is no guide.
        at_ = stepped(at_, camera.inScene({moved.x(), -moved.y(), 0}), 1);
    }
    at_ = clampedTo(
        grownBy(session_.state().loaded ? session_.state().loaded->extent : Box3{at_, at_},
                camera.sceneSize),
        at_);
    session_.workspace().document().extendGesture(
        [this](Level& level) { placeIn(level) = rounded(at_); });
}

void VolumeTool::release() {
    session_.workspace().document().endGesture();
}

void VolumeTool::cancel() {
    session_.workspace().document().cancelGesture();
}

bool VolumeTool::canChangeEnds() const {
    return session_.state().loaded && !session_.workspace().document().isInGesture();
}

void VolumeTool::putEnd(FlightEnd which, QPointF screen) {
    if (!canChangeEnds()) return;
    session_.workspace().document().edit(tr("Place End of Flight"), [&](Level& level) {
        session_.endIn(level, which) = placeAt(screen, true);
    });
}

void VolumeTool::swapEnds() {
    if (!canChangeEnds()) return;
    session_.workspace().document().edit(tr("Swap Start and Goal"), [this](Level& level) {
        level.volume.start = session_.end(FlightEnd::Goal);
        level.volume.goal = session_.end(FlightEnd::Start);
    });
}

void VolumeTool::click(QPointF screen) {
    if (!session_.state().loaded) return;
    const spatial::Ray<3> ray = stage_.view().camera().rayAt(screen);
    session_.choose(tree->pick(ray, hitAlong(ray)));
}

} // namespace waysmith::editor
