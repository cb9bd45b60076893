// A baked `.wsnav` file, as a game loads it.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/level/cost_map.hpp>
#include <waysmith/volume/octree.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

/// Checked when it is opened, then read in place. Threads may share it.
class Navigation {
public:
    /// Reads the whole file into memory. Checking takes time in line with its size.
    static Result<Navigation> open(const std::filesystem::path& file);
    /// `fileName` is used only in errors.
    static Result<Navigation> fromBytes(std::vector<std::byte> bytes,
                                        const std::string& fileName = {});
    /// Copies nothing. The bytes must start at a multiple of 8, and stay as they are for as long as
    /// anything that came from them is used.
    static Result<Navigation> inPlace(std::span<const std::byte> bytes,
                                      const std::string& fileName = {});

    /// It has no cells, and there are no profiles, in a file that holds only an octree.
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Placement& placement() const { return placement_; }
    /// `defaultProfile`, then the level's own.
    [[nodiscard]] const std::vector<std::string>& profileNames() const { return profileNames_; }
    [[nodiscard]] const std::vector<Marker>& markers() const { return markers_; }
    /// Here and for profiles, a name in another letter case serves if none matches exactly.
    [[nodiscard]] Result<Cell> marker(std::string_view name) const;

    /// With the doors as they were saved, and the speed-up. Costs nothing. The map shares the
    /// file's bytes and may outlive this object.
    [[nodiscard]] Result<CostMap> costMap(std::string_view profile = defaultProfile) const;
    /// Likewise.
    [[nodiscard]] Result<Octree> octree() const;
    /// The level's own, for `FlightQuery::minOpening`.
    [[nodiscard]] double minOpening() const;
    /// From a cell's centre to the nearest thing that stops the profile, in cells: rounded down to
    /// a sixteenth, and at most 8.
    [[nodiscard]] Result<double> clearance(Cell cell,
                                           std::string_view profile = defaultProfile) const;
    /// Unpacks the terrains, heights, objects, patrols, skills and tables, for sight and play.
    [[nodiscard]] Result<Level> level() const;

private:
    Navigation() = default;
    static Result<Navigation> read(std::span<const std::byte> bytes,
                                   const std::shared_ptr<const void>& owner);

    std::span<const std::byte> bytes_;
    std::shared_ptr<const void> owner_;
    Grid grid_;
    Placement placement_;
    std::optional<Octree> octree_;
    std::vector<std::string> profileNames_;
    std::vector<CostMap> maps_;
    std::vector<Marker> markers_;
};

} // namespace waysmith
