// Finding the faces that lie far from the rest of a mesh, and would only stretch its grid.
#pragma once

#include <waysmith/volume/scene.hpp>

namespace waysmith {

/// For each triangle. A group is stray if it is small beside the main one, and lies several times
/// that one's size from it.
std::vector<bool> straysAmong(std::span<const Triangle> triangles);

} // namespace waysmith
