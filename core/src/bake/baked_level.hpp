// The sections of a baked file that hold the level itself and its place in the world.
#pragma once

#include <waysmith/level/level.hpp>

#include <wsnav_generated.h>

namespace waysmith {

/// Without the markers and the placement, which have their own sections, and without all that only
/// the editor uses.
Result<flatbuffers::Offset<wsnav::Level>> addLevel(flatbuffers::FlatBufferBuilder& builder,
                                                   const Level& level);
Result<Level> bakedLevel(const Grid& grid, const wsnav::Level& stored);

flatbuffers::Offset<wsnav::World> addPlacement(flatbuffers::FlatBufferBuilder& builder,
                                               const Placement& placement);
Result<Placement> bakedPlacement(const wsnav::World* stored);

} // namespace waysmith
