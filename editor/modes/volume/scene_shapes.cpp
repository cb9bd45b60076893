#include "modes/volume/scene_shapes.hpp"

#include "modes/volume/orbit_camera.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith::editor {
namespace {

Vertices unitSurface(const Solid3& solid) {
    std::vector<Triangle> triangles;
    addSurface(solid, triangles);
    return verticesOf(triangles);
}

/// An outline of radii and heights, turned about an axis.
Vertices turned(std::initializer_list<Point> outline, int sides, int upAxis) {
    const auto corner = [&](const Point* ring, int side) {
        const Point heading = headingOf(360.0 * side / sides) * ring->x;
        Point3 point{0.5 + heading.x, 0.5 + heading.y, 0.5 + heading.y};
        point.at(upAxis) = ring->y;
        return narrowed(point);
    };
    std::vector<Vertex> corners;
    for (const Point* ring = outline.begin(); ring + 1 != outline.end(); ++ring) {
        for (int side = 0; side < sides; ++side)
            corners.insert(corners.end(), {corner(ring, side), corner(ring, side + 1),
                                           corner(ring + 1, side), corner(ring, side + 1),
                                           corner(ring + 1, side + 1), corner(ring + 1, side)});
    }
    return sharedVertices(std::move(corners));
}

} // namespace

Vertices sharedVertices(std::vector<Vertex> vertices) {
    return std::make_shared<const std::vector<Vertex>>(std::move(vertices));
}

Vertices verticesOf(std::span<const Triangle> triangles) {
    std::vector<Vertex> vertices;
    vertices.reserve(3 * triangles.size());
    for (const Triangle& triangle : triangles)
        vertices.insert(vertices.end(), triangle.begin(), triangle.end());
    return sharedVertices(std::move(vertices));
}

const Vertices& unitBox() {
    static const Vertices box = unitSurface(solidOf(Box3{{}, {1, 1, 1}}));
    return box;
}

const Vertices& unitBall() {
    static const Vertices ball = unitSurface(Solid3::ball({0.5, 0.5, 0.5}, 0.5));
    return ball;
}

const Vertices& unitEdges() {
    static const Vertices edges = [] {
        std::vector<Vertex> ends;
        for (int corner = 0; corner < 8; ++corner) {
            for (int axis = 0; axis < 3; ++axis) {
                if ((corner >> axis & 1) != 0) continue;
                for (const int end : {corner, corner | 1 << axis})
                    ends.push_back(narrowed(cornerOf({{}, {1, 1, 1}}, end)));
            }
        }
        return sharedVertices(std::move(ends));
    }();
    return edges;
}

const Vertices& unitDiamond() {
    static const Vertices diamond = turned({{0, 0}, {0.5, 0.5}, {0, 1}}, 4, 2);
    return diamond;
}

const Vertices& unitFace(int axis) {
    const auto faceOf = [](std::size_t across) {
        const auto corners = std::span(*unitBox()).subspan(12 * across, 6);
        return sharedVertices({corners.begin(), corners.end()});
    };
    static const std::array faces{faceOf(0), faceOf(1), faceOf(2)};
    return faces.at(axis);
}

const Vertices& unitPawn(int upAxis) {
    const auto pawnOf = [](int up) {
        return turned({{0.5, 0}, {0.18, 0.62}, {0.34, 0.74}, {0.32, 0.9}, {0, 1}}, 8, up);
    };
    static const std::array pawns{pawnOf(1), pawnOf(2)};
    return pawns.at(upAxis - 1);
}

Instance plainInstance(const QColor& colour) {
    return boxInstance({{}, {1, 1, 1}}, colour);
}

Instance boxInstance(const Box3& box, const QColor& colour) {
    return strokeInstance(box.low, box.high, colour, 0);
}

Instance strokeInstance(const Point3& from, const Point3& to, const QColor& colour, float width) {
    return {narrowed(from),
            narrowed(minus(to, from)),
            {colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF()},
            width};
}

void addStrokes(std::vector<Instance>& strokes, std::span<const Point3> points,
                const QColor& colour, float width) {
    for (std::size_t index = 1; index < points.size(); ++index)
        strokes.push_back(strokeInstance(points[index - 1], points[index], colour, width));
}

} // namespace waysmith::editor
