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

/// The key of one that comes from a tileset or a group starts with "tileset." or "group.", once for
/// each step away. Nearer ones then win.
using SourceProperties = std::map<std::string, std::string>;

enum class SourceForm : std::uint8_t { Point, Line, Area };

/// A collision shape.
struct SourceShape {
    SourceForm form = SourceForm::Area;
    std::vector<Point> points{};
    SourceProperties properties{};
};

/// A tile, a value of an integer grid, or a colour. One that is placed flipped or turned may be
/// listed again under the same name.
struct SourceTile {
    std::string name{}; ///< It must stay the same when the file is edited.
    SourceProperties properties{};
    bool collides = false; ///< With no `shapes`, it does so in all of its cell.
    std::optional<Colour> colour{};
    std::vector<SourceShape> shapes{}; ///< In cells, from the centre of its own.
    /// The terrains of its editor's terrain brush, at its corners and sides, likewise. An empty
    /// name is a corner with none. Rules know each as the property "terrain set".
    std::vector<std::pair<Point, std::string>> parts{};
    QString tileset{}; ///< The file that all maps with this tile share, if there is one.
};

struct SourceLayer {
    std::string name{};
    std::vector<std::string> groups{};  ///< The outermost first.
    std::vector<std::uint32_t> tiles{}; ///< Row by row: 0 for none, or 1 + an index into the map's.
    SourceProperties properties{};      ///< With those of its groups.
    Point offset{};              ///< How far its tiles lie from their cells, up to half of one.
    bool isDrawnByRules = false; ///< From another layer, so its name says nothing of what blocks.
};

struct SourceObject {
    using Form = SourceForm;

    std::string id{}; ///< Likewise stable.
    std::string name{};
    std::string type{};
    std::string layer{};
    Form form = Form::Point;
    std::vector<Point> points{}; ///< Positions on the grid: one, a line's, or an outline's.
    SourceProperties properties{};
    std::uint32_t tile = 0;            ///< That it shows, numbered as in a layer.
    std::vector<SourceShape> shapes{}; ///< Its collision shapes, as positions on the grid.
    std::vector<std::string> groups{}; ///< Of its layer.
    SourceProperties layerProperties{};
    bool isScenery = false; ///< Then it can block, but is never a marker or a patrol.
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
    /// Whether the game is known to collide with shapes alone. Nothing then blocks for its name.
    bool hasPhysics = false;
    QStringList missing{}; ///< The files that it names and that are not there.
    QStringList files{};   ///< The host lists here all that it names.
};

struct MapExport {
    const Level& level;
    QString extension;           ///< In lower case.
    std::vector<Colour> colours; ///< Different for each terrain.
    /// The rest of the level. A format that can hide this text in its file, and give each tile a
    /// "terrain" property with the terrain's name, brings the level back whole.
    std::string carried;
    QString fileName{}; ///< Without its folder.
};

/// Called on any thread, and on several at once. Its options are "level", a name, "art", a
/// flag, and "located", which is for `namedFile`.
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
