#include "plugin.hpp"
#include "projection.hpp"
#include "tilesets.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QPainter>

#include <numbers>

namespace waysmith::tiled {
namespace {

constexpr int farthestTile = 100'000'000;

struct TileBlock {
    CellRect area{};
    std::vector<std::uint32_t> ids{};

    template <class Visit>
    void forEachTile(const Visit& visit) const {
        auto id = ids.begin();
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x, ++id) {
                if ((*id & tileIdBits) != 0) visit(Cell{x, y}, *id);
            }
        }
    }
};

/// A layer of any kind, with what its groups give it.
struct FlatLayer {
    const Element* element = nullptr;
    std::vector<std::string> groups{};
    QPointF offset{};
    double opacity = 1;
    std::vector<TileBlock> blocks{};
};

QPolygonF listedPoints(const Element& shape) {
    QPolygonF points;
    for (const QString& pair : shape["points"].simplified().split(' ', Qt::SkipEmptyParts)) {
        const Element point{
            "point", shape.line, {{"x", pair.section(',', 0, 0)}, {"y", pair.section(',', 1)}}};
        points << QPointF(point.number("x"), point.number("y"));
    }
    return points;
}

class MapReader {
public:
    MapReader(const Element& root, const SourceFile& file)
        : root_(root), file_(file), tilesets_(root, file, map_) {}

