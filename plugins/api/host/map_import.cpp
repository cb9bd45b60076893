#include "host/map_import.hpp"

#include "host/map_guess.hpp"
#include "host/map_objects.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/plugin/map_art.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

#include <QCoreApplication>
#include <QRegularExpression>

#include <set>

namespace waysmith {
namespace {

template <class T>
Layer<T> withFirstFloor(Layer<T> all, const Layer<T>& first) {
    if (all.bounds() == first.bounds()) return first;
    std::vector<T> row(first.bounds().width());
    for (int y = 0; y < first.bounds().height(); ++y) {
        first.readRow({0, y}, row);
        all.writeRow({0, y}, row);
    }
    return all;
}

class TileMapper {
    Q_DECLARE_TR_FUNCTIONS(TileMapper)

public:
    using Match = ImportRule::Match;

    TileMapper(const SourceMap& map, const Level& level, QStringList& warnings) : map_(map) {
        for (const ImportRule& rule : level.import.rules) {
            if (rule.match == Match::Grey) grey_ = rule.becomes;
            if (rule.match >= Match::Grey) continue;
            const auto terrain =
                rule.becomes.empty() ? TerrainId::Outside : level.findTerrain(rule.becomes);
            if (terrain) {
                terrains_[{rule.match, rule.name}] = *terrain;
            } else {
                warnings << tr("the mapping names the terrain %1, which the level does not have")
                                .arg(QString::fromStdString(inQuotes(rule.becomes)));
            }
        }
        for (const SourceTile& tile : map.tiles)
            ofTile_.push_back(terrainOf(tile));
    }

    [[nodiscard]] Layer<TerrainId> cells() const {
        const Grid& grid = map_.grid;
        Layer cells(grid.width, grid.height, TerrainId{0});
        std::vector<TerrainId> row(grid.width);
        for (int y = 0; y < grid.height; ++y) {
            const std::size_t first = row.size() * y;
            std::ranges::fill(row, ruleFor(Match::Empty).value_or(TerrainId{0}));
            for (const SourceLayer& layer : map_.layers) {
                const auto usual = ruleFor(Match::Layer, layer.name);
                for (std::size_t x = 0; x < row.size(); ++x) {
                    if (const std::uint32_t tile = layer.tiles[first + x]; tile != 0)
                        row[x] = ofTile_[tile - 1].value_or(usual.value_or(row[x]));
                }
            }
            for (std::size_t x = 0; x < row.size() && !map_.onMap.empty(); ++x)
                row[x] = map_.onMap[first + x] ? row[x] : TerrainId::Outside;
            cells.writeRow({0, y}, row);
        }
        return cells;
    }

    /// The layer that grey fills is the source's alone. `part` is what the level has of the map.
    void applyGrey(Level& level, CellRect part) const {
        if (map_.layers.empty() || !isAllGrey(map_)) return;
        for (const auto& [name, layer] :
             {std::pair("height", &level.heights), std::pair("penalty", &level.penalties)}) {
            const Layer<std::uint8_t> greys = cutFrom(greysAs(name), part);
            // What an earlier mapping made of the same greys goes with that mapping.
            if (grey_ == name) {
                *layer = withFirstFloor(*layer, greys);
            } else if (cutFrom(*layer, greys.bounds()) == greys) {
                *layer =
                    withFirstFloor(*layer, Layer(part.width(), part.height(), std::uint8_t{0}));
            }
        }
    }

private:
    [[nodiscard]] Layer<std::uint8_t> greysAs(std::string_view meaning) const {
        Layer greys(map_.grid.width, map_.grid.height, std::uint8_t{0});
        for (int index = 0; index < std::ssize(map_.layers[0].tiles); ++index) {
            const std::uint32_t tile = map_.layers[0].tiles[index];
            if (tile == 0) continue;
            const int grey = map_.tiles[tile - 1].colour->red;
            greys.set(
                {index % map_.grid.width, index / map_.grid.width},
                static_cast<std::uint8_t>(meaning == "height" ? grey : (255 - grey) * 100 / 255));
        }
        return greys;
    }

