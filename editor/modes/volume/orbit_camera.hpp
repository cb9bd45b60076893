// Where the 3D view looks from. Its points are the scene's, whichever way is up there.
#pragma once

#include <waysmith/volume/points.hpp>

#include <QMatrix4x4>

namespace waysmith::editor {

enum class SceneAxes : std::uint8_t {
    YUp,
    ZUp,
    Painted, ///< z is up, and y grows towards the viewer, as it grows down the map.
};

inline int upAxisOf(SceneAxes axes) {
    return axes == SceneAxes::YUp ? 1 : 2;
}

inline QVector3D asVector(const Point3& point) {
    const auto [x, y, z] = narrowed(point);
    return {x, y, z};
}

/// Bit 0 of `index` chooses the upper side along x, bit 1 along y, and bit 2 along z.
inline Point3 cornerOf(const Box3& box, int index) {
    return {((index & 1) != 0 ? box.high : box.low)[0], ((index & 2) != 0 ? box.high : box.low)[1],
            ((index & 4) != 0 ? box.high : box.low)[2]};
}

struct OrbitCamera {
    SceneAxes axes = SceneAxes::YUp;
    QSizeF size{1, 1};
    Point3 target{};
    double distance = 10;
    double yaw = 0;    ///< In degrees.
    double pitch = 40; ///< In degrees above the horizon.
    double sceneSize = 10;
    bool isFlat = false; ///< Without perspective.

    [[nodiscard]] QMatrix4x4 toClip() const;
    /// A direction given as right, up and towards the viewer.
    [[nodiscard]] Point3 inScene(const Point3& direction) const;
    [[nodiscard]] Point3 eye() const { return stepped(target, inScene({0, 0, 1}), distance); }
    /// Its direction has length 1.
    [[nodiscard]] spatial::Ray<3> rayAt(QPointF screen) const;
    /// Nothing behind the eye.
    [[nodiscard]] std::optional<QPointF> onScreen(const Point3& point) const;
    /// The length of a pixel at a point.
    [[nodiscard]] double pixelAt(const Point3& point) const;

    /// In the middle of the view, with room round it for labels.
    void frame(const Box3& box);
    /// So that a direction leads into the view. It is 0 for one that is straight up or down.
    [[nodiscard]] double yawAlong(const Point3& direction) const;
    /// From the upper end of an axis.
    void lookAlong(int axis);
    void orbit(QPointF pixels);
    /// Turns about the eye.
    void lookAround(QPointF pixels);
    void pan(QPointF pixels);
    /// What is under `screen` stays there.
    void zoom(double factor, QPointF screen);
};

} // namespace waysmith::editor
