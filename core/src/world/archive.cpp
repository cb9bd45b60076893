#include "world/archive.hpp"

#include "bake/envelope.hpp"
#include "level_file/level_outline.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/members.hpp>

#include <bit>
#include <cmath>

namespace waysmith {
namespace {

constexpr std::string_view saveMark = "WSSV";
/// A smaller argument stands in a value's first byte. From this on, those bits give its width.
constexpr unsigned firstWidth = 24;

Result<std::string> runningOutline(const Level& level) {
    Level running{.markers = level.markers,
                  .volume = level.volume,
                  .obstacles = level.obstacles,
                  .bake = level.bake,
                  .world = level.world};
    forEachMember([&](const auto& member) {
        if ((member.traits & IsBaked) != 0) running.*member.part = level.*member.part;
    });
    return outlineText(running);
}

} // namespace

Archive Archive::ofSave() {
    Archive archive;
    archive.version_ = 1;
    return archive;
}

Result<Archive> Archive::open(std::span<const std::byte> saved) {
    const std::string_view text(reinterpret_cast<const char*>(saved.data()), saved.size());
    if (!text.starts_with(saveMark)) return Error{"byte 0: this is not a saved Waysmith world"};
    if (saved.size() < saveMark.size() + checksumBytes || !checksumHolds(saved))
        return Error{"byte " + std::to_string(saved.size()) +
                     ": the checksum does not match, so the save is cut short or damaged"};
    Archive archive(text.substr(saveMark.size(), text.size() - saveMark.size() - checksumBytes));
    std::int64_t& version = archive.version_;
    if (archive.expect(archive.read().type == Type::Array)) archive(version);
    if (version > saveFormatVersion)
        return Error{"the save has format version " + std::to_string(version) +
                     ", but this Waysmith reads up to version " +
                     std::to_string(saveFormatVersion) + "; use a newer one"};
    if (archive.fault_) return *archive.fault_;
    return archive;
}

Result<std::vector<std::byte>> Archive::bytes() const {
    if (fault_) return *fault_;
    Archive head;
    head.written_ = saveMark;
    head.write(Type::Array, count_ + 1);
    head.write(Type::Whole, static_cast<std::uint64_t>(version_));
    std::vector<std::byte> saved(head.written_.size() + written_.size() + checksumBytes);
    std::memcpy(saved.data(), head.written_.data(), head.written_.size());
    std::memcpy(&saved[head.written_.size()], written_.data(), written_.size());
    writeChecksum(saved);
    return saved;
}

void Archive::fail(const std::string& cause) {
    if (!fault_) fault_ = {isLoading_ ? "value " + std::to_string(count_) + ": " + cause : cause};
}

void Archive::write(Type type, std::uint64_t argument) {
    const auto bytes = (static_cast<std::size_t>(std::bit_width(argument)) + 7) / 8;
    write({type, argument < firstWidth ? 0 : std::bit_ceil(bytes), argument});
}

void Archive::write(Head head) {
    ++count_;
    const std::uint64_t low =
        head.width == 0 ? head.argument : firstWidth + std::countr_zero(head.width);
    written_ += static_cast<char>(static_cast<unsigned>(head.type) | low);
    for (std::size_t index = head.width; index-- > 0;)
        written_ += static_cast<char>(head.argument >> 8 * index);
}

Archive::Head Archive::read() {
    ++count_;
    if (!expect(!left_.empty())) return {};
    const auto first = static_cast<std::uint8_t>(left_.front());
    const unsigned low = first & 0x1fU;
    Head head{static_cast<Type>(first & 0xe0U), low < firstWidth ? 0 : 1U << (low - firstWidth),
              low < firstWidth ? low : 0};
    if (!expect(head.width <= sizeof head.argument && head.width < left_.size())) return {};
    for (const char byte : left_.substr(1, head.width))
        head.argument = head.argument << 8U | static_cast<std::uint8_t>(byte);
    left_.remove_prefix(1 + head.width);
    return head;
}

void Archive::keep(std::int64_t& number) {
    if (!isLoading_) {
        const auto bits = static_cast<std::uint64_t>(number);
        write(number < 0 ? Type::Negative : Type::Whole, number < 0 ? ~bits : bits);
        return;
    }
    const auto [type, width, bits] = read();
    const auto value = static_cast<std::int64_t>(type == Type::Whole ? bits : ~bits);
    number = expect(type == Type::Whole || type == Type::Negative) ? value : 0;
}

void Archive::keep(double& number) {
    if (!isLoading_) {
        const float narrow = std::abs(number) < 1e38 ? static_cast<float>(number) : 0;
        write(static_cast<double>(narrow) == number
                  ? Head{Type::Float, sizeof narrow, std::bit_cast<std::uint32_t>(narrow)}
                  : Head{Type::Float, sizeof number, std::bit_cast<std::uint64_t>(number)});
        return;
    }
    const auto [type, width, bits] = read();
    // Of the 16-bit ones, a save may hold only the two infinities.
    const bool isInfinite = width == 2 && (bits & 0x7fffU) == 0x7c00;
    if (!expect(type == Type::Float && (width >= sizeof(float) || isInfinite))) {
        number = 0;
    } else if (isInfinite) {
        number = bits >> 15U == 0 ? HUGE_VAL : -HUGE_VAL;
    } else {
        number = width == sizeof number
                     ? std::bit_cast<double>(bits)
                     : static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
}

void Archive::keep(std::string& bytes) {
    if (!isLoading_) {
        write(Type::Bytes, bytes.size());
        written_ += bytes;
        return;
    }
    const auto [type, width, size] = read();
    bytes = left_.substr(0, expect(type == Type::Bytes && size <= left_.size())
                                ? static_cast<std::size_t>(size)
                                : 0);
    left_.remove_prefix(bytes.size());
}

std::size_t Archive::keepCount(std::size_t count) {
    keep(count);
    return !isLoading_ || expect(count <= left_.size()) ? count : 0;
}

void Archive::keepOutline(Level& level) {
    Grid size = level.grid.oneFloor();
    auto outline = isLoading_ ? std::string() : runningOutline(level);
    if (!outline) {
        fail(outline.error().cause);
        return;
    }
    (*this)(size.width, size.height, *outline);
    if (isLoading_) {
        auto read = parseOutline(*outline, size);
        if (!read) fail(read.error().cause);
        if (fault_) return;
        level = *std::move(read);
    }
}

void Archive::keep(Level& level) {
    keepOutline(level);
    keepCells(level.cells, level.grid.bounds(), TerrainId{0});
    keepCells(level.heights, level.grid.bounds(), HeightSteps{0});
    keepCells(level.penalties, level.grid.bounds(), ExtraPenalty{0});
}

} // namespace waysmith
