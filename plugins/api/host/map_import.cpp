#include "host/map_import.hpp"

#include "host/import/map_guess.hpp"
#include "host/import/map_objects.hpp"
#include "host/import/map_words.hpp"
#include "host/import/shared_rules.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/footprints.hpp>
#include <waysmith/level/level_file.hpp>
#include <waysmith/plugin/map_art.hpp>
#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

#include <QCoreApplication>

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

struct MapImport {
    Q_DECLARE_TR_FUNCTIONS(MapImport)
};

Layer<std::uint8_t> greysAs(const SourceMap& map, const Grid& fine, std::string_view meaning) {
    Layer greys(fine.width, fine.height, std::uint8_t{0});
    const int parts = fine.width / map.grid.width;
    forEachCell(fine.bounds(), [&](Cell cell) {
        const std::uint32_t tile =
            map.layers[0]
                .tiles[static_cast<std::size_t>(cell.y / parts) * map.grid.width + cell.x / parts];
        if (tile == 0) return;
        const int grey = map.tiles[tile - 1].colour->red;
        greys.set(cell,
                  static_cast<std::uint8_t>(meaning == "height" ? grey : (255 - grey) * 100 / 255));
    });
    return greys;
}

/// The layer that grey fills is the source's alone. `part` is what the level has of the map.
void applyGrey(const SourceMap& map, const Grid& fine, CellRect part, Level& level) {
    if (map.layers.empty() || !isAllGrey(map)) return;
    const auto rule =
        std::ranges::find(level.import.rules, ImportRule::Match::Grey, &ImportRule::match);
    for (const auto& [name, layer] :
         {std::pair("height", &level.heights), std::pair("penalty", &level.penalties)}) {
        const Layer<std::uint8_t> greys = cutFrom(greysAs(map, fine, name), part);
        // What an earlier mapping made of the same greys goes with that mapping.
        if (rule != level.import.rules.end() && rule->becomes == name) {
            *layer = withFirstFloor(*layer, greys);
        } else if (cutFrom(*layer, greys.bounds()) == greys) {
            *layer = withFirstFloor(*layer, Layer(part.width(), part.height(), std::uint8_t{0}));
        }
    }
}

/// An edge on which the user has added, changed or removed something stays as the user has it.
/// `corner` is the source's cell that is 0,0 for `fresh`.
void applyBarriers(const std::vector<Barrier>& fresh, Cell corner, Level& level) {
    using Edge = std::array<int, 4>;
    const auto edgeOf = [](const Barrier& barrier) {
        return std::min(Edge{barrier.from.y, barrier.from.x, barrier.to.y, barrier.to.x},
                        Edge{barrier.to.y, barrier.to.x, barrier.from.y, barrier.from.x});
    };
    ImportLink& link = level.import;
    std::map<Edge, Barrier> earlier;
    for (const auto& [kind, edges] : {std::pair(Barrier::Kind::Wall, &link.walls),
                                      std::pair(Barrier::Kind::Ledge, &link.ledges)}) {
        for (const auto& [from, to] : std::exchange(*edges, {})) {
            const Barrier barrier{from - link.origin, to - link.origin, kind};
            earlier[edgeOf(barrier)] = barrier;
        }
    }
    std::set<Edge> users;
    std::erase_if(level.barriers, [&](const Barrier& barrier) {
        const auto old = earlier.extract(edgeOf(barrier));
        if (old && old.mapped() == barrier) return true;
        users.insert(edgeOf(barrier));
        return false;
    });
    const CellRect floor = level.grid.floorBounds(0);
    for (const Barrier& own : fresh) {
        const Barrier barrier{own.from + corner - link.origin, own.to + corner - link.origin,
                              own.kind};
        if (!floor.contains(barrier.from) || !floor.contains(barrier.to)) continue;
        (own.kind == Barrier::Kind::Wall ? link.walls : link.ledges)
            .emplace_back(own.from + corner, own.to + corner);
        if (!users.contains(edgeOf(barrier)) && !earlier.contains(edgeOf(barrier)))
            level.barriers.push_back(barrier);
    }
}

