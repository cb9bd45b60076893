// Reading and writing files by their extension, through `.wslevel` and every format plugin.
#pragma once

#include "host/plugin_loader.hpp"

#include <waysmith/plugin/map_format.hpp>
#include <waysmith/plugin/scenario_format.hpp>
#include <waysmith/plugin/scene_format.hpp>
#include <waysmith/tools/authoring/floor_plan.hpp>
#include <waysmith/volume/octree.hpp>

#include <QCoreApplication>

#include <filesystem>

namespace waysmith {

inline constexpr QLatin1StringView levelExtension{"wslevel"};
inline constexpr QLatin1StringView bakeExtension{"wsnav"};

bool hasExtension(const QString& path, const QString& extension);
std::filesystem::path toFilePath(const QString& path);

/// Writes the files that belong beside an exported one.
[[nodiscard]] std::optional<Error> writeCompanions(const ExportedLevel& made, const QString& path);

/// How `readLevel` makes floors of a mesh. Lengths are in its units, after the scale.
struct MeshOptions {
    FloorSettings floors{};
    double scale = 1;
    bool areGiven = false; ///< Then any other kind of file is refused, as is a mesh with no floor.
};

/// How `readLevel` takes another editor's map. With none of these, the mapping is guessed.
struct ImportOptions {
    std::vector<std::string> walls{}; ///< Layers that are walls, all else being plain.
    std::string level{};              ///< Which one, of a file that holds several.
    std::string mapping{};            ///< A level whose terrains, profiles and mapping are used.
    bool isAgain = false; ///< For a level that was imported: follow its source as it is now.
    MeshOptions mesh{};
    int subdivision = 0; ///< Cells along each side of a tile. With 0, the mapping's, or else 1.
};

/// Cheap to copy and safe on any thread. Every error names the file.
class Formats {
    Q_DECLARE_TR_FUNCTIONS(Formats)

public:
    explicit Formats(const Plugins& plugins, ImportOptions options = {});

    /// `.wslevel` first, and other editors' maps last.
    [[nodiscard]] std::vector<FormatInfo> levelFormats() const;

    [[nodiscard]] std::vector<FormatInfo> sceneFormats() const;
    [[nodiscard]] bool isMap(const QString& path) const;
    [[nodiscard]] bool isScene(const QString& path) const;
    [[nodiscard]] bool isFlightList(const QString& path) const;

    /// The files that a level names have full paths in memory, and relative ones on disk. A 3D
    /// scene is read as a level that names it, with its floor plan for cells.
    [[nodiscard]] Result<ImportedLevel> readLevel(const QString& path) const;
    /// `level` is empty for the first. `located` is as in `ImportLink`.
    [[nodiscard]] Result<SourceMap>
    readMap(const QString& path, const std::string& level = {}, bool withArt = false,
            const std::map<std::string, std::string>& located = {}) const;
    [[nodiscard]] Result<SourceMap> readSource(const ImportLink& link, bool withArt) const {
        return readMap(QString::fromStdString(link.source), link.level, withArt, link.located);
    }
    /// What `writeLevel` would write there.
    [[nodiscard]] Result<ExportedLevel> encodeLevel(const Level& level, const QString& path) const;
    /// Atomic. The value lists what the format could not hold.
    [[nodiscard]] Result<QStringList> writeLevel(const Level& level, const QString& path) const;
    /// Such as a level's source, a map's tilesets and images, or a mesh's buffers. It reads the
    /// file.
    [[nodiscard]] QStringList filesNamedBy(const QString& path) const;
    [[nodiscard]] Result<Scenario> readScenario(const QString& path) const;
    /// Unless told not to, a file that states its unit and its up axis comes in metres, with y up.
    [[nodiscard]] Result<VolumeScene> readScene(const QString& path,
                                                bool usesFileUnits = true) const;
    /// For a level that is to name the scene.
    [[nodiscard]] static VolumeSettings volumeNaming(const QString& path);
    [[nodiscard]] bool makesFloors() const { return options_.mesh.areGiven; }
    [[nodiscard]] Result<std::vector<FlightRow>> readFlights(const QString& path) const;

    /// The file that the level names, scaled, or else the level raised.
    [[nodiscard]] Result<VolumeScene> sceneOf(const Level& level) const;
    /// On every core, and with its octree if it asks for one. `progress` is as in `WorkOptions`.
    [[nodiscard]] Result<std::vector<std::byte>>
    bakeWhole(const Level& level, const std::function<bool(double)>& progress) const;

private:
    template <class Format>
    struct Entry {
        const Format* format;
        FormatInfo info;
    };

    /// Null if there is none.
    template <class Format>
    static const Entry<Format>* entryFor(const std::vector<Entry<Format>>& entries,
                                         const QString& path, bool toWrite = false);

    [[nodiscard]] Result<ImportedLevel> levelFromScene(const QString& path) const;

    [[nodiscard]] Result<ImportedLevel> levelFromMap(const QString& path) const;
    [[nodiscard]] Result<ImportedLevel> levelFromFile(const QString& path) const;
    [[nodiscard]] Result<ImportedLevel> followingSource(const Level& level) const;
    [[nodiscard]] Result<ExportedLevel> exported(const Level& level, const QString& path) const;

    ImportOptions options_;
    std::vector<Entry<MapFormat>> maps_;
    std::vector<Entry<SceneFormat>> scenes_;
    std::vector<Entry<FlightListFormat>> flightLists_;
    std::vector<Entry<LevelFormat>> levels_;
    std::vector<Entry<ScenarioFormat>> scenarios_;
};

} // namespace waysmith
