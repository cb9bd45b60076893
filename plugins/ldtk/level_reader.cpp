#include "level_reader.hpp"

#include "tile_maps/refusal.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QJsonArray>
#include <QPainter>

namespace waysmith::ldtk {
namespace {

QJsonObject entryWith(const QJsonValue& list, const char* key, const QJsonValue& value) {
    for (const QJsonValue entry : list.toArray()) {
        if (entry[key] == value) return entry.toObject();
    }
    return {};
}

QPointF pairOf(const QJsonValue& pair) {
    return {numberOf(pair[0], "a position"), numberOf(pair[1], "a position")};
}

QJsonArray tilesOf(const QJsonObject& layer) {
    return layer[layer["__type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"].toArray();
}

std::string textOf(const QJsonValue& value) {
    return value.toVariant().toString().toStdString();
}

/// Each a place in the layer and a value. Before LDtk 1.0 only the filled places were listed.
template <class Visit>
void forEachValue(const QJsonObject& layer, const Visit& visit) {
    const QJsonArray values = layer["intGridCsv"].toArray();
    for (qsizetype index = 0; index < values.size(); ++index)
        visit(index, static_cast<int>(numberOf(values[index], "a value of intGridCsv")));
    for (const QJsonValue entry :
         layer.contains("intGridCsv") ? QJsonArray() : layer["intGrid"].toArray())
        visit(entry["coordId"].toInt(), std::min(entry["v"].toInt(), 1'000'000) + 1);
}

void describeValue(SourceTile& tile, const QJsonObject& definition, int value) {
    QJsonObject own = entryWith(definition["intGridValues"], "value", value);
    if (const QJsonObject old = definition["intGridValues"][std::max(value, 0) - 1].toObject();
        !old.contains("value") && own.isEmpty())
        own = old;
    if (own["identifier"].isString()) tile.properties["name"] = textOf(own["identifier"]);
    if (const QJsonValue group =
            entryWith(definition["intGridValuesGroups"], "uid", own["groupUid"])
                .value("identifier");
        group.isString())
        tile.properties["group"] = textOf(group);
    const QRgb colour = QColor(own["color"].toString()).rgb();
    tile.colour = {static_cast<std::uint8_t>(qRed(colour)),
                   static_cast<std::uint8_t>(qGreen(colour)),
                   static_cast<std::uint8_t>(qBlue(colour))};
}

SourceProperties propertiesOfTile(const QJsonObject& tileset, const QJsonValue& id) {
    SourceProperties properties;
    for (const QJsonValue tag : tileset["enumTags"].toArray()) {
        if (tag["tileIds"].toArray().contains(id)) properties[textOf(tag["enumValueId"])] = "true";
    }
    // Custom data is any text, and often JSON.
    const QString data =
        entryWith(tileset["customData"], "tileId", id).value("data").toString().simplified();
    const QJsonObject members = QJsonDocument::fromJson(data.toUtf8()).object();
    for (auto member = members.begin(); member != members.end(); ++member)
        properties[member.key().toStdString()] = textOf(*member);
    if (members.isEmpty() && !data.isEmpty()) properties["data"] = data.toStdString();
    return properties;
}

} // namespace

double numberOf(const QJsonValue& value, const char* what) {
    if (!value.isUndefined() && (!value.isDouble() || std::abs(value.toDouble()) > 1e9))
        tile_maps::refuse(LevelReader::tr("%1 must be a number up to 10⁹, not \"%2\"")
                              .arg(what, value.toVariant().toString().left(24).simplified()));
    return value.toDouble();
}

QPointF offsetOf(const QJsonObject& layer) {
    const bool hasTotal = layer.contains("__pxTotalOffsetX") || layer.contains("__pxTotalOffsetY");
    return {numberOf(layer[hasTotal ? "__pxTotalOffsetX" : "pxOffsetX"], "a layer's offset"),
            numberOf(layer[hasTotal ? "__pxTotalOffsetY" : "pxOffsetY"], "a layer's offset")};
}

CellRect cellsWithin(const QRectF& box, const tile_maps::Lattice& lattice) {
    // A centre on the edge between two boxes belongs to the one above or to the left.
    const QPointF back = (lattice.centreOf({1, 1}) - lattice.centreOf({})) * (0.5 + 1e-6);
    const Cell first = lattice.cellAt(box.topLeft() + back);
    const Cell end = lattice.cellAt(box.bottomRight() + back);
    return {first.x, first.y, end.x, end.y};
}

CellRect cellsOf(const PlacedLevel& level, const tile_maps::Lattice& lattice) {
    const CellRect touched = lattice.cellsUnder(level.box);
    CellRect cells = cellsWithin(level.box, lattice);
    bool hasValues = false;
    for (const QJsonObject& layer : level.layers) {
        if (layer["__type"] != "IntGrid") continue;
        hasValues = true;
        const QSizeF size =
            QSizeF(layer["__cWid"].toInt(), layer["__cHei"].toInt()) * layer["__gridSize"].toInt();
        cells = cells.joinedWith(
            cellsWithin({level.box.topLeft() + offsetOf(layer), size}, lattice).clippedTo(touched));
    }
    return hasValues ? cells : touched;
}

LevelReader::LevelReader(const QJsonObject& project, const SourceFile& file, SourceMap& map,
                         tile_maps::MapSheet& sheet)
    : definitions_(project["defs"].toObject()), file_(file), map_(map), sheet_(sheet) {}

void LevelReader::add(const PlacedLevel& level) {
    sheet_.beginMap();
    cells_ = cellsOf(level, sheet_.lattice());
    for (const QJsonObject& layer : level.layers) {
        const QPointF corner = level.box.topLeft() + offsetOf(layer);
        if (!QStringList{"IntGrid", "Tiles", "AutoLayer", "Entities"}.contains(
                layer["__type"].toString()))
            tile_maps::refuse(
                tr("the type of the layer %1 is not IntGrid, Tiles, AutoLayer or Entities")
                    .arg(layer["__identifier"].toString()));
        if (layer["__type"] == "IntGrid") addValues(layer, corner);
        if (layer["__type"] != "Entities") addTiles(layer, corner);
        for (const QJsonValue entity : layer["entityInstances"].toArray())
            addEntity(entity.toObject(), layer, corner);
    }
}

void LevelReader::fill(QPointF corner, double side, std::uint32_t entry) {
    const CellRect cells =
        cellsWithin({corner, QSizeF(side, side)}, sheet_.lattice()).clippedTo(cells_);
    if (cells.empty()) return;
    filled_ += static_cast<std::size_t>(cells.width()) * cells.height();
    if (filled_ > maxSourceCells)
        tile_maps::refuse(tr("its tiles pass the limit of 200 million cells in all"));
    forEachCell(cells, [&](Cell cell) { sheet_.put(cell, entry); });
}

template <class Describe>
std::uint32_t LevelReader::entryOf(const QString& name, const Describe& describe) {
    const auto [place, isNew] = entries_.try_emplace(name);
    if (isNew) {
        SourceTile tile{.name = name.toStdString(),
                        .tileset = QFileInfo(file_.path).absoluteFilePath()};
        describe(tile);
        place->second = sheet_.addTile(std::move(tile));
    }
    return place->second;
}

void LevelReader::addValues(const QJsonObject& layer, QPointF corner) {
    const QString name = layer["__identifier"].toString("layer");
    const qint64 width = layer["__cWid"].toInt();
    const qint64 count = width * layer["__cHei"].toInt();
    const qint64 given =
        layer.contains("intGridCsv") ? layer["intGridCsv"].toArray().size() : count;
    if (width < 1 || given > count)
        tile_maps::refuse(tr("the layer %1 has %2 values, which is not its width times its height")
                              .arg(name)
                              .arg(given));
    if (given < count)
        map_.warnings << tr("the layer %1 has %2 of its %3 values; the last are taken to be empty")
                             .arg(name)
                             .arg(given)
                             .arg(count);
    const QJsonObject definition = entryWith(definitions_["layers"], "uid", layer["layerDefUid"]);
    const double side = layer["__gridSize"].toInt();
    sheet_.beginLayer({name.toStdString()});
    std::map<int, std::uint32_t> entries;
    forEachValue(layer, [&](qint64 index, int value) {
        if (value == 0) return;
        std::uint32_t& entry = entries[value];
        if (entry == 0)
            entry = entryOf(name + ':' + QString::number(value),
                            [&](SourceTile& tile) { describeValue(tile, definition, value); });
        fill(corner +
                 QPointF(QPoint(static_cast<int>(index % width), static_cast<int>(index / width))) *
                     side,
             side, entry);
    });
}

void LevelReader::addTiles(const QJsonObject& layer, QPointF corner) {
    const QJsonObject tileset =
        entryWith(definitions_["tilesets"], "uid", layer["__tilesetDefUid"]);
    // The tiles that an integer grid draws would hide its values, so only tagged ones are listed.
    const bool isOfValues = layer["__type"] == "IntGrid";
    bool isBegun = false;
    const auto begin = [&] {
        if (!std::exchange(isBegun, true))
            sheet_.beginLayer({.name = (layer["__identifier"].toString("layer") +
                                        (isOfValues ? tr(" (drawn)") : ""))
                                           .toStdString(),
                               .isDrawnByRules = layer["__type"] != "Tiles"});
    };
    if (!isOfValues) begin();
    std::map<int, std::uint32_t> entries;
    for (const QJsonValue placed : tilesOf(layer)) {
        const auto [entry, isNew] = entries.try_emplace(placed["t"].toInt());
        if (const SourceProperties properties =
                isNew ? propertiesOfTile(tileset, placed["t"]) : SourceProperties();
            isNew && (!isOfValues || !properties.empty()))
            entry->second =
                entryOf(tileset["identifier"].toString() + ':' + QString::number(entry->first),
                        [&](SourceTile& tile) { tile.properties = properties; });
        if (entry->second == 0) continue;
        begin();
        fill(corner + pairOf(placed["px"]), layer["__gridSize"].toInt(), entry->second);
    }
}

void LevelReader::addEntity(const QJsonObject& entity, const QJsonObject& layer, QPointF corner) {
    const QJsonObject definition =
        entity.contains("width") ? entity
                                 : entryWith(definitions_["entities"], "uid", entity["defUid"]);
    const QSizeF size(numberOf(definition["width"], "an entity's width"),
                      numberOf(definition["height"], "an entity's height"));
    const QPointF pivot = pairOf(entity["__pivot"]);
    const QRectF box(
        pairOf(entity["px"]) - QPointF(pivot.x() * size.width(), pivot.y() * size.height()), size);
    SourceObject object{
        textOf(entity["iid"]), {}, textOf(entity["__identifier"]), textOf(layer["__identifier"])};
    tile_maps::Outline outline{box.isNull() ? SourceForm::Point : SourceForm::Area,
                               tile_maps::cornersOf(box)};
    for (const QJsonValue tag : entity["__tags"].toArray())
        object.properties[textOf(tag)] = "true";
    for (const QJsonValue field : entity["fieldInstances"].toArray()) {
        const QJsonValue value = field["__value"];
        const QString key = field["__identifier"].toString();
        if (value.isString() && key.toLower() == "name") object.name = textOf(value);
        if (value.isString() || value.isDouble() || value.isBool())
            object.properties[key.toStdString()] = textOf(value);
        if (field["__type"] != "Array<Point>" || value.toArray().isEmpty()) continue;
        outline = {SourceForm::Line, QPolygonF({box.center()})};
        for (const QJsonValue stop : value.toArray())
            outline.points << QPointF(numberOf(stop["cx"], "a point") + 0.5,
                                      numberOf(stop["cy"], "a point") + 0.5) *
                                  layer["__gridSize"].toInt();
    }
    object.form = outline.form;
    object.points =
        outline.through(QTransform::fromTranslate(corner.x(), corner.y()) * sheet_.fromPixels())
            .points;
    sheet_.addObject(std::move(object));
}

void LevelReader::paintArt(const std::vector<PlacedLevel>& levels, double pixelsForACell) {
    const QTransform toArt = sheet_.beginArt(pixelsForACell);
    QPainter painter(&map_.art);
    std::map<QString, QImage> images;
    const auto paint = [&](const QJsonObject& layer, QPointF corner) {
        const QString path =
            namedFile(file_, file_.path, layer["__tilesetRelPath"].toString(), map_);
        if (!images.contains(path)) images[path] = readImage(path, map_.warnings);
        const double side = entryWith(definitions_["tilesets"], "uid", layer["__tilesetDefUid"])
                                .value("tileGridSize")
                                .toInt(layer["__gridSize"].toInt());
        for (const QJsonValue tile : tilesOf(layer)) {
            const QPointF middle = corner + pairOf(tile["px"]) + QPointF(side, side) / 2;
            const int flips = tile["f"].toInt();
            painter.setOpacity(layer["__opacity"].toDouble(1) * tile["a"].toDouble(1));
            painter.setTransform(QTransform((flips & 1) != 0 ? -1 : 1, 0, 0,
                                            (flips & 2) != 0 ? -1 : 1, middle.x(), middle.y()) *
                                 toArt);
            painter.drawImage(QRectF(-side / 2, -side / 2, side, side), images[path],
                              QRectF(pairOf(tile["src"]), QSizeF(side, side)));
        }
    };
    for (const PlacedLevel& level : levels) {
        for (const QJsonObject& layer : level.layers) {
            if (layer["visible"].toBool(true) && layer["__tilesetRelPath"].isString())
                paint(layer, level.box.topLeft() + offsetOf(layer));
        }
    }
}

} // namespace waysmith::ldtk
