#include "element.hpp"

#include "plugin.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

namespace waysmith::tiled {
namespace {

constexpr std::size_t deepestElement = 64;
constexpr std::size_t mostElements = 2'000'000;

Element parseXml(std::string_view contents, int linesBefore) {
    // As a string, since the host has decoded it whatever its declaration says.
    QXmlStreamReader reader(QString::fromUtf8(contents));
    Element document;
    std::vector<Element*> open{&document};
    for (std::size_t count = 0; !reader.atEnd();) {
        reader.readNext();
        if (reader.isCharacters() && !reader.isWhitespace())
            open.back()->text += reader.text().toUtf8();
        if (reader.isEndElement()) open.pop_back();
        if (reader.isDTD() && !reader.entityDeclarations().isEmpty())
            reader.raiseError(Plugin::tr("it declares entities"));
        if (!reader.isStartElement()) continue;
        if (reader.name() == u"tile" &&
            (open.back()->name == "data" || open.back()->name == "chunk")) {
            open.back()->tiles.push_back(reader.attributes().value("gid").toUInt());
            reader.skipCurrentElement();
            continue;
        }
        Element& element = open.back()->children.emplace_back(
            Element{reader.name().toString().toLower(),
                    linesBefore + static_cast<int>(reader.lineNumber())});
        if (open.size() > deepestElement || ++count > mostElements)
            element.refuse(Plugin::tr("it passes the limit of 2 million elements, 64 deep"));
        for (const QXmlStreamAttribute& attribute : reader.attributes())
            element.attributes[attribute.name().toString().toLower()] =
                attribute.value().toString();
        open.push_back(&element);
    }
    if (reader.hasError() || document.children.empty())
        Element{.line = linesBefore + static_cast<int>(reader.lineNumber())}.refuse(
            Plugin::tr("this is not valid XML: %1").arg(reader.errorString()));
    return std::move(document.children.front());
}

/// The element that an entry of a JSON list stands for.
QString nameInList(const QString& list, const QJsonObject& entry) {
    if (list != "layers")
        return list == "properties" ? "property" : list.chopped(list.isEmpty() ? 0 : 1);
    const QString type = entry["type"].toString().trimmed().toLower();
    if (!QStringList{"tilelayer", "objectgroup", "imagelayer", "group"}.contains(type))
        tile_maps::refuse(Plugin::tr("the type of the layer \"%1\" is \"%2\", and not tilelayer, "
                                     "objectgroup, imagelayer or group")
                              .arg(entry["name"].toString().left(40), type.left(24)));
    return type == "tilelayer" ? "layer" : type;
}

Element fromJson(const QString& name, const QJsonObject& object, std::size_t depth);

void addList(Element& element, const QString& key, const QJsonArray& list, std::size_t depth) {
    if (key == "data") {
        for (const QJsonValue tile : list) {
            const qint64 id = tile.toInteger(-1);
            if (!std::in_range<std::uint32_t>(id))
                element.refuse(
                    Plugin::tr("tile %1 of a layer is not a tile's id").arg(element.tiles.size()));
            element.tiles.push_back(static_cast<std::uint32_t>(id));
        }
    } else if (key == "wangid" || key == "terrain") {
        element.attributes[key] = QVariant(list.toVariantList()).toStringList().join(',');
    } else if (key == "value") {
        for (const QJsonValue item : list)
            element.children.push_back(
                {.name = "item", .attributes = {{"value", item["value"].toVariant().toString()}}});
    } else if (key == "polygon" || key == "polyline") {
        QStringList points;
        for (const QJsonValue point : list)
            points << point["x"].toVariant().toString() + ',' + point["y"].toVariant().toString();
        element.children.push_back({.name = key, .attributes = {{"points", points.join(' ')}}});
    } else {
        Element& parent =
            key == "properties" ? element.children.emplace_back(Element{key}) : element;
        for (const QJsonValue entry : list) {
            if (entry.isObject())
                parent.children.push_back(
                    fromJson(nameInList(key, entry.toObject()), entry.toObject(), depth + 1));
        }
    }
}

/// The members of a class are an object of names and values, as all properties were before 1.2.
QJsonArray propertyList(const QJsonObject& members) {
    QJsonArray list;
    for (auto member = members.begin(); member != members.end(); ++member)
        list << QJsonObject{{"name", member.key()}, {"value", *member}};
    return list;
}

/// Before Tiled 1.2, two objects by id held a tileset's tiles and their properties.
QJsonObject withTileList(QJsonObject tileset) {
    QJsonObject tiles = tileset.take("tiles").toObject();
    const QJsonObject properties = tileset.take("tileproperties").toObject();
    for (const QString& id : properties.keys())
        tiles[id] = tiles.value(id).toObject();
    QJsonArray list;
    for (const QString& id : tiles.keys()) {
        QJsonObject tile = tiles.value(id).toObject();
        tile["id"] = id;
        tile["properties"] = properties[id];
        list << tile;
    }
    tileset["tiles"] = list;
    return tileset;
}

Element fromJson(const QString& name, const QJsonObject& object, std::size_t depth) {
    if (object["tiles"].isObject() || object["tileproperties"].isObject())
        return fromJson(name, withTileList(object), depth);
    Element element{name};
    if (depth > deepestElement) element.refuse(Plugin::tr("values are nested more than 64 deep"));
    for (auto member = object.begin(); member != object.end(); ++member) {
        const QString key = member.key().toLower();
        if (member->isArray()) {
            addList(element, key, member->toArray(), depth);
        } else if (member->isObject() && (key == "properties" || key == "value")) {
            addList(element, "properties", propertyList(member->toObject()), depth);
        } else if (member->isObject()) {
            element.children.push_back(fromJson(key, member->toObject(), depth + 1));
        } else if (key == "data") {
            element.text = member->toString().toUtf8();
        } else if (key == "image") {
            element.children.push_back(
                {.name = key,
                 .attributes = {{"source", member->toString()},
                                {"trans", object["transparentcolor"].toString()},
                                {"width", object["imagewidth"].toVariant().toString()},
                                {"height", object["imageheight"].toVariant().toString()}}});
        } else if (key == "ellipse" || key == "point" || key == "capsule") {
            if (member->toBool()) element.children.push_back({key});
        } else {
            element.attributes[key] = member->toVariant().toString();
        }
    }
    return element;
}

} // namespace

Element Element::parse(std::string_view contents) {
    const std::size_t first = contents.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) Element{.line = 1}.refuse(Plugin::tr("the file is empty"));
    if (contents[first] == '<')
        return parseXml(contents.substr(first),
                        static_cast<int>(std::ranges::count(contents.substr(0, first), '\n')));
    const QJsonDocument json = tile_maps::parseJson(contents);
    // Classes are exported as a bare list.
    if (json.isArray()) return fromJson({}, {{"types", json.array()}}, 0);
    return fromJson(json.object()["type"].toString(json.object().contains("layers") ? "map" : ""),
                    json.object(), 0);
}

