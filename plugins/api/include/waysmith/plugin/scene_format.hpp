// The interfaces of plugins that read 3D scenes, and lists of flights with known lengths.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/plugin/file_format.hpp>
#include <waysmith/plugin/version.hpp>
#include <waysmith/volume/scene.hpp>

#include <QtPlugin>

namespace waysmith {

/// Called on any thread, and on several at once.
class SceneFormat {
public:
    virtual ~SceneFormat() = default;

    [[nodiscard]] virtual FormatInfo sceneFormatInfo() const = 0;
    [[nodiscard]] virtual Result<VolumeScene> readScene(const SourceFile& file) const = 0;
};

struct FlightRow {
    Point3 start{};
    Point3 goal{};
    double length = 0;
    int line = 0;
};

/// Likewise.
class FlightListFormat {
public:
    virtual ~FlightListFormat() = default;

    [[nodiscard]] virtual FormatInfo flightListFormatInfo() const = 0;
    [[nodiscard]] virtual Result<std::vector<FlightRow>>
    readFlights(const SourceFile& file) const = 0;
};

} // namespace waysmith

#define WAYSMITH_SCENE_FORMAT_IID "waysmith.SceneFormat/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::SceneFormat, WAYSMITH_SCENE_FORMAT_IID)
#define WAYSMITH_FLIGHT_LIST_FORMAT_IID "waysmith.FlightListFormat/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::FlightListFormat, WAYSMITH_FLIGHT_LIST_FORMAT_IID)