/// Moves the world origin so that each cell is where the source has it.
void placeInWorld(Level& level) {
    if (level.import.isPlaced || level.import.origin == Cell{}) return;
    level.import.isPlaced = true;
    // One that the user has set already allows for the shift.
    if (level.world.origin != Point3{}) return;
    const Grid grid = level.grid.oneFloor();
    const Cell first = Cell{} - level.import.origin;
    const Grid source = gridOver(grid, CellRect{0, 0, 2, 2}.shiftedBy(first));
    level.world.origin = level.world.toWorld(grid, source.centre({}) - grid.centre(first));
}

void warnOfDoubts(const SourceMap& map, const MappedCells& mapped, const Level& level,
                  QStringList& warnings) {
    if (!map.carried.empty()) return;
    if (!hasAnythingInTheWay({.grid = mapped.grid,
                              .terrains = level.terrains,
                              .barriers = mapped.barriers,
                              .objects = level.objects,
                              .cells = mapped.cells}))
        warnings << MapImport::tr(
            "nothing in it blocks movement; say which layers or tiles are walls");

    // Where ground is drawn, a place with none may be no ground.
    std::array<std::size_t, 2> open{};
    std::size_t index = 0;
    const int parts = level.import.subdivision;
    const bool isRuled =
        std::ranges::count(level.import.rules, ImportRule::Match::Empty, &ImportRule::match) > 0;
    forEachCell(isRuled ? CellRect() : map.grid.bounds(), [&](Cell tile) {
        const bool hasTile = std::ranges::any_of(
            map.layers, [&](const SourceLayer& layer) { return layer.tiles[index] != 0; });
        const TerrainId terrain = mapped.cells.at({tile.x * parts, tile.y * parts});
        if (terrain != TerrainId::Outside &&
            !level.terrains[static_cast<std::size_t>(terrain)].blocksMovement)
            ++open.at(hasTile ? 1 : 0);
        ++index;
    });
    if (const auto [bare, drawn] = open; bare > 0 && 4 * drawn >= bare)
        warnings << counted(bare, MapImport::tr("1 place with no tile is taken to be open ground"),
                            MapImport::tr("%1 places with no tile are taken to be open ground"));
}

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
                             {MapImport::tr("the level that it carries is left out: %1")
                                  .arg(QString::fromStdString(carried.error().cause))}};
    auto level = reshaped(*carried, map.grid.bounds());
    if (!level) return level.error();
    // A picture of hexes is a picture like any other.
    if (map.grid.isHex() && level->grid.layout != map.grid.layout)
        return ImportedLevel{
            *fresh,
            {MapImport::tr("the level that it carries is left out: its hexes lie another way")}};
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
    const auto hasTile = [&](const SourceObject& object) {
        return object.tile <= map.tiles.size();
    };
    if (std::ranges::all_of(map.layers, fits) && std::ranges::all_of(map.objects, hasTile) &&
        (map.onMap.empty() || map.onMap.size() == map.grid.cellCount()))
        return std::nullopt;
    return Error{"its format plugin gave layers that do not fit the map"};
}

void tellTilesApart(SourceMap& map, const QString& path) {
    std::map<std::string, std::set<QString>> tilesets;
    for (const SourceTile& tile : map.tiles) {
        if (!tile.tileset.isEmpty()) tilesets[tile.name].insert(tile.tileset);
    }
    for (SourceTile& tile : map.tiles) {
        if (!tile.tileset.isEmpty() && tilesets[tile.name].size() > 1)
            tile.name +=
                " @" + QFileInfo(path).absoluteDir().relativeFilePath(tile.tileset).toStdString();
    }
}

Result<ImportedLevel> startOfImport(const SourceMap& map, const QString& path, const Level* model) {
    auto start = levelUnder(map);
    if (!start) return Error{start.error().cause, path.toStdString()};
    Level& level = start->level;
    changeNamedFiles(level, [&](const QString& named) { return pathBeside(path, named); });
    addNamedTerrains(map, level);
    level.import = {.source = QFileInfo(path).absoluteFilePath().toStdString(), .guesses = true};
    if (model != nullptr) {
        level.terrains = model->terrains;
        level.profiles = model->profiles;
        level.wallCost = model->wallCost;
        level.import.rules = model->import.rules;
        level.import.guesses = model->import.guesses;
        level.import.located = model->import.located;
    }
    if (map.carried.empty()) {
        auto shared = withSharedRules(map, level);
        if (!shared) return shared.error();
        level = *std::move(shared);
        return start;
    }
    // The map's markers may have been moved or deleted since they were exported.
    for (const Marker& marker :
         std::span(level.markers).first(map.holdsObjects ? level.markers.size() : 0))
        level.import.markers[marker.name] = {};
    return start;
}

