// The Moving AI Lab benchmark formats: `.map` grids, `.3dmap` voxels, and their lists of queries.
#pragma once

#include <waysmith/plugin/level_format.hpp>
#include <waysmith/plugin/scenario_format.hpp>
#include <waysmith/plugin/scene_format.hpp>

#include <QObject>

namespace waysmith::movingai {

class Plugin final : public QObject,
                     public LevelFormat,
                     public ScenarioFormat,
                     public SceneFormat,
                     public FlightListFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_LEVEL_FORMAT_IID)
    Q_INTERFACES(waysmith::LevelFormat waysmith::ScenarioFormat)
    Q_INTERFACES(waysmith::SceneFormat waysmith::FlightListFormat)

public:
    [[nodiscard]] FormatInfo levelFormatInfo() const override;
    [[nodiscard]] Result<ImportedLevel> readLevel(const SourceFile& file) const override;
    [[nodiscard]] Result<ExportedLevel> writeLevel(const Level& level) const override;

    [[nodiscard]] FormatInfo scenarioFormatInfo() const override;
    [[nodiscard]] Result<Scenario> readScenario(const SourceFile& file) const override;

    [[nodiscard]] FormatInfo sceneFormatInfo() const override;
    [[nodiscard]] Result<VolumeScene> readScene(const SourceFile& file) const override;

    [[nodiscard]] FormatInfo flightListFormatInfo() const override;
    [[nodiscard]] Result<std::vector<FlightRow>> readFlights(const SourceFile& file) const override;
};

} // namespace waysmith::movingai