    [[nodiscard]] std::optional<TerrainId> ruleFor(Match match,
                                                   const std::string& name = {}) const {
        const auto found = terrains_.find({match, name});
        return found != terrains_.end() ? std::optional(found->second) : std::nullopt;
    }

    [[nodiscard]] std::optional<TerrainId> terrainOf(const SourceTile& tile) const {
        if (const auto own = ruleFor(Match::Tile, tile.name)) return own;
        if (const auto named = tile.properties.find("terrain"); named != tile.properties.end()) {
            if (const auto own =
                    ruleFor(Match::Property, propertyText(named->first, named->second)))
                return own;
        }
        for (const auto& [key, value] : tile.properties) {
            if (const auto byProperty = ruleFor(Match::Property, propertyText(key, value)))
                return byProperty;
        }
        return tile.collides ? ruleFor(Match::Collision) : std::nullopt;
    }

    const SourceMap& map_;
    std::map<std::pair<Match, std::string>, TerrainId> terrains_;
    std::vector<std::optional<TerrainId>> ofTile_;
    std::string grey_;
};

/// The fresh cells, but for those that were painted since the last import.
Layer<TerrainId> withRepainted(Layer<TerrainId> fresh, const Level& level) {
    for (const std::size_t chunk : level.cells.chunksUnlike(level.import.cells)) {
        const CellRect area = fresh.chunkBounds(chunk);
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (level.cells.at({x, y}) != level.import.cells.at({x, y}))
                    fresh.set({x, y}, level.cells.at({x, y}));
            }
        }
    }
    return fresh;
}

/// In the source's coordinates. The level keeps its size, but grows on each side where the source
/// has grown past it, unless it was cropped there.
CellRect frameFor(const Level& level, CellRect covered) {
    const CellRect own = level.grid.floorBounds(0).shiftedBy(level.import.origin);
    const CellRect& old = level.import.covered;
    const CellRect both = own.joinedWith(covered);
    return {own.left > old.left ? own.left : both.left, own.top > old.top ? own.top : both.top,
            own.right < old.right ? own.right : both.right,
            own.bottom < old.bottom ? own.bottom : both.bottom};
}

Colour exportColour(const Terrain& terrain) {
    static const std::map<std::string, Colour> usual{{"road", {210, 169, 110}},
                                                     {"grass", {150, 205, 110}},
                                                     {"forest", {60, 130, 75}},
                                                     {"swamp", {122, 105, 60}},
                                                     {"water", {106, 174, 222}}};
    if (terrain.colour) return *terrain.colour;
    if (const auto found = usual.find(terrain.name); found != usual.end()) return found->second;
    return terrain.blocksMovement ? Colour{60, 64, 72} : Colour{238, 232, 213};
}

Result<ImportedLevel> levelUnder(const SourceMap& map) {
    const auto fresh = Level::create(map.grid);
    if (!fresh) return fresh.error();
    if (map.carried.empty()) return ImportedLevel{*fresh};
    const auto carried = parseLevel(map.carried);
    if (!carried)
        return ImportedLevel{*fresh,
                             {TileMapper::tr("the level that it carries is left out: %1")
                                  .arg(QString::fromStdString(carried.error().cause))}};
    auto level = reshaped(*carried, map.grid.bounds());
    if (!level) return level.error();
    // A picture of hexes is a picture like any other.
    if (map.grid.isHex() && level->grid.layout != map.grid.layout)
        return ImportedLevel{
            *fresh,
            {TileMapper::tr("the level that it carries is left out: its hexes lie another way")}};
    level->import = {};
    return ImportedLevel{*std::move(level)};
}

} // namespace

std::optional<Error> sourceMapFault(const SourceMap& map) {
    if (auto cause = gridFault(map.grid)) return Error{*cause};
    const auto fits = [&](const SourceLayer& layer) {
        return layer.tiles.size() == map.grid.cellCount() &&
               std::ranges::max(layer.tiles) <= map.tiles.size();
    };
    if (std::ranges::all_of(map.layers, fits) &&
        (map.onMap.empty() || map.onMap.size() == map.grid.cellCount()))
        return std::nullopt;
    return Error{"its format plugin gave layers that do not fit the map"};
}

