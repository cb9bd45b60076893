// The parts of a baked file: adding each to one, and reading it back in place.
#pragma once

#include "search/speed_up.hpp"

#include <waysmith/level/cost_map.hpp>
#include <waysmith/level/level.hpp>
#include <waysmith/volume/octree.hpp>

#include <wsnav_generated.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace waysmith {

namespace wsnav {
struct Profile;
}

/// Keeps a file's bytes alive. Null if they are the game's own.
using BakedBytes = std::shared_ptr<const void>;

/// Checks all that a search trusts, because a correct checksum does not prove an honest file.
/// `profile` points into `bytes`, which the map keeps alive.
Result<CostMap> bakedCostMap(const BakedBytes& bytes, const Grid& grid,
                             const wsnav::Profile& profile, double radius);

/// Without the markers and the placement, which have their own sections, and without all that only
/// the editor uses.
Result<flatbuffers::Offset<wsnav::Level>> addLevel(flatbuffers::FlatBufferBuilder& builder,
                                                   const Level& level, bool hasOctree);
Result<Level> bakedLevel(const Grid& grid, const wsnav::Level& stored);

flatbuffers::Offset<wsnav::World> addPlacement(flatbuffers::FlatBufferBuilder& builder,
                                               const Placement& placement);
Result<Placement> bakedPlacement(const wsnav::World* stored);

flatbuffers::Offset<wsnav::Octree> addOctree(flatbuffers::FlatBufferBuilder& builder,
                                             const Octree& octree, double minOpening = 0);
/// Read in place. `file` keeps the bytes alive.
Result<Octree> bakedOctree(std::shared_ptr<const void> file, const wsnav::Octree& stored);

/// An empty one is left out.
flatbuffers::Offset<wsnav::SpeedUp> addSpeedUp(flatbuffers::FlatBufferBuilder& builder,
                                               const SpeedUp& speedUp);
/// Read in place. `owner` keeps the bytes alive.
Result<CostMap> withBakedSpeedUp(const CostMap& map, const std::shared_ptr<const void>& owner,
                                 const wsnav::SpeedUp* stored);

} // namespace waysmith
