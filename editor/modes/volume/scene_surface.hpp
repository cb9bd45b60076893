// What draws a 3D scene, and how the scene is described to it. All is in the scene's coordinates.
#pragma once

#include <QColor>
#include <QMatrix4x4>

#include <array>
#include <memory>
#include <optional>
#include <vector>

class QWidget;

namespace waysmith::editor {

using Vertex = std::array<float, 3>;
using Vertices = std::shared_ptr<const std::vector<Vertex>>;

inline constexpr QColor sceneBackground{226, 230, 237};

/// One copy of a batch's vertices: scaled along each axis, then moved.
struct Instance {
    Vertex offset{};
    Vertex scale{1, 1, 1};
    std::array<float, 4> colour{};
};

/// One draw call.
struct Batch {
    enum class Primitive : std::uint8_t { Triangles, Lines };
    /// Glass hides nothing behind it. Nothing hides what is in front.
    enum class Pass : std::uint8_t { Solid, Glass, Front };

    Primitive primitive = Primitive::Triangles;
    Pass pass = Pass::Solid;
    Vertices vertices{};
    std::vector<Instance> instances{};
    bool isCut = false; ///< By the slice plane.
};

/// A plane across an axis. What is cut away lies above it.
struct Slice {
    int axis = 1;
    double place = 0;

    friend bool operator==(const Slice&, const Slice&) = default;
};

struct SceneViewpoint {
    QMatrix4x4 toClip{};
    QVector3D light{};
    std::optional<Slice> slice{};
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
/// Draws only what the slice plane passes through, and needs no OpenGL.
std::unique_ptr<SceneSurface> makeSliceSurface();

} // namespace waysmith::editor
