// A scene's static bodies, areas, markers and paths, as objects.
#pragma once

#include "scene_tree.hpp"
#include "tile_maps/map_sheet.hpp"

namespace waysmith::godot {

/// For a scene that a tile stands for, `placing` is that tile's, and only its bodies are added.
void addObjectsOf(const std::vector<Node>& nodes, const std::optional<QTransform>& placing,
                  Project& project, tile_maps::MapSheet& sheet);

} // namespace waysmith::godot
