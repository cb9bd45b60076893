// The speed-up's section of a profile in a baked file.
#pragma once

#include "search/speed_up.hpp"

#include <wsnav_generated.h>

namespace waysmith {

/// An empty one is left out.
flatbuffers::Offset<wsnav::SpeedUp> addSpeedUp(flatbuffers::FlatBufferBuilder& builder,
                                               const SpeedUp& speedUp);
/// Read in place. `owner` keeps the bytes alive.
Result<SpeedUp> bakedSpeedUp(const std::shared_ptr<const void>& owner, const Grid& grid,
                             const wsnav::SpeedUp* stored);

} // namespace waysmith
