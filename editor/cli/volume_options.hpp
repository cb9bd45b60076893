// The arguments that name a 3D scene and shape its octree, shared by the commands that fly.
#pragma once

#include "cli/command.hpp"

#include <waysmith/volume/flight.hpp>

namespace waysmith::cli {

/// "X,Y,Z".
Result<Point3> point3From(const std::string& flag, const std::string& text);

struct LoadedVolume {
    Octree octree;
    double minOpening = 0;
};

struct VolumeOptions {
    std::string radius{};
    std::string minSize{};
    std::string depth{};
    std::string scale{};

    std::vector<Argument> arguments();
    [[nodiscard]] bool areGiven() const { return !(radius + minSize + depth + scale).empty(); }

    /// From a scene, a level or a baked file. The root of an open scene grows to hold `reach`.
    [[nodiscard]] Result<LoadedVolume> load(const Formats& formats, const std::string& file,
                                            const std::vector<Point3>& reach = {}) const;
    [[nodiscard]] Result<Octree> build(const Formats& formats, Level level, const std::string& file,
                                       const std::vector<Point3>& reach = {}) const;
};

/// Why a point cannot be an end in this octree, if it cannot.
std::optional<std::string> beyondFault(const LoadedVolume& volume, const std::string& role,
                                       const Point3& point);

/// `scen` for a list of flights.
Result<Report> runFlights(const Toolkit& toolkit, const VolumeOptions& options,
                          const std::string& sceneFile, const std::string& listFile);

} // namespace waysmith::cli
