// What surrounds the contents of a baked file in every version: identifier, version and checksum.
#pragma once

#include <waysmith/bake/bake.hpp>
#include <waysmith/base/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace waysmith {

namespace wsnav {
struct Navigation;
}

inline constexpr std::uint32_t bakeFormatVersion = 2;
/// Just under what FlatBuffers can address.
inline constexpr std::size_t maxBakeBytes = std::size_t{2000} << 20U;

inline constexpr int clearanceReach = 8;
inline constexpr int clearanceSteps = 16; ///< To a cell.

inline Error bakeTooLarge() {
    return {"the baked file would pass the limit of 2000 MB; use fewer profiles or a smaller map"};
}

/// Overwrites the file's last `checksumBytes` with the checksum of all before them.
void writeChecksum(std::span<std::byte> file);

bool checksumHolds(std::span<const std::byte> file);

/// Checks the envelope, and that every offset inside stays within the file.
Result<const wsnav::Navigation*> openEnvelope(std::span<const std::byte> file);

} // namespace waysmith
