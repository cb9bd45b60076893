// A scene as one coloured mesh, and where a level's cells lie in it.
#pragma once

#include "canvas/legend_entry.hpp"
#include "modes/volume/orbit_camera.hpp"
#include "modes/volume/scene_surface.hpp"

#include <waysmith/level/level.hpp>

namespace waysmith::editor {

struct SceneModel {
    Vertices surface{}; ///< Three for each triangle.
    VertexColours colours{};
    Vertices rims{}; ///< Lines along the tops of walls and banks. It may be null.
    Legend legend{};
    /// Walls with no top are drawn low, and these go on from there, fading towards the ceiling.
    Vertices overhead{};
    VertexColours overheadColours{};
};

/// With its triangles. A painted level has its terrains' colours. A mesh, or a level that is too
/// intricate for that, is coloured by slope and height.
std::pair<SceneModel, std::vector<Triangle>>
modelOfScene(const Level& level, const VolumeScene& scene, const Box3& extent, int upAxis);

/// Whether the scene is the level raised, or a mesh that the level was made from.
bool liesInScene(const Level& level);
/// On the ground, for a level that does.
Point3 placeInScene(const Level& level, Point position);
Point3 placeInScene(const Level& level, Cell cell);

} // namespace waysmith::editor
