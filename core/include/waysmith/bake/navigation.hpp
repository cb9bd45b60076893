// A baked `.wsnav` file, as a game loads it.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/level/cost_map.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

/// Checked in full when it is opened, then read in place. Threads may share it.
class Navigation {
public:
    static Result<Navigation> open(const std::filesystem::path& file);
    /// `fileName` is used only in errors.
    static Result<Navigation> fromBytes(std::vector<std::byte> bytes,
                                        const std::string& fileName = {});

    [[nodiscard]] const Grid& grid() const { return maps_.front().grid(); }
    /// `defaultProfile`, then the level's own.
    [[nodiscard]] const std::vector<std::string>& profileNames() const { return profileNames_; }
    [[nodiscard]] const std::vector<Marker>& markers() const { return markers_; }

    /// Costs nothing. The map shares the file's bytes and may outlive this object.
    [[nodiscard]] Result<CostMap> costMap(std::string_view profile = defaultProfile) const;

private:
    Navigation() = default;

    std::vector<std::string> profileNames_;
    std::vector<CostMap> maps_;
    std::vector<Marker> markers_;
};

} // namespace waysmith