const Element* Element::child(const char* wanted) const {
    const auto found = std::ranges::find_if(
        children, [wanted](const Element& each) { return each.name == QLatin1StringView(wanted); });
    return found != children.end() ? &*found : nullptr;
}

double Element::number(const char* attribute, double usual) const {
    const QString value = (*this)[attribute];
    bool isNumber = false;
    const double parsed = value.toDouble(&isNumber);
    if (value.isEmpty()) return usual;
    if (!isNumber || !(std::abs(parsed) <= 1e10))
        refuse(Plugin::tr("the %1 of a %2 is not a number: \"%3\"")
                   .arg(attribute, name, value.left(24).simplified()));
    return parsed;
}

int Element::whole(const char* attribute, int lowest, int highest, int usual) const {
    const double value = number(attribute, usual);
    if (value < lowest || value > highest)
        refuse(Plugin::tr("the %1 of a %2 must be from %3 to %4, not %5")
                   .arg(attribute, name)
                   .arg(lowest)
                   .arg(highest)
                   .arg(value));
    return static_cast<int>(value);
}

bool Element::flag(const char* attribute, bool usual) const {
    const QString value = (*this)[attribute].toLower();
    return value.isEmpty() ? usual : value == "1" || value == "true";
}

} // namespace waysmith::tiled
