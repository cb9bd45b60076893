// The interface of a plugin that reads another editor's maps. It says what a file holds, and the
// host turns that into a level by the user's mapping.
#pragma once

#include <waysmith/plugin/level_format.hpp>
#include <waysmith/plugin/version.hpp>

#include <QImage>
#include <QtPlugin>

namespace waysmith {

/// Of all layers together.
inline constexpr std::size_t maxSourceCells = 200'000'000;
/// Of the longer side of a map's art, in pixels.
inline constexpr int maxArtSide = 4096;

using SourceProperties = std::map<std::string, std::string>;

/// A tile, a value of an integer grid, or a colour.
struct SourceTile {
    std::string name{}; ///< It must stay the same when the file is edited.
    SourceProperties properties{};
    bool collides = false; ///< Whether it has collision shapes.
    std::optional<Colour> colour{};
};

struct SourceLayer {
    std::string name{};
    std::vector<std::string> groups{};  ///< The outermost first.
    std::vector<std::uint32_t> tiles{}; ///< Row by row: 0 for none, or 1 + an index into the map's.
};

struct SourceObject {
    enum class Form : std::uint8_t { Point, Line, Area };

    std::string id{}; ///< Likewise stable.
    std::string name{};
    std::string type{};
    std::string layer{};
    Form form = Form::Point;
    std::vector<Point> points{}; ///< Positions on the grid: one, a line's, or an outline's.
    SourceProperties properties{};
};

struct SourceMap {
    Grid grid{};
    Cell origin{};             ///< The file's own coordinates of cell 0,0.
    std::vector<bool> onMap{}; ///< Row by row. Empty if every cell is.
    std::vector<SourceTile> tiles{};
    std::vector<SourceLayer> layers{}; ///< The lowest first.
    std::vector<SourceObject> objects{};
    bool holdsObjects = false;         ///< Whether the format can, even if this file has none.
    std::vector<std::string> levels{}; ///< If the file holds several, their names.
    std::string level{};               ///< The one that was read.
    std::string carried{}; ///< What `MapExport::carried` held, if this file was exported.
    QImage art{};          ///< Over the grid's extent, if it was asked for.
    QStringList warnings{};
};

struct MapExport {
    const Level& level;
    QString extension;           ///< In lower case.
    std::vector<Colour> colours; ///< Different for each terrain.
    /// The rest of the level. A format that can hide this text in its file, and give each tile a
    /// "terrain" property with the terrain's name, brings the level back whole.
    std::string carried;
};

/// Called on any thread, and on several at once. Its options are "level", a name, and "art", a
/// flag.
class MapFormat {
public:
    virtual ~MapFormat() = default;

    [[nodiscard]] virtual std::vector<FormatInfo> mapFormatInfos() const = 0;
    [[nodiscard]] virtual Result<SourceMap> readMap(const SourceFile& file) const = 0;
    [[nodiscard]] virtual Result<ExportedLevel> writeMap(const MapExport& /*map*/) const {
        return Error{"this format cannot be written"};
    }
};

} // namespace waysmith

#define WAYSMITH_MAP_FORMAT_IID "waysmith.MapFormat/" WAYSMITH_PLUGIN_VERSION
Q_DECLARE_INTERFACE(waysmith::MapFormat, WAYSMITH_MAP_FORMAT_IID)
