#include "tilesets.hpp"

#include "plugin.hpp"

#include <waysmith/plugin/map_art.hpp>

namespace waysmith::tiled {
namespace {

const Element noTileset;

QPolygonF listedPoints(const Element& shape) {
    QPolygonF points;
    for (const QString& pair : shape["points"].simplified().split(' ', Qt::SkipEmptyParts)) {
        const Element point{
            "point", shape.line, {{"x", pair.section(',', 0, 0)}, {"y", pair.section(',', 1)}}};
        points << QPointF(point.number("x"), point.number("y"));
    }
    return points;
}

/// The rules weigh each part; this only names the tile for the designer.
std::string commonestOf(const std::vector<std::pair<Point, std::string>>& parts) {
    std::pair<std::ptrdiff_t, std::string> best;
    for (const auto& [place, name] : parts) {
        if (!name.empty())
            best = std::max(
                best,
                {std::ranges::count(parts, name, &std::pair<Point, std::string>::second), name});
    }
    return best.second;
}

} // namespace

tile_maps::Outline outlineOf(const Element& object, const Projection& projection) {
    const QRectF box(0, 0, object.number("width"), object.number("height"));
    tile_maps::Outline outline{SourceForm::Area, tile_maps::cornersOf(box)};
    // A template's shape comes after the instance's own.
    const auto shape = std::ranges::find_if(object.children, [](const Element& child) {
        return QStringList{"polygon", "polyline", "point", "text", "ellipse", "capsule"}.contains(
            child.name);
    });
    const QString kind = shape != object.children.end() ? shape->name : QString();
    if (kind.startsWith("poly")) {
        outline = {kind == "polygon" ? SourceForm::Area : SourceForm::Line, listedPoints(*shape)};
    } else if (box.isNull() || kind == "point" || kind == "text") {
        outline = {SourceForm::Point, QPolygonF({kind == "text" ? box.center() : QPointF()})};
    } else if (!kind.isEmpty()) {
        outline.points = kind == "ellipse" ? tile_maps::ellipseIn(box) : tile_maps::capsuleIn(box);
    }
    const QPointF place(object.number("x"), object.number("y"));
    const QPointF at = projection.fromObjects().map(place);
    const QTransform turn = QTransform::fromTranslate(at.x(), at.y())
                                .rotate(object.number("rotation"))
                                .translate(-at.x(), -at.y());
    outline.points = (projection.fromObjects() * turn).map(outline.points.translated(place));
    return outline;
}

QTransform Tile::frame(const QRectF& box, std::uint32_t flips, bool isOnHexes) const {
    const Element& sheet = tileset != nullptr ? *tileset : noTileset;
    QPointF scale(box.width() / size.width(), box.height() / size.height());
    if (sheet["fillmode"] == "preserve-aspect-fit")
        scale.rx() = scale.ry() = std::min(scale.x(), scale.y());
    QPointF middle = box.center();
    if (const Element* shift = sheet.child("tileoffset"))
        middle += QPointF(shift->number("x") * scale.x(), shift->number("y") * scale.y());
    const auto has = [flips](unsigned bit) { return (flips >> bit & 1U) != 0; };
    const QTransform mirror = QTransform::fromScale(has(31) ? -1 : 1, has(30) ? -1 : 1);
    QTransform turn = mirror;
    if (isOnHexes) {
        turn *= QTransform().rotate((has(29) ? 60 : 0) + (has(28) ? 120 : 0));
    } else if (has(29)) {
        turn = QTransform(0, 1, 1, 0, 0, 0) * mirror;
        // Its bottom left corner stays where it is.
        middle += QPointF(1, 1) * (box.height() - box.width()) / 2;
    }
    return QTransform::fromTranslate(-size.width() / 2, -size.height() / 2) *
           QTransform::fromScale(scale.x(), scale.y()) * turn *
           QTransform::fromTranslate(middle.x(), middle.y());
}

QRectF Tile::boxInLayer(const Projection& projection) const {
    const QSizeF drawn =
        tileset == nullptr || (*tileset)["tilerendersize"] == "grid" ? projection.tileSize() : size;
    return {projection.toFoot() - QPointF(0, drawn.height()), drawn};
}

QRectF Tile::boxOf(const Element& object, const Projection& projection) const {
    const QSizeF own = tileset != nullptr && tileset != &noTileset ? size : projection.tileSize();
    const double width = object.number("width") != 0 ? object.number("width") : own.width();
    const double height = object.number("height") != 0 ? object.number("height") : own.height();
    const QStringList alignments{"topleft", "top",        "topright", "left",       "center",
                                 "right",   "bottomleft", "bottom",   "bottomright"};
    auto alignment = static_cast<int>(
        alignments.indexOf(tileset != nullptr ? (*tileset)["objectalignment"] : QString()));
    if (alignment < 0) alignment = projection.isIsometric() ? 7 : 6;
    const auto [row, column] = std::div(alignment, 3);
    return {-width * column / 2, -height * row / 2, width, height};
}

Tilesets::Tilesets(const Element& root, const QString& path, ProjectFiles& files) : files_(files) {
    for (const Element& entry : root.children) {
        if (entry.name == "tileset") add(entry, path, entry.whole("firstgid", 1, tileIdBits, 1));
    }
}

void Tilesets::add(const Element& entry, const QString& namedBy, std::uint32_t firstId) {
    constexpr std::size_t mostTilesets = 1000;
    if (byFirstId_.size() >= mostTilesets) entry.refuse(Plugin::tr("it has over 1,000 tilesets"));
    Tileset tileset{namedBy, entry["name"], &entry};
    if (!entry["source"].isEmpty()) {
        tileset.sharedFile = tileset.path = files_.pathOf(namedBy, entry["source"]);
        const Element* loaded = files_.load(tileset.path);
        tileset.element = loaded != nullptr ? loaded : &noTileset;
        tileset.name =
            loaded != nullptr ? (*loaded)["name"] : QFileInfo(tileset.path).completeBaseName();
    } else if (const Element* image = entry.child("image");
               image != nullptr && !(*image)["source"].isEmpty()) {
        tileset.sharedFile = files_.pathOf(namedBy, (*image)["source"]);
    }
    if (!QFileInfo(tileset.sharedFile).isFile()) tileset.sharedFile.clear();
    for (const Element& tile : tileset.element->children) {
        if (tile.name == "tile") tileset.tiles[tile["id"].toInt()] = &tile;
    }
    tileset.properties = files_.propertiesOf(*tileset.element);
    tileset.terrains = terrainSetsOf(*tileset.element);
    byFirstId_[firstId] = std::move(tileset);
}

std::pair<const Tilesets::Tileset*, int> Tilesets::find(std::uint32_t id) const {
    const auto after = byFirstId_.upper_bound(id & tileIdBits);
    if (after == byFirstId_.begin()) return {nullptr, id & tileIdBits};
    return {&std::prev(after)->second, (id & tileIdBits) - std::prev(after)->first};
}

QSizeF Tilesets::sizeOf(const Tileset& tileset, const Element* own) const {
    const Element* image = own != nullptr ? own->child("image") : nullptr;
    QSizeF size;
    for (const Element* sized : {own, image}) {
        if (image != nullptr && size.isEmpty())
            size = {sized->number("width"), sized->number("height")};
    }
    if (image != nullptr && size.isEmpty()) size = files_.imageOf(image, tileset.path).size();
    if (size.isEmpty())
        size = {tileset.element->number("tilewidth"), tileset.element->number("tileheight")};
    return size.expandedTo({1, 1});
}

const Tile& Tilesets::tileOf(std::uint32_t id) {
    const auto [place, isNew] = tiles_.try_emplace(id & tileIdBits);
    Tile& tile = place->second;
    if (!isNew) return tile;
    const auto [tileset, local] = find(id);
    tile = {.id = local, .size = {1, 1}};
    tile.description.name =
        ((tileset != nullptr ? tileset->name : QString()) + ':' + QString::number(local))
            .toStdString();
    if (tileset == nullptr) return tile;
    const Element* own = tileset->tiles.contains(local) ? tileset->tiles.at(local) : nullptr;
    tile.tileset = tileset->element;
    tile.description.tileset = tileset->sharedFile;
    tile_maps::within(tileset->path, [&, &sheet = *tileset] {
        tile.size = sizeOf(sheet, own);
        if (own != nullptr) describe(tile, sheet, *own);
    });
    files_.inherit(tile.description.properties, "tileset.", tileset->properties);
    if (tileset->terrains.contains(local)) {
        tile.description.parts = partsOf(tileset->terrains.at(local));
        tile.description.properties.emplace("terrain set", commonestOf(tile.description.parts));
    }
    return tile;
}

void Tilesets::describe(Tile& tile, const Tileset& tileset, const Element& own) {
    SourceProperties& properties = tile.description.properties = files_.propertiesOf(own);
    if (!classOf(own).isEmpty()) properties.emplace("class", classOf(own).toStdString());
    const Element* shapes = own.child("objectgroup");
    if (shapes == nullptr) return;
    // Before Tiled 1.1 the tile's properties could be its shapes' layer's.
    properties.merge(files_.propertiesOf(*shapes));
    Element grid{"grid", own.line, {{"tilewidth", "1"}, {"tileheight", "1"}}};
    if (const Element* given = tileset.element->child("grid");
        given != nullptr && (*given)["orientation"] == "isometric")
        grid.attributes = {{"orientation", "isometric"},
                           {"tilewidth", (*given)["width"]},
                           {"tileheight", (*given)["height"]},
                           {"height", "1"}};
    const Projection projection(grid);
    for (const Element& entry : shapes->children) {
        if (entry.name != "object") continue;
        const Element object = withTemplate(entry, tileset.path);
        tile_maps::Outline outline = outlineOf(object, projection);
        if (outline.form == SourceForm::Point) continue;
        if (projection.isIsometric())
            outline.points.translate(0, tile.size.height() - projection.tileSize().height());
        outline.properties = files_.propertiesOf(object);
        if (!classOf(object).isEmpty())
            outline.properties.emplace("class", classOf(object).toStdString());
        if (!object["name"].isEmpty())
            outline.properties.emplace("name", object["name"].toStdString());
        tile.shapes.push_back(std::move(outline));
    }
}

std::pair<QImage, QRect> Tilesets::pictureOf(std::uint32_t id) {
    const auto [tileset, local] = find(id);
    if (tileset == nullptr) return {};
    const Element& sheet = *tileset->element;
    if (sheet.child("image") == nullptr) {
        if (!tileset->tiles.contains(local)) return {};
        const Element& own = *tileset->tiles.at(local);
        const QImage image = files_.imageOf(own.child("image"), tileset->path);
        const auto side = [&](const char* attribute) { return own.whole(attribute, 0, 100'000); };
        const QRect part(side("x"), side("y"), side("width"), side("height"));
        return {image, part.isEmpty() ? image.rect() : part};
    }
    const QImage image = files_.imageOf(sheet.child("image"), tileset->path);
    const auto size = [&](const char* attribute, int lowest) {
        return sheet.whole(attribute, lowest, 16'384, lowest);
    };
    const QSize tile(size("tilewidth", 1), size("tileheight", 1));
    const int margin = size("margin", 0);
    const QSize pitch = tile + QSize(size("spacing", 0), size("spacing", 0));
    const auto [row, column] =
        std::div(local, std::max((image.width() - margin + size("spacing", 0)) / pitch.width(), 1));
    if (row > image.height()) return {};
    return {image, {QPoint(margin + column * pitch.width(), margin + row * pitch.height()), tile}};
}

Element Tilesets::withTemplate(const Element& object, const QString& namedBy) {
    if (object["template"].isEmpty()) return object;
    const QString path = files_.pathOf(namedBy, object["template"]);
    const Element* file = files_.load(path);
    if (file == nullptr || file->child("object") == nullptr) return object;
    Element whole = *file->child("object");
    whole.line = object.line;
    if (const Element* own = file->child("tileset");
        own != nullptr && whole.attributes.contains("gid")) {
        // The map need not list a tileset that only its templates use.
        constexpr std::uint32_t idsForEach = 0x1'0000;
        const QString source = files_.pathOf(path, (*own)["source"]);
        const auto same = std::ranges::find(byFirstId_, source,
                                            [](const auto& entry) { return entry.second.path; });
        const std::uint32_t first =
            same != byFirstId_.end()
                ? same->first
                : tileIdBits - idsForEach * static_cast<std::uint32_t>(byFirstId_.size() + 1);
        if (same == byFirstId_.end()) add(*own, path, first);
        whole.attributes["gid"] =
            QString::number(whole["gid"].toUInt() - (*own)["firstgid"].toUInt() + first);
    }
    if (!classOf(object).isEmpty()) whole.attributes.remove("class");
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
