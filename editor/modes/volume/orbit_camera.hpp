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

    void frame(const Box3& box);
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
