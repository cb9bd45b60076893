// glTF 2, with the instancing and the quantised positions that Assimp gets wrong.
#pragma once

#include <waysmith/plugin/scene_format.hpp>

#include <optional>

namespace waysmith::meshes {

/// Nothing for what only Assimp reads: version 1, and Draco's compression.
std::optional<Result<VolumeScene>> readGltf(const SourceFile& file);

} // namespace waysmith::meshes
