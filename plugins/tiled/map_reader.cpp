#include "map_reader.hpp"

#include "plugin.hpp"

#include <waysmith/geometry/vectors.hpp>

#include <QPainter>

#include <numeric>

namespace waysmith::tiled {
namespace {

constexpr int farthestTile = 50'000'000;

QTransform movedTo(QPointF place) {
    return QTransform::fromTranslate(place.x(), place.y());
}

} // namespace

template <class Visit>
void MapReader::FlatLayer::forEachTile(const Visit& visit) const {
    for (const TileBlock& block : blocks) {
        auto id = block.ids.begin();
        forEachCell(block.area, [&](Cell tile) {
            if (const std::uint32_t own = *id++; (own & tileIdBits) != 0) visit(tile, own);
        });
    }
}

MapReader::MapReader(Element root, QString path, QPointF corner, QString prefix, Reading& reading)
    : root_(std::move(root)),
      path_(std::move(path)),
      corner_(corner),
      prefix_(std::move(prefix)),
      reading_(reading),
      projection_(root_),
      lattice_(projection_.lattice().placed(movedTo(corner))),
      tilesets_(root_, path_, reading.files) {
    reading.files.noteImagesIn(root_, path_);
    flatten(root_, {.offset = corner});
    tiles_ = usedTiles();
}

void MapReader::flatten(const Element& parent, const FlatLayer& outer) {
    for (const Element& element : parent.children) {
        if (!QStringList{"layer", "objectgroup", "imagelayer", "group"}.contains(element.name))
            continue;
        FlatLayer layer{
            &element, outer.groups, reading_.files.propertiesOf(element),
            outer.offset + QPointF(element.number("offsetx"), element.number("offsety")),
            element.flag("visible", true) ? outer.opacity * element.number("opacity", 1) : 0};
        if (!classOf(element).isEmpty())
            layer.properties.emplace("class", classOf(element).toStdString());
        reading_.files.inherit(layer.properties, "group.", outer.properties);
        reading_.files.charge(std::accumulate(
            outer.groups.begin(), outer.groups.end(), std::size_t{0},
            [](std::size_t sum, const std::string& group) { return sum + group.size(); }));
        if (element.name == "group") {
            layer.groups.push_back(element["name"].toStdString());
            flatten(element, layer);
            continue;
        }
        if (element.name == "layer") layer.blocks = blocksOf(element);
        layers_.push_back(std::move(layer));
    }
}

std::vector<MapReader::TileBlock> MapReader::blocksOf(const Element& layer) {
    const Element& data = layer.child("data") != nullptr ? *layer.child("data") : layer;
    const auto decode = [&](const Element& holder, const Element& sized) {
        const int left = sized.whole("x", -farthestTile, farthestTile);
        const int top = sized.whole("y", -farthestTile, farthestTile);
        const int width = sized.whole("width", 0, maxGridSide, root_["width"].toInt());
        const int height = sized.whole("height", 0, maxGridSide, root_["height"].toInt());
        const std::size_t count = static_cast<std::size_t>(width) * height;
        reading_.tilesDecoded += count;
        if (count > maxGridCells || reading_.tilesDecoded > maxSourceCells)
            sized.refuse(Plugin::tr(
                "it passes the limit of 100 million tiles a layer, and 200 million in all"));
        return TileBlock{{left, top, left + width, top + height}, decodeTiles(holder, data, count)};
    };
    std::vector<TileBlock> blocks;
    if (!root_.flag("infinite")) blocks.push_back(decode(data, layer));
    for (const Element& chunk : data.children) {
        if (chunk.name == "chunk") blocks.push_back(decode(chunk, chunk));
    }
    return blocks;
}

/// Those of an infinite map reach as far as its layers' offsets move them.
CellRect MapReader::usedTiles() const {
    CellRect used;
    for (const FlatLayer& layer :
         std::span(layers_).first(root_.flag("infinite") ? layers_.size() : 0)) {
        CellRect own;
        layer.forEachTile(
            [&](Cell tile, std::uint32_t /*id*/) { own = own.joinedWith(CellRect::of(tile)); });
        used = used.joinedWith(own.empty() ? own : projection_.moved(own, layer.offset - corner_));
    }
    return used.empty() ? CellRect{0, 0, root_.whole("width", 1, maxGridSide),
                                   root_.whole("height", 1, maxGridSide)}
                        : used;
}

CellRect MapReader::cellsOfTile(Cell tile, const tile_maps::Lattice& lattice, bool fits) const {
    const QPointF centre = projection_.centreOf(tile) + corner_;
    return fits ? CellRect::of(lattice.cellAt(centre))
                : lattice.cellsUnder(lattice_.outlineOf(lattice_.cellAt(centre)));
}

CellRect MapReader::cellsOn(const tile_maps::Lattice& lattice) const {
    // With stagger, the farthest cell may be the second of a row or a column.
    const auto ends = [](int first, int end) {
        return std::array{first, std::min(first + 1, end - 1), std::max(end - 2, first), end - 1};
    };
    CellRect cells;
    for (const int y : ends(tiles_.top, tiles_.bottom)) {
        for (const int x : ends(tiles_.left, tiles_.right))
            cells = cells.joinedWith(cellsOfTile({x, y}, lattice, lattice.fits(lattice_)));
    }
    return cells;
}

void MapReader::markOnMap(tile_maps::MapSheet& sheet) const {
    const bool fits = sheet.lattice().fits(lattice_);
    if (!projection_.isStaggered() && !projection_.isHexagonal()) {
        sheet.markOnMap(cellsOn(sheet.lattice()));
        return;
    }
    reading_.tilesDecoded += static_cast<std::size_t>(tiles_.width()) * tiles_.height() / 2;
    if (reading_.tilesDecoded > 2 * maxSourceCells)
        root_.refuse(Plugin::tr("its maps pass the limit of 200 million tiles in all"));
    forEachCell(tiles_,
                [&](Cell tile) { sheet.markOnMap(cellsOfTile(tile, sheet.lattice(), fits)); });
}

void MapReader::addTo(tile_maps::MapSheet& sheet) {
    sheet.beginMap();
    std::size_t number = 0;
    for (const FlatLayer& layer : layers_) {
        if (layer.element->name == "layer") addTiles(layer, ++number, sheet);
        for (const Element& object : layer.element->children) {
            if (object.name == "object")
                addObject(tilesets_.withTemplate(object, path_), layer, sheet);
        }
    }
}

std::uint32_t MapReader::entryOf(std::uint32_t id, tile_maps::MapSheet& sheet) {
    const auto [own, isNewHere] = entries_.try_emplace(id);
    if (!isNewHere) return own->second;
    const Tile& tile = tilesets_.tileOf(id);
    const std::uint32_t flips =
        tile.shapes.empty() && tile.description.parts.empty() ? 0 : id & ~tileIdBits;
    const auto [entry, isNew] = reading_.entries.try_emplace(
        {tile.tileset, tile.description.name, flips, sheet.lattice().fits(lattice_)});
    if (isNew) {
        SourceTile made = tile.description;
        const QTransform toCells = sheet.fromPixelsRound({});
        made.shapes = shapesThrough(
            tile.shapes,
            tile.frame(tile.boxInLayer(projection_), flips, projection_.isHexagonal()) * toCells);
        // Flips are the screen's, and an isometric map's axes are not.
        const QTransform flip = Tile{.size = {2, 2}}.frame({-1, -1, 2, 2}, flips, false);
        const QTransform flipInCells = toCells.inverted() * movedTo({1, 1}) * flip * toCells;
        for (auto& [place, terrain] :
             std::span(made.parts).first(projection_.isHexagonal() ? 0 : made.parts.size())) {
            const QPointF flipped = flipInCells.map(QPointF(place.x, place.y));
            place = {std::clamp(std::round(2 * flipped.x()), -1.0, 1.0) / 2,
                     std::clamp(std::round(2 * flipped.y()), -1.0, 1.0) / 2};
        }
        entry->second = sheet.addTile(std::move(made));
    }
    return own->second = entry->second;
}

void MapReader::addTiles(const FlatLayer& layer, std::size_t number, tile_maps::MapSheet& sheet) {
    const tile_maps::Lattice& lattice = sheet.lattice();
    const bool fits = lattice.fits(lattice_);
    const QPointF offset =
        fits ? sheet.offsetOf(projection_.centreOf({}) + layer.offset, layer.offset - corner_)
             : QPointF();
    const std::string name = (*layer.element)["name"].toStdString();
    sheet.beginLayer({name.empty() ? "layer " + std::to_string(number) : name,
                      layer.groups,
                      {},
                      layer.properties,
                      lattice.inCells(offset)});
    const bool isStraight = !projection_.isStaggered() && !projection_.isHexagonal();
    const Cell shift = lattice.cellAt(projection_.centreOf({}) + layer.offset - offset);
    std::pair<std::uint32_t, std::uint32_t> last;
    layer.forEachTile([&](Cell at, std::uint32_t id) {
        if (id != last.first) last = {id, entryOf(id, sheet)};
        if (fits &&
            sheet.put(isStraight ? at + shift
                                 : lattice.cellAt(projection_.centreOf(at) + layer.offset - offset),
                      last.second))
            return;
        const Tile& tile = tilesets_.tileOf(id);
        reading_.tilesOffTheMap += fits ? 1 : 0;
        if (fits && tile.shapes.empty()) return;
        const QPointF centre = projection_.centreOf(at) + layer.offset;
        sheet.putLoose(last.second,
                       lattice_.outlineOf({}).translated(centre - lattice_.centreOf({})),
                       tile.shapes,
                       tile.frame(tile.boxInLayer(projection_).translated(centre), id,
                                  projection_.isHexagonal()));
    });
}

QTransform MapReader::placing(const Element& object, const FlatLayer& layer) const {
    return movedTo(projection_.fromObjects().map(QPointF(object.number("x"), object.number("y"))) +
                   layer.offset)
        .rotate(object.number("rotation"));
}

void MapReader::addObject(const Element& object, const FlatLayer& layer,
                          tile_maps::MapSheet& sheet) {
    SourceObject made{.id = object["id"].isEmpty() ? "" : (prefix_ + object["id"]).toStdString(),
                      .name = object["name"].toStdString(),
                      .type = classOf(object).toStdString(),
                      .layer = (*layer.element)["name"].toStdString(),
                      .form = SourceForm::Area,
                      .properties = reading_.files.propertiesOf(object),
                      .groups = layer.groups,
                      .layerProperties = layer.properties};
    made.isScenery = object.child("text") != nullptr && made.name.empty() && made.type.empty();
    if (const std::uint32_t id = object["gid"].toUInt(); (id & tileIdBits) != 0) {
        // A tile stands upright, even on an isometric map.
        const Tile& tile = tilesets_.tileOf(id);
        const QTransform toCells = placing(object, layer) * sheet.fromPixels();
        const QTransform frame =
            tile.frame(tile.boxOf(object, projection_), id, projection_.isHexagonal());
        const QRectF picture = tile.tileset != nullptr && !tile.tileset->attributes.isEmpty()
                                   ? frame.mapRect(QRectF({}, tile.size))
                                   : tile.boxOf(object, projection_);
        made.tile = entryOf(id & tileIdBits, sheet);
        made.points =
            tile_maps::Outline{.points = tile_maps::cornersOf(picture)}.through(toCells).points;
        made.shapes = shapesThrough(tile.shapes, frame * toCells);
        if (const auto own = tile.description.properties.find("class");
            made.type.empty() && own != tile.description.properties.end())
            made.type = own->second;
    } else {
        SourceShape shape =
            outlineOf(object, projection_).through(movedTo(layer.offset) * sheet.fromPixels());
        made.form = shape.form;
        made.points = std::move(shape.points);
    }
    sheet.addObject(std::move(made));
}

void MapReader::paint(QPainter& painter, const QTransform& toArt) {
    std::unordered_map<std::uint32_t, std::pair<QImage, QRect>> pictures;
    const auto draw = [&](std::uint32_t id, const QRectF& box, const QTransform& placed) {
        const auto [picture, isNew] = pictures.try_emplace(id & tileIdBits);
        if (isNew) picture->second = tilesets_.pictureOf(id);
        if (picture->second.first.isNull()) return;
        const Tile& tile = tilesets_.tileOf(id);
        painter.setTransform(tile.frame(box, id, projection_.isHexagonal()) * placed * toArt);
        painter.drawImage(QRectF({}, tile.size), picture->second.first, picture->second.second);
    };
    for (const FlatLayer& layer : layers_) {
        if (layer.opacity <= 0) continue;
        painter.setOpacity(layer.opacity);
        painter.setTransform(movedTo(layer.offset) * toArt);
        if (layer.element->name == "imagelayer")
            painter.drawImage(QPointF(),
                              reading_.files.imageOf(layer.element->child("image"), path_));
        layer.forEachTile([&](Cell at, std::uint32_t id) {
            draw(id, tilesets_.tileOf(id).boxInLayer(projection_),
                 movedTo(projection_.centreOf(at) + layer.offset));
        });
        for (const Element& entry : layer.element->children) {
            const Element object =
                entry.name == "object" ? tilesets_.withTemplate(entry, path_) : Element();
            if (const std::uint32_t id = object["gid"].toUInt(); id != 0)
                draw(id, tilesets_.tileOf(id).boxOf(object, projection_), placing(object, layer));
        }
    }
}

} // namespace waysmith::tiled
