// A baked `.wsnav` file, as a game loads it.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/level/cost_map.hpp>
#include <waysmith/volume/octree.hpp>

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

    /// It has no cells, and there are no profiles, in a file that holds only an octree.
    [[nodiscard]] const Grid& grid() const { return grid_; }
    /// `defaultProfile`, then the level's own.
    [[nodiscard]] const std::vector<std::string>& profileNames() const { return profileNames_; }
    [[nodiscard]] const std::vector<Marker>& markers() const { return markers_; }

    /// Costs nothing. The map shares the file's bytes and may outlive this object.
    [[nodiscard]] Result<CostMap> costMap(std::string_view profile = defaultProfile) const;
    /// Likewise.
    [[nodiscard]] Result<Octree> octree() const;

private:
    Navigation() = default;

    Grid grid_;
    std::optional<Octree> octree_;
    std::vector<std::string> profileNames_;
    std::vector<CostMap> maps_;
    std::vector<Marker> markers_;
};

} // namespace waysmith