    SourceMap read() && {
        flatten(root_, {});
        const CellRect tiles = usedTiles();
        const Projection projection(root_, tiles);
        map_.grid = projection.grid();
        map_.holdsObjects = true;
        map_.origin = projection.origin();
        map_.carried = root_.properties()[carriedProperty];
        if (projection.isStaggered()) {
            map_.onMap.resize(map_.grid.cellCount());
            for (int index = 0; index < tiles.width() * tiles.height(); ++index)
                map_.onMap[indexOf(projection.cellOf({tiles.left + index % tiles.width(),
                                                      tiles.top + index / tiles.width()}))] = true;
        }
        for (const FlatLayer& layer : layers_) {
            if (layer.element->name == "layer") addTiles(layer, projection);
            for (const Element& object : layer.element->children) {
                if (object.name == "object")
                    addObject(tilesets_.withTemplate(object), layer, projection);
            }
        }
        if (file_.options.value("art").toBool()) paintArt(projection);
        return std::move(map_);
    }

private:
    [[nodiscard]] std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * map_.grid.width + cell.x;
    }

    void flatten(const Element& parent, const FlatLayer& outer) {
        for (const Element& element : parent.children) {
            if (!QStringList{"layer", "objectgroup", "imagelayer", "group"}.contains(element.name))
                continue;
            FlatLayer layer{
                &element, outer.groups,
                outer.offset + QPointF(element.number("offsetx"), element.number("offsety")),
                element.flag("visible", true) ? outer.opacity * element.number("opacity", 1) : 0};
            if (element.name == "group") {
                layer.groups.push_back(element["name"].toStdString());
                flatten(element, layer);
                continue;
            }
            if (element.name == "layer") layer.blocks = blocksOf(element);
            layers_.push_back(std::move(layer));
        }
    }

    std::vector<TileBlock> blocksOf(const Element& layer) {
        const Element& data = layer.child("data") != nullptr ? *layer.child("data") : layer;
        const auto decode = [&](const Element& holder, const Element& sized, Cell corner) {
            const int width = sized.whole("width", 0, maxGridSide, root_["width"].toInt());
            const int height = sized.whole("height", 0, maxGridSide, root_["height"].toInt());
            const std::size_t count = static_cast<std::size_t>(width) * height;
            decoded_ += count;
            if (count > maxGridCells || decoded_ > maxSourceCells)
                sized.refuse(Plugin::tr(
                    "it passes the limit of 100 million tiles a layer, and 200 million in all"));
            return TileBlock{{corner.x, corner.y, corner.x + width, corner.y + height},
                             decodeTiles(holder, data, count)};
        };
        std::vector<TileBlock> blocks;
        if (!root_.flag("infinite")) blocks.push_back(decode(data, layer, {}));
        for (const Element& chunk : data.children) {
            if (chunk.name == "chunk")
                blocks.push_back(decode(chunk, chunk,
                                        {chunk.whole("x", -farthestTile, farthestTile),
                                         chunk.whole("y", -farthestTile, farthestTile)}));
        }
        return blocks;
    }

    [[nodiscard]] CellRect usedTiles() const {
        CellRect used;
        for (const FlatLayer& layer : layers_) {
            for (const TileBlock& block :
                 std::span(layer.blocks).first(root_.flag("infinite") ? layer.blocks.size() : 0))
                block.forEachTile([&](Cell tile, std::uint32_t /*id*/) {
                    used = used.joinedWith(CellRect::of(tile));
                });
        }
        return used.empty() ? CellRect{0, 0, root_.whole("width", 1, maxGridSide),
                                       root_.whole("height", 1, maxGridSide)}
                            : used;
    }

    void addTiles(const FlatLayer& layer, const Projection& projection) {
        if ((map_.layers.size() + 1) * map_.grid.cellCount() > maxSourceCells)
            layer.element->refuse(
                Plugin::tr("its layers pass the limit of 200 million cells in all"));
        const std::string name = (*layer.element)["name"].toStdString();
        std::vector<std::uint32_t> entries(map_.grid.cellCount());
        std::pair<std::uint32_t, std::uint32_t> last;
        for (const TileBlock& block : layer.blocks) {
            block.forEachTile([&](Cell tile, std::uint32_t id) {
                if (id != last.first) last = {id, tilesets_.entryOf(id)};
                if (const Cell cell = projection.cellOf(tile); map_.grid.contains(cell))
                    entries[indexOf(cell)] = last.second;
            });
        }
        map_.layers.push_back(
            {name.empty() ? "layer " + std::to_string(map_.layers.size() + 1) : name, layer.groups,
             std::move(entries)});
    }

    /// From an object's own pixels to the screen's. A tile stands upright even on an isometric map.
    static QTransform placing(const Element& object, const FlatLayer& layer,
                              const Projection& projection) {
        const QPointF at =
            projection.objectToScreen({object.number("x"), object.number("y")}) + layer.offset;
        return QTransform::fromTranslate(at.x(), at.y()).rotate(object.number("rotation"));
    }

    static QRectF tileBox(const Element& object, const Projection& projection) {
        const QSizeF size(object.number("width", projection.tileSize().width()),
                          object.number("height", projection.tileSize().height()));
        return {QPointF(projection.isIsometric() ? -size.width() / 2 : 0, -size.height()), size};
    }

    void addObject(const Element& object, const FlatLayer& layer, const Projection& projection) {
        SourceObject made{object["id"].toStdString(),
                          object["name"].toStdString(),
                          (object["type"] + object["class"]).toStdString(),
                          (*layer.element)["name"].toStdString(),
                          SourceObject::Form::Area,
                          {},
                          object.properties()};
        if (made.id.empty()) made.id = "#" + std::to_string(map_.objects.size());
        const bool isTile = !object["gid"].isEmpty();
        const QRectF box = isTile ? tileBox(object, projection)
                                  : QRectF(0, 0, object.number("width"), object.number("height"));
        QPolygonF outline({box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()});
        if (const Element* shape =
                object.child(object.child("polyline") != nullptr ? "polyline" : "polygon")) {
            outline = listedPoints(*shape);
            if (shape->name == "polyline") made.form = SourceObject::Form::Line;
        } else if (box.isNull() || object.child("point") != nullptr) {
            outline = QPolygonF(1);
            made.form = SourceObject::Form::Point;
        } else if (object.child("ellipse") != nullptr) {
            constexpr int sides = 16;
            outline.clear();
            for (int side = 0; side < sides; ++side)
                outline << box.center() +
                               QPointF(box.width() * std::cos(2 * std::numbers::pi * side / sides),
                                       box.height() *
                                           std::sin(2 * std::numbers::pi * side / sides)) /
                                   2;
        }
        const QTransform toGrid = placing(object, layer, projection) * projection.fromScreen();
        for (const QPointF corner : outline) {
            const QPointF at = toGrid.map(isTile ? corner : projection.objectToScreen(corner));
            made.points.push_back({at.x(), at.y()});
        }
        map_.objects.push_back(std::move(made));
    }

    static void paintTile(QPainter& painter, const Tilesets::Picture& picture, std::uint32_t id,
                          const QRectF& box) {
        if (picture.image.isNull()) return;
        const QTransform before = painter.transform();
        painter.translate(box.center() + picture.offset);
        painter.scale((id >> 31U) != 0 ? -1 : 1, (id >> 30U & 1U) != 0 ? -1 : 1);
        if ((id >> 29U & 1U) != 0) painter.setTransform(QTransform(0, 1, 1, 0, 0, 0), true);
        painter.drawImage(box.translated(-box.center()), picture.image, picture.part);
        painter.setTransform(before);
    }

    void paintArt(const Projection& projection) {
        const QSizeF tile = projection.tileSize();
        const double scale = blankArt(map_, tile.width());
        QPainter painter(&map_.art);
        const QTransform toArt = projection.fromScreen() * QTransform::fromScale(scale, scale);
        for (const FlatLayer& layer : layers_) {
            if (layer.opacity <= 0) continue;
            painter.setOpacity(layer.opacity);
            painter.setTransform(QTransform::fromTranslate(layer.offset.x(), layer.offset.y()) *
                                 toArt);
            if (layer.element->name == "imagelayer")
                painter.drawImage(QPointF(),
                                  tilesets_.imageOf(layer.element->child("image"), file_.path));
            std::unordered_map<std::uint32_t, Tilesets::Picture> pictures;
            for (const TileBlock& block : layer.blocks) {
                block.forEachTile([&](Cell at, std::uint32_t id) {
                    if (!pictures.contains(id)) pictures[id] = tilesets_.pictureOf(id);
                    const Tilesets::Picture& picture = pictures[id];
                    const QPointF foot =
                        projection.centreOf(at) + QPointF(-tile.width(), tile.height()) / 2;
                    paintTile(painter, picture, id,
                              {foot - QPointF(0, picture.part.height()), picture.part.size()});
                });
            }
            for (const Element& entry : layer.element->children) {
                const Element object =
                    entry.name == "object" ? tilesets_.withTemplate(entry) : Element();
                const std::uint32_t id = object["gid"].toUInt();
                if (id == 0) continue;
                painter.setTransform(placing(object, layer, projection) * toArt);
                paintTile(painter, tilesets_.pictureOf(id), id, tileBox(object, projection));
            }
        }
    }

    const Element& root_;
    const SourceFile& file_;
    SourceMap map_;
    Tilesets tilesets_;
    std::vector<FlatLayer> layers_;
    std::size_t decoded_ = 0;
};

} // namespace

Result<SourceMap> Plugin::readMap(const SourceFile& file) const {
    try {
        const Element root = Element::parse(file.contents);
        if (root.name != "map") root.refuse(tr("this is not a Tiled map"));
        return MapReader(root, file).read();
    } catch (const Refusal& refusal) {
        return refusal.error;
    }
}

} // namespace waysmith::tiled