Result<Level> withSubdivision(const SourceMap& map, const Level& level, int subdivision) {
    if (subdivision == level.import.subdivision) return level;
    if (!map.carried.empty()) return Error{"it carries a whole level, which cannot be subdivided"};
    const auto grid = subdivided(map.grid, subdivision);
    auto fine = grid ? Level::create(*grid) : grid.error();
    if (!fine) return fine;
    fine->terrains = level.terrains;
    fine->profiles = level.profiles;
    fine->wallCost = level.wallCost;
    fine->import = level.import;
    fine->import.subdivision = subdivision;
    return fine;
}

Result<ImportedLevel> finishImport(const SourceMap& map, const ImportedLevel& start) {
    auto imported = applyMapping(map, start.level);
    if (!imported) return Error{imported.error().cause, start.level.import.source};
    imported->warnings = map.warnings + start.warnings + imported->warnings;
    if (!map.carried.empty()) imported->level.import = {};
    return imported;
}

Result<ImportedLevel> applyMapping(const SourceMap& map, Level level, ImportReasons* reasons) {
    // The source's cells and objects go on the first floor, so its own is put there meanwhile.
    if (const int floor = level.import.floor; floor != 0) {
        auto applied = applyMapping(map, *withFloorsSwapped(level, 0, floor), reasons);
        if (applied) applied->level = *withFloorsSwapped(applied->level, 0, floor);
        return applied;
    }
    QStringList warnings;
    const int parts = level.import.subdivision;
    const auto fine = subdivided(map.grid, parts);
    if (!fine) return fine.error();
    const Cell corner{map.origin.x * parts, map.origin.y * parts};
    const CellRect covered = fine->bounds().shiftedBy(corner);
    const bool isAgain = wasImported(level);
    if (!isAgain) level.import.origin = corner;
    if (map.carried.empty()) placeInWorld(level);
    if (isAgain) {
        const CellRect frame = frameFor(level, covered);
        const auto fitted = reshaped(level, frame.shiftedBy(Cell{} - level.import.origin));
        if (!fitted) return fitted.error();
        if (fitted->grid.layout != gridOver(*fine, frame.shiftedBy(Cell{} - corner)).layout)
            return Error{"its cells have another shape or layout now; open it as a new level"};
        level = *fitted;
    }
    renewGuesses(map, level, warnings);
    const auto mapped =
        mapCells(map, *fine, level, wallsInPlaceOfProps(map, level), warnings, reasons);
    if (!mapped) return mapped.error();
    const CellRect part = level.grid.floorBounds(0).shiftedBy(level.import.origin - corner);
    const Layer<TerrainId> fresh = withFirstFloor(level.cells, cutFrom(mapped->cells, part));
    level.cells = isAgain ? withRepainted(fresh, level) : fresh;
    level.import.cells = fresh;
    level.import.covered = covered;
    level.import.level = map.level;
    applyBarriers(mapped->barriers, corner, level);
    applyGrey(map, *fine, part, level);
    importObjects(map, mapped->objectRules, level, warnings);
    warnOfDoubts(map, *mapped, level, warnings);
    if (auto fault = level.fault()) return *fault;
    return ImportedLevel{std::move(level), warnings};
}

bool hasAnythingInTheWay(const Level& level) {
    const auto used = terrainsInUse(level);
    for (std::size_t terrain = 0; terrain < level.terrains.size(); ++terrain) {
        if (used.test(terrain) && level.terrains[terrain].blocksMovement) return true;
    }
    return !level.barriers.empty() || std::ranges::any_of(level.objects, isInTheWay);
}

Result<ImportedLevel> importedAgain(const SourceMap& map, const Level& level) {
    const auto shared = withSharedRules(map, level);
    return shared ? finishImport(map, {*shared}) : shared.error();
}

Result<MapExport> mapExportOf(const Level& level, const QString& path) {
    MapExport map{level, QFileInfo(path).suffix().toLower(), {}, {}, QFileInfo(path).fileName()};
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
