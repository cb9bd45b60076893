// A Tiled map or a world of them, as one `SourceMap`.
#include "map_reader.hpp"
#include "plugin.hpp"

#include <QDir>
#include <QPainter>
#include <QRegularExpression>

#include <deque>

namespace waysmith::tiled {
namespace {

constexpr std::size_t mostMaps = 10'000;

using PlacedMaps = std::vector<std::pair<QString, QPointF>>;

void addMatches(const Element& pattern, const QString& path, PlacedMaps& maps) {
    const QRegularExpression expression(pattern["regexp"]);
    if (expression.captureCount() != 2)
        pattern.refuse(Plugin::tr("the pattern \"%1\" must capture two numbers")
                           .arg(pattern["regexp"].left(60)));
    for (const QString& name : QFileInfo(path).absoluteDir().entryList(QDir::Files, QDir::Name)) {
        const QRegularExpressionMatch match = expression.match(name);
        if (match.hasMatch() && !name.endsWith(".wstiles"))
            maps.emplace_back(name,
                              QPointF(match.captured(1).toInt() * pattern.number("multiplierx", 1) +
                                          pattern.number("offsetx"),
                                      match.captured(2).toInt() * pattern.number("multipliery", 1) +
                                          pattern.number("offsety")));
    }
}

PlacedMaps mapsOfWorld(const Element& world, const QString& path) {
    PlacedMaps maps;
    for (const Element& entry : world.children) {
        if (entry.name == "map")
            maps.emplace_back(entry["filename"], QPointF(entry.number("x"), entry.number("y")));
        if (entry.name == "pattern") addMatches(entry, path, maps);
        if (maps.size() > mostMaps) world.refuse(Plugin::tr("it has over 10,000 maps"));
    }
    if (maps.empty())
        world.refuse(Plugin::tr("this world lists no maps, and none matches its patterns"));
    return maps;
}

Element mapIn(std::string_view text) {
    Element root = Element::parse(text);
    if (root.name != "map") root.refuse(Plugin::tr("this is not a Tiled map"));
    return root;
}

void readWorld(const SourceFile& file, SourceMap& map, Reading& reading,
               std::deque<MapReader>& readers) {
    for (const auto& placed : mapsOfWorld(Element::parse(file.contents), file.path)) {
        const QString path = reading.files.pathOf(file.path, placed.first);
        const auto text = file.readText(path);
        if (!text) {
            map.warnings << Plugin::tr("%1; it is left out")
                                .arg(QString::fromStdString(text.error().text()));
            continue;
        }
        tile_maps::within(path, [&] {
            readers.emplace_back(mapIn(*text), path, placed.second, placed.first + '/', reading);
        });
    }
    if (readers.empty())
        tile_maps::refuse(Plugin::tr("none of its maps can be read: %1").arg(map.warnings.last()));
}

SourceMap readMaps(const SourceFile& file) {
    SourceMap map;
    Reading reading{{file, map}};
    std::deque<MapReader> readers;
    const bool isWorld = file.path.endsWith(".world", Qt::CaseInsensitive);
    if (isWorld) {
        readWorld(file, map, reading, readers);
    } else {
        const Element& root =
            readers.emplace_back(mapIn(file.contents), file.path, QPointF(), QString(), reading)
                .root();
        map.carried = reading.files.propertiesOf(root)[carriedProperty];
    }
    // The first map sets the cells, which are numbered from the world's own corner.
    const MapReader& first = readers.front();
    const tile_maps::Lattice lattice =
        first.lattice().from(first.lattice().cellAt(first.projection().centreOf({})));
    CellRect cells;
    for (const MapReader& reader : readers)
        cells = cells.joinedWith(reader.cellsOn(lattice));
    tile_maps::MapSheet sheet(map, lattice, cells);
    for (MapReader& reader : readers) {
        if (!lattice.fits(reader.lattice()))
            map.warnings << Plugin::tr("%1 has tiles of another size or shape, and is laid on the "
                                       "first map's cells")
                                .arg(QFileInfo(reader.path()).fileName());
        tile_maps::within(reader.path(), [&] {
            if (isWorld || reader.projection().isStaggered()) reader.markOnMap(sheet);
            reader.addTo(sheet);
        });
    }
    sheet.finish();
    if (reading.tilesOffTheMap > 0)
        map.warnings << Plugin::tr("layers' offsets move tiles off the map, where only their "
                                   "collision shapes count: %1")
                            .arg(reading.tilesOffTheMap);
    if (!file.options.value("art").toBool()) return map;
    const QTransform toArt = sheet.beginArt(first.projection().tileSize().width());
    QPainter painter(&map.art);
    for (MapReader& reader : readers)
        reader.paint(painter, toArt);
    painter.end();
    return map;
}

} // namespace

Result<SourceMap> Plugin::readMap(const SourceFile& file) const {
    return tile_maps::resultOf([&] { return readMaps(file); });
}

} // namespace waysmith::tiled