Result<ImportedLevel> startOfImport(const SourceMap& map, const QString& path) {
    auto start = levelUnder(map);
    if (!start) return Error{start.error().cause, path.toStdString()};
    Level& level = start->level;
    changeNamedFiles(level, [&](const QString& named) { return pathBeside(path, named); });
    addNamedTerrains(map, level);
    level.import = {.source = QFileInfo(path).absoluteFilePath().toStdString(),
                    .rules = guessMapping(map, level)};
    if (map.carried.empty()) return start;
    level.import.rules.push_back({ImportRule::Match::Empty});
    // The map's markers may have been moved or deleted since they were exported.
    for (const Marker& marker :
         std::span(level.markers).first(map.holdsObjects ? level.markers.size() : 0))
        level.import.markers[marker.name] = {};
    return start;
}

Result<ImportedLevel> finishImport(const SourceMap& map, const ImportedLevel& start) {
    auto imported = applyMapping(map, start.level);
    if (!imported) return Error{imported.error().cause, start.level.import.source};
    imported->warnings = map.warnings + start.warnings + imported->warnings;
    if (!map.carried.empty()) imported->level.import = {};
    return imported;
}

Result<ImportedLevel> applyMapping(const SourceMap& map, Level level) {
    // The source's cells and objects go on the first floor, so its own is put there meanwhile.
    if (const int floor = level.import.floor; floor != 0) {
        auto applied = applyMapping(map, *withFloorsSwapped(level, 0, floor));
        if (applied) applied->level = *withFloorsSwapped(applied->level, 0, floor);
        return applied;
    }
    QStringList warnings;
    const CellRect covered = map.grid.bounds().shiftedBy(map.origin);
    const bool isAgain = level.import.cells.bounds() == level.grid.bounds();
    if (!isAgain) level.import.origin = map.origin;
    if (isAgain) {
        const CellRect frame = frameFor(level, covered);
        const auto fitted = reshaped(level, frame.shiftedBy(Cell{} - level.import.origin));
        if (!fitted) return fitted.error();
        if (fitted->grid.layout != gridOver(map.grid, frame.shiftedBy(Cell{} - map.origin)).layout)
            return Error{"its cells have another shape or layout now; open it as a new level"};
        if (fitted->grid.bounds() != level.grid.bounds())
            warnings << TileMapper::tr("the map has grown to %1 × %2")
                            .arg(frame.width())
                            .arg(frame.height());
        level = *fitted;
    }
    const TileMapper mapper(map, level, warnings);
    const CellRect part = level.grid.floorBounds(0).shiftedBy(level.import.origin - map.origin);
    const Layer<TerrainId> fresh = withFirstFloor(level.cells, cutFrom(mapper.cells(), part));
    level.cells = isAgain ? withRepainted(fresh, level) : fresh;
    level.import.cells = fresh;
    level.import.covered = covered;
    level.import.level = map.level;
    mapper.applyGrey(level, part);
    importObjects(map, level, warnings);
    if (auto fault = level.fault()) return *fault;
    return ImportedLevel{std::move(level), warnings};
}

Result<MapExport> mapExportOf(const Level& level, const QString& extension) {
    MapExport map{level, extension, {}, {}};
    std::set<std::tuple<int, int, int>> taken;
    for (const Terrain& terrain : level.terrains) {
        Colour colour = exportColour(terrain);
        while (!taken.emplace(colour.red, colour.green, colour.blue).second)
            colour.blue = static_cast<std::uint8_t>(colour.blue + 7);
        map.colours.push_back(colour);
    }
    // Short rows end in cells off the map, so one full row gives the size.
    Level rest = level;
    rest.import = {};
    rest.cells = Layer(level.grid.width, level.grid.height, TerrainId::Outside);
    auto text = levelText(rest);
    if (!text) return text.error();
    map.carried = *std::move(text);
    map.carried.resize(map.carried.rfind("\"rows\""));
    map.carried += R"("rows": [")" + std::string(level.grid.width, ' ') + '"';
    for (int y = 1; y < level.grid.height; ++y)
        map.carried += ",\"\"";
    map.carried += "]}";
    return map;
}

} // namespace waysmith
