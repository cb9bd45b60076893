#include "world/archive.hpp"

#include "bake/envelope.hpp"
#include "level_file/level_outline.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/level/members.hpp>

#include <nlohmann/json.hpp>

namespace waysmith {
namespace {

constexpr std::string_view saveMark = "WSSV";
constexpr std::int64_t saveFormatVersion = 2;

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

struct Archive::Values {
    nlohmann::json all = nlohmann::json::array();
    std::size_t loaded = 0;

    /// Null past the end.
    const nlohmann::json& next() {
        static const nlohmann::json none;
        return loaded < all.size() ? all[loaded++] : none;
    }
};

Archive::Archive() : values_(std::make_unique<Values>()) {
    values_->all.push_back(1);
}
Archive::Archive(Archive&& other) noexcept = default;
Archive& Archive::operator=(Archive&& other) noexcept = default;
Archive::~Archive() = default;

std::int64_t Archive::version() const {
    return values_->all.front().get<std::int64_t>();
}

void Archive::raiseVersion(std::int64_t version) {
    values_->all.front() = std::max(version, this->version());
}

Result<Archive> Archive::open(std::span<const std::byte> saved) {
    const std::string_view text(reinterpret_cast<const char*>(saved.data()), saved.size());
    if (!text.starts_with(saveMark)) return Error{"byte 0: this is not a saved Waysmith world"};
    if (saved.size() < saveMark.size() + checksumBytes || !checksumHolds(saved))
        return Error{"byte " + std::to_string(saved.size()) +
                     ": the checksum does not match, so the save is cut short or damaged"};
    Archive archive;
    archive.isLoading_ = true;
    const std::string_view body =
        text.substr(saveMark.size(), text.size() - saveMark.size() - checksumBytes);
    archive.values_->all = nlohmann::json::from_cbor(body, true, false);
    std::int64_t version = 0;
    if (archive.expect(archive.values_->all.is_array())) archive(version);
    if (version > saveFormatVersion)
        return Error{"the save has format version " + std::to_string(version) +
                     ", but this Waysmith reads up to version " +
                     std::to_string(saveFormatVersion) + "; use a newer one"};
    if (archive.fault_) return *archive.fault_;
    return archive;
}

Result<std::vector<std::byte>> Archive::bytes() const {
    if (fault_) return *fault_;
    std::string text(saveMark);
    nlohmann::json::to_cbor(values_->all, text);
    std::vector<std::byte> saved(text.size() + checksumBytes);
    std::memcpy(saved.data(), text.data(), text.size());
    writeChecksum(saved);
    return saved;
}

bool Archive::isAtEnd() const {
    return values_->loaded == values_->all.size();
}

void Archive::fail(const std::string& cause) {
    if (!fault_)
        fault_ = {isLoading_ ? "the save's value " + std::to_string(values_->loaded) + ": " + cause
                             : cause};
}

void Archive::keep(std::int64_t& number) {
    if (!isLoading_) {
        values_->all.push_back(number);
        return;
    }
    const nlohmann::json& value = values_->next();
    number = expect(value.is_number_integer()) ? value.get<std::int64_t>() : 0;
}

void Archive::keep(double& number) {
    if (!isLoading_) {
        values_->all.push_back(number);
        return;
    }
    const nlohmann::json& value = values_->next();
    number = expect(value.is_number_float()) ? value.get<double>() : 0;
}

void Archive::keep(std::string& bytes) {
    if (!isLoading_) {
        values_->all.push_back(nlohmann::json::binary({bytes.begin(), bytes.end()}));
        return;
    }
    const nlohmann::json& value = values_->next();
    bytes.clear();
    if (expect(value.is_binary()))
        bytes.assign(value.get_binary().begin(), value.get_binary().end());
}

std::size_t Archive::keepCount(std::size_t count) {
    keep(count);
    return !isLoading_ || expect(count <= values_->all.size() - values_->loaded) ? count : 0;
}

void Archive::keep(Level& level) {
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
    keepCells(level.cells, level.grid.bounds(), TerrainId{0});
    keepCells(level.heights, level.grid.bounds(), HeightSteps{0});
    keepCells(level.penalties, level.grid.bounds(), ExtraPenalty{0});
}

} // namespace waysmith
