// The layout of `.wsfog` is in docs/formats.md.
#include <waysmith/sight/fog.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cmath>

namespace waysmith {
namespace {

constexpr std::uint64_t fogIdentifier = 0x474f4657;
constexpr std::uint64_t fogFormatVersion = 1;
constexpr std::size_t fogHeaderBytes = 24;
constexpr std::size_t fogChecksumBytes = 8;
constexpr std::size_t longestRun = 0xffff;

void appendNumber(std::vector<std::byte>& bytes, std::uint64_t value, std::size_t size) {
    for (std::size_t byte = 0; byte < size; ++byte)
        bytes.push_back(static_cast<std::byte>(value >> 8 * byte));
}

std::uint64_t numberAt(std::span<const std::byte> bytes, std::size_t at, std::size_t size) {
    std::uint64_t value = 0;
    for (std::size_t byte = 0; byte < size; ++byte)
        value |= static_cast<std::uint64_t>(bytes[at + byte]) << 8 * byte;
    return value;
}

} // namespace

std::vector<std::byte> Fog::toBytes() const {
    std::vector<std::byte> bytes;
    for (const std::uint64_t value : {fogIdentifier, fogFormatVersion})
        appendNumber(bytes, value, 4);
    appendNumber(bytes, bounds_.width(), 4);
    appendNumber(bytes, bounds_.height(), 4);
    appendNumber(bytes, std::llround(time_ * 1e6), 8);
    for (std::size_t first = 0, count = 0; first < cells_.size(); first += count) {
        const std::size_t most = std::min(longestRun, cells_.size() - first);
        for (count = 1; count < most && cells_[first + count] == cells_[first];)
            ++count;
        appendNumber(bytes, count, 2);
        appendNumber(bytes, cells_[first], 2);
    }
    appendNumber(bytes, XXH3_64bits(bytes.data(), bytes.size()), fogChecksumBytes);
    return bytes;
}

Result<Fog> Fog::fromBytes(std::span<const std::byte> bytes, const Grid& grid,
                           const std::string& fileName) {
    const auto refusal = [&](std::size_t at, const std::string& cause) {
        return Error{"byte " + std::to_string(at) + ": " + cause, fileName};
    };
    if (bytes.size() < fogHeaderBytes + fogChecksumBytes || numberAt(bytes, 0, 4) != fogIdentifier)
        return refusal(0, "this is not a Waysmith fog file");
    if (const std::uint64_t version = numberAt(bytes, 4, 4); version > fogFormatVersion) {
        return refusal(4, "the fog has format version " + std::to_string(version) +
                              ", but this Waysmith reads up to version 1; use a newer one");
    }
    const std::size_t end = bytes.size() - fogChecksumBytes;
    if (numberAt(bytes, end, fogChecksumBytes) != XXH3_64bits(bytes.data(), end))
        return refusal(end, "the checksum is wrong; the file is damaged or cut short");
    const auto sizeText = [](std::uint64_t width, std::uint64_t height) {
        return std::to_string(width) + " x " + std::to_string(height);
    };
    if (const std::string size = sizeText(numberAt(bytes, 8, 4), numberAt(bytes, 12, 4));
        size != sizeText(grid.width, grid.height)) {
        return refusal(8, "the fog is for a " + size + " map, and this one is " +
                              sizeText(grid.width, grid.height));
    }

    Fog fog(grid);
    fog.time_ = static_cast<double>(numberAt(bytes, 16, 8)) / 1e6;
    std::size_t next = 0;
    for (std::size_t at = fogHeaderBytes; at + 4 <= end; at += 4) {
        const std::size_t stop = next + static_cast<std::size_t>(numberAt(bytes, at, 2));
        const auto value = static_cast<Packed>(numberAt(bytes, at + 2, 2));
        if (stop > fog.cells_.size()) return refusal(at, "there are more cells than the map has");
        for (; next < stop && value != 0; ++next) {
            const Cell cell{static_cast<int>(next) % grid.width,
                            static_cast<int>(next) / grid.width};
            fog.cells_[next] = value;
            fog.touched_ = fog.touched_.joinedWith(CellRect::of(cell));
        }
        next = stop;
    }
    if (next < fog.cells_.size()) return refusal(end, "there are fewer cells than the map has");
    return fog;
}

} // namespace waysmith
