// What draws a 3D scene, and how the scene is described to it. All is in the scene's coordinates.
#pragma once

#include <QColor>
#include <QImage>
#include <QMatrix4x4>

#include <array>
#include <memory>
#include <optional>
#include <vector>

class QWidget;

namespace waysmith::editor {

using Vertex = std::array<float, 3>;
using Vertices = std::shared_ptr<const std::vector<Vertex>>;

using VertexColours = std::shared_ptr<const std::vector<QRgb>>;

/// One copy of a batch's vertices: scaled along each axis, then moved.
struct Instance {
    Vertex offset{};
    Vertex scale{1, 1, 1};
    std::array<float, 4> colour{};
    float width = 0; ///< Of a stroke, in pixels.
};

/// One draw call.
struct Batch {
    enum class Primitive : std::uint8_t {
        Triangles, ///< Lit by the sun, and in the shade of what is solid.
        Boxes,     ///< Triangles on the box from 0 to 1, whose edges are drawn too.
        Lines,
        Strokes, ///< It has no vertices: each instance is a line from `offset`, as long as `scale`.
    };
    /// They are drawn in this order, each over those before it.
    enum class Pass : std::uint8_t {
        Solid,
        Glass,     ///< Translucent. Only what is solid hides it.
        OverGlass, ///< Likewise, and it casts a shadow.
        Front,     ///< Translucent. Nothing hides it.
        Nearest,   ///< Solid, but nothing else hides it.
    };
    /// The side of the slice plane that is drawn.
    enum class Kept : std::uint8_t { All, Below, Above };

    Primitive primitive = Primitive::Triangles;
    Pass pass = Pass::Solid;
    Vertices vertices{};
    std::vector<Instance> instances{};
    Kept kept = Kept::All;
    VertexColours colours{}; ///< If there are any, they multiply the instance's.

    [[nodiscard]] bool isEmpty() const {
        return instances.empty() ||
               (primitive != Primitive::Strokes && (!vertices || vertices->empty()));
    }
};

/// A picture over all else, at the screen's density.
struct Sprite {
    QImage picture{};
    QPointF topLeft{};
};

/// A plane across an axis. What is cut away lies above it.
struct Slice {
    int axis = 1;
    double place = 0;

    friend bool operator==(const Slice&, const Slice&) = default;
};

struct SceneViewpoint {
    QMatrix4x4 toClip{};
    QVector3D eye{};
    QVector3D up{};
    QVector3D toSun{};
    QMatrix4x4 toSunClip{}; ///< It holds all that casts a shadow.
    std::optional<Slice> slice{};
    QColor background{};
    float brightness = 1; ///< It dims surfaces, but not lines or sprites.
    std::vector<Sprite> sprites{};
};

class SceneSurface {
public:
    virtual ~SceneSurface() = default;

    /// It lets the mouse and the keys through to its parent.
    [[nodiscard]] virtual QWidget* widget() = 0;
    /// In place of the last with that number.
    virtual void setBatch(int number, Batch batch) = 0;
    virtual void setViewpoint(const SceneViewpoint& viewpoint) = 0;
};

/// Null where there is no OpenGL 3.3.
std::unique_ptr<SceneSurface> makeQt3dSurface();
/// Draws a flat view along the slice plane's axis, and needs no OpenGL.
std::unique_ptr<SceneSurface> makeSliceSurface();

} // namespace waysmith::editor
