// The octree's section of a baked file.
#pragma once

#include <waysmith/volume/octree.hpp>

#include <wsnav_generated.h>

namespace waysmith {

flatbuffers::Offset<wsnav::Octree> addOctree(flatbuffers::FlatBufferBuilder& builder,
                                             const Octree& octree, double minOpening = 0);
/// Read in place. `file` keeps the bytes alive.
Result<Octree> bakedOctree(std::shared_ptr<const void> file, const wsnav::Octree& stored);

} // namespace waysmith
