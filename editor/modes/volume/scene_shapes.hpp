// The meshes that batches copy, and the instances that place them.
#pragma once

#include "modes/volume/scene_surface.hpp"

#include <waysmith/volume/points.hpp>

namespace waysmith::editor {

Vertices sharedVertices(std::vector<Vertex> vertices);
Vertices verticesOf(std::span<const Triangle> triangles);

/// These all fill the box from 0 to 1.
const Vertices& unitBox();
const Vertices& unitBall();
const Vertices& unitEdges();
const Vertices& unitDiamond();
/// The box's lower side across an axis.
const Vertices& unitFace(int axis);
/// A figure with a head, as on a board.
const Vertices& unitPawn(int upAxis);

/// It leaves the vertices where they are.
Instance plainInstance(const QColor& colour);
Instance boxInstance(const Box3& box, const QColor& colour);
/// `width` is in pixels.
Instance strokeInstance(const Point3& from, const Point3& to, const QColor& colour, float width);
/// Appends a stroke from each point to the next.
void addStrokes(std::vector<Instance>& strokes, std::span<const Point3> points,
                const QColor& colour, float width);

} // namespace waysmith::editor
