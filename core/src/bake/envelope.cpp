#include "bake/envelope.hpp"

#define XXH_INLINE_ALL
#include <wsnav_generated.h>
#include <xxhash.h>

#include <bit>

namespace waysmith {
namespace {

static_assert(std::endian::native == std::endian::little, "baked arrays are read in place");

constexpr std::size_t headerBytes = 8;

std::uint64_t checksumOf(std::span<const std::byte> file) {
    return XXH64(file.data(), file.size() - checksumBytes, 0);
}

/// Reads the version alone, since the rest of a newer file may not follow this schema.
std::uint32_t versionOf(const std::uint8_t* data, std::size_t size) {
    flatbuffers::Verifier verifier(data, size);
    if (verifier.VerifyOffset(0) == 0) return 0;
    const auto* root = flatbuffers::GetRoot<flatbuffers::Table>(data);
    if (!root->VerifyTableStart(verifier)) return 0;
    const flatbuffers::voffset_t offset =
        root->GetOptionalFieldOffset(wsnav::Navigation::VT_VERSION);
    const auto at =
        static_cast<std::size_t>(reinterpret_cast<const std::uint8_t*>(root) - data) + offset;
    std::uint32_t version = 0;
    if (offset != 0 && at + sizeof version <= size)
        std::memcpy(&version, data + at, sizeof version);
    return version;
}

} // namespace

void writeChecksum(std::span<std::byte> file) {
    const std::uint64_t checksum = checksumOf(file);
    std::memcpy(file.last(checksumBytes).data(), &checksum, checksumBytes);
}

bool checksumHolds(std::span<const std::byte> file) {
    std::uint64_t stated = 0;
    std::memcpy(&stated, file.last(checksumBytes).data(), checksumBytes);
    return stated == checksumOf(file);
}

Result<const wsnav::Navigation*> openEnvelope(std::span<const std::byte> file) {
    if (file.empty()) return Error{"byte 0: the file is empty"};
    if (file.size() > maxBakeBytes) return Error{"the file is over the limit of 2000 MB"};
    if (file.size() >= headerBytes && !wsnav::NavigationBufferHasIdentifier(file.data())) {
        return Error{"byte 4: this is not a baked Waysmith file"};
    }
    if (file.size() < headerBytes + checksumBytes) {
        return Error{"byte " + std::to_string(file.size()) + ": the file is cut short"};
    }

    if (reinterpret_cast<std::uintptr_t>(file.data()) % alignof(std::uint64_t) != 0)
        return Error{"byte 0: in memory, the file must start at a multiple of 8"};

    const auto* data = reinterpret_cast<const std::uint8_t*>(file.data());
    const std::size_t size = file.size() - checksumBytes;
    if (!checksumHolds(file)) {
        return Error{"byte " + std::to_string(size) +
                     ": the checksum does not match, so the file is cut short or damaged; "
                     "bake it again"};
    }

    const std::uint32_t version = versionOf(data, size);
    if (version > bakeFormatVersion) {
        return Error{"header: the file has format version " + std::to_string(version) +
                     ", but this Waysmith reads up to version " +
                     std::to_string(bakeFormatVersion) + "; use a newer one"};
    }
    flatbuffers::Verifier verifier(data, size);
    if (version == 0 || !wsnav::VerifyNavigationBuffer(verifier)) {
        return Error{"header: the contents do not follow the format; bake it again"};
    }
    return wsnav::GetNavigation(data);
}

} // namespace waysmith
