// A level as a Tiled map: a tile for each terrain, one layer of them, and the markers as points.
#include "plugin.hpp"
#include "projection.hpp"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QXmlStreamWriter>
#include <QtEndian>

namespace waysmith::tiled {
namespace {

QJsonObject mapAttributes(const Grid& grid) {
    const bool isFlat = grid.layout == Layout::OddQ || grid.layout == Layout::EvenQ;
    QJsonObject attributes{{"version", "1.8"},
                           {"orientation", grid.isHex() ? "hexagonal" : "orthogonal"},
                           {"renderorder", "right-down"},
                           {"width", grid.width},
                           {"height", grid.height},
                           {"tilewidth", grid.isHex() && !isFlat ? 28 : 32},
                           {"tileheight", isFlat ? 28 : 32}};
    if (!grid.isHex()) return attributes;
    attributes["hexsidelength"] = 16;
    attributes["staggeraxis"] = isFlat ? "x" : "y";
    attributes["staggerindex"] =
        grid.layout == Layout::OddR || grid.layout == Layout::OddQ ? "odd" : "even";
    return attributes;
}

QString packedCells(const Level& level) {
    std::vector<quint32> ids;
    ids.reserve(level.grid.cellCount());
    std::vector<TerrainId> row(level.grid.width);
    for (int y = 0; y < level.grid.height; ++y) {
        level.cells.readRow({0, y}, row);
        for (const TerrainId terrain : row)
            ids.push_back(qToLittleEndian(
                terrain == TerrainId::Outside ? 0 : static_cast<quint32>(terrain) + 1));
    }
    // Qt puts the length in four bytes before zlib's own data.
    return qCompress(reinterpret_cast<const uchar*>(ids.data()), 4 * std::ssize(ids))
        .mid(4)
        .toBase64();
}

QJsonObject propertyJson(const char* name, const char* type, const QJsonValue& value) {
    return {{"name", name}, {"type", type}, {"value", value}};
}

QJsonObject mapJson(const MapExport& map, const Projection& projection) {
    const Level& level = map.level;
    QJsonArray tiles;
    for (const Terrain& terrain : level.terrains) {
        tiles << QJsonObject{
            {"id", tiles.size()},
            {"properties",
             QJsonArray{propertyJson("terrain", "string", QString::fromStdString(terrain.name)),
                        propertyJson("penalty", "int", terrain.penalty),
                        propertyJson("blocksMovement", "bool", terrain.blocksMovement)}}};
    }
    QJsonArray markers;
    for (const Marker& marker : level.markers) {
        const QPointF at = projection.centreOf(marker.at);
        markers << QJsonObject{{"id", markers.size() + 1},
                               {"name", QString::fromStdString(marker.name)},
                               {"x", at.x()},
                               {"y", at.y()},
                               {"point", true},
                               {"visible", true}};
    }
    QJsonObject json = mapAttributes(level.grid);
    json["type"] = "map";
    json["nextlayerid"] = 3;
    json["nextobjectid"] = markers.size() + 1;
    json["properties"] =
        QJsonArray{propertyJson(carriedProperty, "string", QString::fromStdString(map.carried))};
    json["tilesets"] = QJsonArray{QJsonObject{{"firstgid", 1},
                                              {"name", "terrains"},
                                              {"tilewidth", projection.tileSize().width()},
                                              {"tileheight", projection.tileSize().height()},
                                              {"tilecount", tiles.size()},
                                              {"columns", 0},
                                              {"tiles", tiles}}};
    json["layers"] = QJsonArray{QJsonObject{{"type", "tilelayer"},
                                            {"id", 1},
                                            {"name", "Terrain"},
                                            {"width", level.grid.width},
                                            {"height", level.grid.height},
                                            {"opacity", 1},
                                            {"visible", true},
                                            {"encoding", "base64"},
                                            {"compression", "zlib"},
                                            {"data", packedCells(level)}},
                                QJsonObject{{"type", "objectgroup"},
                                            {"id", 2},
                                            {"name", "Markers"},
                                            {"opacity", 1},
                                            {"visible", true},
                                            {"objects", markers}}};
    return json;
}

/// A PNG of those terrains' tiles, side by side.
QByteArray tilePictures(const Projection& projection, std::span<const Colour> colours) {
    const QSize tile = projection.tileSize().toSize();
    QImage image(tile.width() * static_cast<int>(colours.size()), tile.height(),
                 QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    painter.translate(QPointF(tile.width(), tile.height()) / 2 - projection.centreOf({}));
    for (const Colour colour : colours) {
        painter.setBrush(QColor(colour.red, colour.green, colour.blue));
        painter.drawPolygon(projection.lattice().outlineOf({}));
        painter.translate(tile.width(), 0);
    }
    painter.end();
    QBuffer png;
    image.save(&png, "png");
    return png.data();
}

/// JSON cannot hold pictures, so they are in a file beside it.
ExportedLevel jsonExport(QJsonObject json, const MapExport& map, const Projection& projection) {
    const QString ending = ".png";
    QJsonObject tileset = json["tilesets"].toArray().first().toObject();
    tileset["image"] = map.fileName + ending;
    tileset["columns"] = static_cast<int>(map.colours.size());
    tileset["imagewidth"] = projection.tileSize().width() * static_cast<double>(map.colours.size());
    tileset["imageheight"] = projection.tileSize().height();
    json["tilesets"] = QJsonArray{tileset};
    return {QJsonDocument(json).toJson().toStdString(),
            {},
            {{ending, tilePictures(projection, map.colours).toStdString()}}};
}

/// Writes the same map as XML, which can also hold a picture for each tile.
class XmlMapWriter {
public:
    XmlMapWriter(QByteArray& bytes, const MapExport& map, const Projection& projection)
        : xml_(&bytes), map_(map), projection_(projection) {
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
    }

    void write(const QJsonObject& json) {
        xml_.writeStartDocument();
        open("map", json);
        const QJsonObject tileset = json["tilesets"][0].toObject();
        open("tileset", tileset);
        for (const QJsonValue tile : tileset["tiles"].toArray()) {
            open("tile", tile.toObject());
            open("image", {{"format", "png"},
                           {"width", tileset["tilewidth"]},
                           {"height", tileset["tileheight"]}});
            writeData(
                {{"encoding", "base64"}},
                tilePictures(projection_, std::span(map_.colours).subspan(tile["id"].toInt(), 1))
                    .toBase64());
            close(2);
        }
        close();
        QJsonObject layer = json["layers"][0].toObject();
        const QJsonObject encoding{{"encoding", layer.take("encoding")},
                                   {"compression", layer.take("compression")}};
        const QString cells = layer.take("data").toString();
        open("layer", layer);
        writeData(encoding, cells);
        close();
        open("objectgroup", json["layers"][1].toObject());
        for (const QJsonValue marker : json["layers"][1]["objects"].toArray()) {
            open("object", marker.toObject());
            xml_.writeEmptyElement("point");
            close();
        }
        xml_.writeEndDocument();
    }

private:
    /// With its scalar members and its properties. Flags are all as XML assumes.
    void open(const char* name, const QJsonObject& members) {
        xml_.writeStartElement(name);
        for (auto member = members.begin(); member != members.end(); ++member) {
            if ((member->isString() || member->isDouble()) && member.key() != "type")
                xml_.writeAttribute(member.key(), member->toVariant().toString());
        }
        if (!members.contains("properties")) return;
        xml_.writeStartElement("properties");
        for (const QJsonValue property : members["properties"].toArray()) {
            xml_.writeEmptyElement("property");
            for (const char* key : {"name", "type", "value"})
                xml_.writeAttribute(key, property[key].toVariant().toString());
        }
        close();
    }
    void close(int count = 1) {
        while (count-- > 0)
            xml_.writeEndElement();
    }
    void writeData(const QJsonObject& encoding, const QString& text) {
        open("data", encoding);
        xml_.writeCharacters(text);
        close();
    }

    QXmlStreamWriter xml_;
    const MapExport& map_;
    const Projection& projection_;
};

} // namespace

Result<ExportedLevel> Plugin::writeMap(const MapExport& map) const {
    const Projection projection(
        Element::parse(QJsonDocument(mapAttributes(map.level.grid)).toJson().toStdString()));
    const QJsonObject json = mapJson(map, projection);
    if (map.extension != "tmx") return jsonExport(json, map, projection);
    QByteArray bytes;
    XmlMapWriter(bytes, map, projection).write(json);
    return ExportedLevel{bytes.toStdString()};
}

} // namespace waysmith::tiled
