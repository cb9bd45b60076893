#include "tilesets.hpp"

#include "plugin.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QColor>

namespace waysmith::tiled {
namespace {

/// Of a tile's corners and edges, numbered from `first`. The later wins a tie, since a set's first
/// terrain is usually the ground that the others lie on.
QString commonestTerrain(const QString& numbers, const std::vector<QString>& names, int first) {
    std::map<int, int> counts;
    for (const QString& number : numbers.split(',', Qt::SkipEmptyParts)) {
        if (const int index = std::max(number.toInt(), -1) - first;
            index >= 0 && index < std::ssize(names))
            ++counts[index];
    }
    const auto most = std::ranges::max_element(
        counts, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
    return most != counts.end() ? names[most->first] : QString();
}

std::vector<QString> namesIn(const Element& parent, std::initializer_list<const char*> kinds) {
    std::vector<QString> names;
    for (const Element& child : parent.children) {
        if (std::ranges::count(kinds, child.name) > 0) names.push_back(child["name"]);
    }
    return names;
}

/// Before Tiled 1.5, a set numbered its edges' and its corners' terrains apart, and XML packed a
/// tile's eight into hex digits from the lowest up. This numbers the corners' after the edges'.
QString inOneNumbering(const QString& wangId, std::size_t edgeTerrains) {
    const bool isPacked = !wangId.contains(',');
    const std::uint32_t packed = wangId.toUInt(nullptr, 0);
    const QStringList listed = wangId.split(',');
    QStringList numbers;
    for (int place = 0; place < 8; ++place) {
        const std::size_t own = isPacked ? packed >> 4 * place & 15 : listed.value(place).toUInt();
        const bool isCorner = place % 2 == 1;
        if (own > 0 && (isCorner || own <= edgeTerrains))
            numbers << QString::number(isCorner ? edgeTerrains + own : own);
    }
    return numbers.join(',');
}

/// For each tile that Tiled's terrain brush paints, the terrain that most of it shows.
std::unordered_map<int, QString> terrainSetsOf(const Element& tileset) {
    const auto within = [&](const char* list) -> const Element& {
        return tileset.child(list) != nullptr ? *tileset.child(list) : tileset;
    };
    std::unordered_map<int, QString> terrains;
    // The first set to name a tile's terrain counts.
    const auto offer = [&](const QString& tile, const QString& terrain) {
        if (!terrain.isEmpty()) terrains.try_emplace(tile.toInt(), terrain);
    };
    for (const Element& set : within("wangsets").children) {
        std::vector<QString> names = namesIn(set, {"wangedgecolor", "edgecolor"});
        const std::size_t edgeTerrains = names.size();
        std::ranges::move(namesIn(set, {"wangcornercolor", "cornercolor"}),
                          std::back_inserter(names));
        const bool isOld = !names.empty();
        if (!isOld) names = namesIn(set, {"wangcolor", "color"});
        for (const Element& tile : set.children) {
            if (tile.name != "wangtile") continue;
            const QString numbers =
                isOld ? inOneNumbering(tile["wangid"], edgeTerrains) : tile["wangid"];
            offer(tile["tileid"], commonestTerrain(numbers, names, 1));
        }
    }
    // As before Tiled 1.5.
    const std::vector<QString> names = namesIn(within("terraintypes"), {"terrain"});
    for (const Element& tile : tileset.children)
        offer(tile["id"], commonestTerrain(tile["terrain"], names, 0));
    return terrains;
}

// NOLINTNEXTLINE(misc-no-recursion): parsing limits the depth.
void noteImagesIn(const Element& element, const QString& path, const SourceFile& file) {
    if (element.name == "image" && !element["source"].isEmpty())
        file.noteNamedFile(pathBeside(path, element["source"]));
    for (const Element& child : element.children)
        noteImagesIn(child, path, file);
}

} // namespace

Tilesets::Tilesets(const Element& root, const SourceFile& file, SourceMap& map)
    : file_(file), map_(map) {
    noteImagesIn(root, file.path, file);
    for (const Element& entry : root.children) {
        if (entry.name != "tileset") continue;
        Tileset tileset{file.path, entry};
        if (!entry["source"].isEmpty()) {
            tileset.path = pathBeside(file.path, entry["source"]);
            const Element* loaded = load(tileset.path);
            tileset.element =
                loaded != nullptr
                    ? *loaded
                    : Element{.attributes = {{"name", QFileInfo(tileset.path).completeBaseName()}}};
        }
        for (std::size_t index = 0; index < tileset.element.children.size(); ++index) {
            if (const Element& tile = tileset.element.children[index]; tile.name == "tile")
                tileset.tiles[tile["id"].toInt()] = index;
        }
        tileset.terrains = terrainSetsOf(tileset.element);
        byFirstId_[entry.whole("firstgid", 1, tileIdBits, 1)] = std::move(tileset);
    }
}

const Element* Tilesets::load(const QString& path) {
    const auto [place, isNew] = files_.try_emplace(path);
    if (isNew) {
        try {
            const auto text = file_.readText(path);
            if (!text) throw Refusal{text.error()};
            place->second = Element::parse(*text);
            noteImagesIn(*place->second, path, file_);
        } catch (const Refusal& refusal) {
            map_.warnings << Plugin::tr("%1; it is left out")
                                 .arg(QString::fromStdString(Error{
                                     refusal.error.cause, path.toStdString(), refusal.error.line}
                                                                 .text()));
        }
    }
    return place->second ? &*place->second : nullptr;
}

std::pair<const Tilesets::Tileset*, int> Tilesets::find(std::uint32_t id) const {
    const auto after = byFirstId_.upper_bound(id & tileIdBits);
    if (after == byFirstId_.begin()) return {nullptr, id & tileIdBits};
    return {&std::prev(after)->second, (id & tileIdBits) - std::prev(after)->first};
}

std::uint32_t Tilesets::entryOf(std::uint32_t id) {
    constexpr std::size_t mostTiles = 1'000'000;
    if ((id & tileIdBits) == 0) return 0;
    const auto [entry, isNew] = entries_.try_emplace(id & tileIdBits, map_.tiles.size() + 1);
    if (!isNew) return entry->second;
    if (map_.tiles.size() == mostTiles)
        Element().refuse(Plugin::tr("it uses over a million different tiles"));
    const auto [tileset, local] = find(id);
    SourceTile& tile = map_.tiles.emplace_back();
    tile.name =
        ((tileset != nullptr ? tileset->element["name"] : QString()) + ':' + QString::number(local))
            .toStdString();
    if (tileset != nullptr && tileset->tiles.contains(local)) {
        const Element& own = tileset->element.children[tileset->tiles.at(local)];
        tile.properties = own.properties();
        if (const QString type = own["type"] + own["class"]; !type.isEmpty())
            tile.properties.emplace("class", type.toStdString());
        const Element* shapes = own.child("objectgroup");
        tile.collides = shapes != nullptr && shapes->child("object") != nullptr;
    }
    if (tileset != nullptr && tileset->terrains.contains(local))
        tile.properties.emplace("terrain set", tileset->terrains.at(local).toStdString());
    return entry->second;
}

QImage Tilesets::imageOf(const Element* image, const QString& namedBy) {
    if (image == nullptr) return {};
    const Element* embedded = image->child("data");
    if (embedded == nullptr && (*image)["source"].isEmpty()) return {};
    const QString path =
        embedded != nullptr ? QString(embedded->text) : pathBeside(namedBy, (*image)["source"]);
    const auto [place, isNew] = images_.try_emplace(path);
    if (!isNew) return place->second;
    place->second = embedded != nullptr ? QImage::fromData(QByteArray::fromBase64(embedded->text))
                                        : readImage(path, map_.warnings);
    if (const QColor clear('#' + (*image)["trans"].remove('#'));
        clear.isValid() && !place->second.isNull()) {
        QImage& keyed = place->second = place->second.convertToFormat(QImage::Format_ARGB32);
        std::ranges::replace(
            std::span(reinterpret_cast<QRgb*>(keyed.bits()), keyed.sizeInBytes() / 4), clear.rgb(),
            QRgb{0});
    }
    return place->second;
}

Tilesets::Picture Tilesets::pictureOf(std::uint32_t id) {
    const auto [tileset, local] = find(id);
    if (tileset == nullptr) return {};
    const Element& sheet = tileset->element;
    const Element* shift = sheet.child("tileoffset");
    const QPointF offset =
        shift != nullptr ? QPointF(shift->number("x"), shift->number("y")) : QPointF();
    if (sheet.child("image") == nullptr) {
        const QImage own =
            tileset->tiles.contains(local)
                ? imageOf(sheet.children[tileset->tiles.at(local)].child("image"), tileset->path)
                : QImage();
        return {own, own.rect(), offset};
    }
    const QImage image = imageOf(sheet.child("image"), tileset->path);
    const auto size = [&](const char* attribute, int lowest) {
        return sheet.whole(attribute, lowest, 16'384, lowest);
    };
    const QSize tile(size("tilewidth", 1), size("tileheight", 1));
    const int margin = size("margin", 0);
    const QSize pitch = tile + QSize(size("spacing", 0), size("spacing", 0));
    const auto [row, column] =
        std::div(local, std::max((image.width() - margin + size("spacing", 0)) / pitch.width(), 1));
    if (row > image.height()) return {};
    return {image,
            {QPoint(margin + column * pitch.width(), margin + row * pitch.height()), tile},
            offset};
}

Element Tilesets::withTemplate(const Element& object) {
    const QString path = pathBeside(file_.path, object["template"]);
    const Element* file = object["template"].isEmpty() ? nullptr : load(path);
    if (file == nullptr || file->child("object") == nullptr) return object;
    Element whole = *file->child("object");
    whole.line = object.line;
    if (const Element* own = file->child("tileset");
        own != nullptr && whole.attributes.contains("gid")) {
        const auto same = std::ranges::find(byFirstId_, pathBeside(path, (*own)["source"]),
                                            [](const auto& entry) { return entry.second.path; });
        whole.attributes["gid"] =
            QString::number(same != byFirstId_.end()
                                ? whole["gid"].toUInt() - (*own)["firstgid"].toUInt() + same->first
                                : tileIdBits);
    }
    whole.attributes.insert(object.attributes);
    for (Element part : object.children) {
        // A later property counts, and the first shape.
        if (const Element* inherited = whole.child("properties");
            part.name == "properties" && inherited != nullptr)
            part.children.insert(part.children.begin(), inherited->children.begin(),
                                 inherited->children.end());
        whole.children.insert(whole.children.begin(), std::move(part));
    }
    return whole;
}

} // namespace waysmith::tiled
