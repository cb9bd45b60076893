#include "modes/volume/orbit_camera.hpp"

#include <QPolygonF>
#include <QtMath>

namespace waysmith::editor {
namespace {

constexpr double fieldOfView = 30;

double halfHeightAt(double distance) {
    return distance * std::tan(qDegreesToRadians(fieldOfView / 2));
}

} // namespace

Point3 OrbitCamera::inScene(const Point3& direction) const {
    const double turn = qDegreesToRadians(yaw);
    const double tilt = qDegreesToRadians(pitch);
    const double up = direction[1] * std::cos(tilt) + direction[2] * std::sin(tilt);
    const double level = direction[2] * std::cos(tilt) - direction[1] * std::sin(tilt);
    const double right = direction[0] * std::cos(turn) + level * std::sin(turn);
    const double near = level * std::cos(turn) - direction[0] * std::sin(turn);
    if (axes == SceneAxes::YUp) return {right, up, near};
    return {right, axes == SceneAxes::ZUp ? -near : near, up};
}

QMatrix4x4 OrbitCamera::toClip() const {
    QMatrix4x4 view;
    for (int row = 0; row < 3; ++row) {
        Point3 unit{};
        unit.at(row) = 1;
        view.setRow(row,
                    {asVector(inScene(unit)), static_cast<float>(-dotOf(inScene(unit), eye()))});
    }
    const auto aspect = static_cast<float>(size.width() / size.height());
    const auto far = static_cast<float>(2 * distance + 4 * sceneSize);
    const auto half = static_cast<float>(halfHeightAt(distance));
    QMatrix4x4 projection;
    if (isFlat) {
        projection.ortho(-half * aspect, half * aspect, -half, half, -far, far);
    } else {
        projection.perspective(fieldOfView, aspect,
                               static_cast<float>(std::min(distance, sceneSize) / 100), far);
    }
    return projection * view;
}

spatial::Ray<3> OrbitCamera::rayAt(QPointF screen) const {
    const QPointF offset = (screen - QPointF(size.width(), size.height()) / 2) * pixelAt(target);
    const Point3 through = stepped(target, inScene({offset.x(), -offset.y(), 0}), 1);
    if (isFlat) return {stepped(through, inScene({0, 0, 1}), 4 * sceneSize), inScene({0, 0, -1})};
    return {eye(), spatial::unitOf(minus(through, eye())).value_or(inScene({0, 0, -1}))};
}

double OrbitCamera::pixelAt(const Point3& point) const {
    return 2 * halfHeightAt(isFlat ? distance : dotOf(minus(eye(), point), inScene({0, 0, 1}))) /
           size.height();
}

std::optional<QPointF> OrbitCamera::onScreen(const Point3& point) const {
    const double pixel = pixelAt(point);
    if (!(pixel > 0)) return std::nullopt;
    const Point3 offset = minus(point, target);
    return QPointF(size.width() / 2 + dotOf(offset, inScene({1, 0, 0})) / pixel,
                   size.height() / 2 - dotOf(offset, inScene({0, 1, 0})) / pixel);
}

void OrbitCamera::frame(const Box3& box) {
    constexpr double marginPixels = 46;
    const double radius = std::max(gapBetween(box.low, box.high) / 2, sceneSize / 2000);
    const QSizeF room = (size - QSizeF(2 * marginPixels, 2 * marginPixels)).expandedTo(size / 2);
    target = middleOf(box);
    distance = 2 * radius / halfHeightAt(1);
    // Perspective makes the near side larger, so the fit is found by degrees.
    for (int round = 0; round < 8; ++round) {
        QPolygonF corners;
        for (int corner = 0; corner < 8; ++corner)
            corners << onScreen(cornerOf(box, corner)).value_or(QPointF());
        const QRectF seen = corners.boundingRect();
        pan(QRectF({}, size).center() - seen.center());
        const double excess = std::max(seen.width() / room.width(), seen.height() / room.height());
        distance = std::max(distance * std::pow(excess, isFlat ? 1 : 0.7), 1.5 * radius);
    }
}

double OrbitCamera::yawAlong(const Point3& direction) const {
    const OrbitCamera level{.axes = axes, .pitch = 0};
    return qRadiansToDegrees(std::atan2(-dotOf(direction, level.inScene({1, 0, 0})),
                                        dotOf(direction, level.inScene({0, 0, -1}))));
}

void OrbitCamera::lookAlong(int axis) {
    pitch = axis == upAxisOf(axes) ? 90 : 0;
    yaw = axis == 0 ? 90 : 0;
    if (inScene({0, 0, 1}).at(axis) < 0) yaw = 180;
}

void OrbitCamera::orbit(QPointF pixels) {
    constexpr double degreesPerPixel = 0.35;
    yaw -= pixels.x() * degreesPerPixel;
    pitch = std::clamp(pitch + pixels.y() * degreesPerPixel, -90.0, 90.0);
}

void OrbitCamera::lookAround(QPointF pixels) {
    const Point3 before = eye();
    orbit(pixels / 2);
    target = stepped(target, minus(before, eye()), 1);
}

void OrbitCamera::pan(QPointF pixels) {
    target = stepped(target, inScene({-pixels.x(), pixels.y(), 0}), pixelAt(target));
}

void OrbitCamera::zoom(double factor, QPointF screen) {
    const QPointF offset = screen - QPointF(size.width(), size.height()) / 2;
    pan(-offset);
    distance = std::clamp(distance / factor, sceneSize / 2000, sceneSize * 20);
    pan(offset);
}

} // namespace waysmith::editor
