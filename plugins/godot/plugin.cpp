// Godot 4 scenes, by their tile map layers.
#include "node_objects.hpp"
#include "tile_maps/refusal.hpp"
#include "tile_set.hpp"

#include <QPainter>
#include <QtEndian>

namespace waysmith::godot {
namespace {

constexpr qsizetype bytesForATile = 12;
constexpr std::size_t mostPlacedTiles = 50'000'000;

struct TileLayer {
    const Node* node = nullptr;
    QString name{};
    TileSet* tileSet = nullptr;
    bool collides = true;
    std::vector<PlacedTile> tiles{};
};

std::vector<PlacedTile> tilesIn(QByteArrayView bytes, const Value& place) {
    if (bytes.size() % bytesForATile != 0)
        place.refuse(Project::tr("a layer's cells end in the middle of one"));
    std::vector<PlacedTile> tiles;
    for (qsizetype at = 0; at < bytes.size(); at += bytesForATile) {
        const auto word = [&](qsizetype index) {
            return qFromLittleEndian<quint16>(bytes.data() + at + 2 * index);
        };
        if (word(2) != 0xffff)
            tiles.push_back({{static_cast<qint16>(word(0)), static_cast<qint16>(word(1))},
                             word(2),
                             word(3),
                             word(4),
                             word(5)});
    }
    return tiles;
}

class SceneReader {
    Q_DECLARE_TR_FUNCTIONS(SceneReader)

public:
    explicit SceneReader(const SourceFile& file)
        : file_(file),
          project_(file, map_),
          scene_(file.path, std::string(file.contents)),
          nodes_(nodesOf(scene_, project_)) {}

    SourceMap read() && {
        for (const Node& node : nodes_) {
            if (node.type == "TileMapLayer") addLayer(node);
            if (node.type == "TileMap") addLayersOfTileMap(node);
        }
        if (layers_.empty())
            tile_maps::refuse(tr("the scene has no TileMapLayer with tiles in it"));
        std::ranges::stable_sort(layers_, {},
                                 [](const TileLayer& layer) { return layer.node->depth; });
        // The fullest layer sets the cells.
        const TileLayer& main = *std::ranges::max_element(
            layers_, {}, [](const TileLayer& layer) { return layer.tiles.size(); });
        // They are numbered from the scene's own corner, wherever the layer has been moved.
        const QTransform& placing = main.node->placing;
        const QPointF unmoved = placing.map(main.tileSet->centreOf({})) - placing.map(QPointF());
        const tile_maps::Lattice lattice = latticeOf(main).from(latticeOf(main).cellAt(unmoved));
        if (const QPointF rest = lattice.centreOf({}) - unmoved; rest.manhattanLength() > 0.01)
            project_.warn(tr("the cells follow the layer %1, and so lie %2,%3 pixels from their "
                             "world positions")
                              .arg(main.name)
                              .arg(rest.x())
                              .arg(rest.y()));
        corner_ = placing.map(QPointF());
        tile_maps::MapSheet sheet(map_, lattice, cellsOn(lattice));
        for (const TileLayer& layer : layers_)
            addTiles(layer, sheet);
        addObjectsOf(nodes_, std::nullopt, project_, sheet);
        sheet.finish();
        if (file_.options.value("art").toBool())
            paintArt(sheet.beginArt(main.tileSet->tileWidth()));
        return std::move(map_);
    }

private:
    void addLayer(const Node& node) {
        const Value data = node.values.of("tile_map_data");
        const QByteArray bytes = data.bytes();
        if (bytes.isEmpty() || !node.values.of("enabled").flag(true)) return;
        if (!bytes.startsWith(QByteArray(2, '\0')))
            data.refuse(tr("a layer's cells are in a newer format than this reads"));
        add({&node, node.name, nullptr, node.values.of("collision_enabled").flag(true),
             tilesIn(QByteArrayView(bytes).sliced(2), data)});
    }

    /// Before Godot 4.3 one node held all the layers, with the same cells as 32-bit numbers.
    void addLayersOfTileMap(const Node& node) {
        std::map<int, TileLayer> own;
        for (const auto& [key, data] : node.values) {
            if (!key.starts_with("layer_") || !key.ends_with("/tile_data")) continue;
            const std::string prefix(key.substr(0, key.find('/') + 1));
            if (node.values.of("format").number(2) < 2)
                data.refuse(
                    tr("a TileMap's cells are in Godot 3's format; save the scene in Godot 4"));
            QByteArray bytes;
            for (const double number : data.numbers()) {
                const auto word =
                    qToLittleEndian(static_cast<quint32>(static_cast<qint64>(number)));
                bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
            }
            const QString name = node.values.of(prefix + "name").text();
            if (node.values.of(prefix + "enabled").flag(true))
                own[QString::fromStdString(prefix).mid(6).chopped(1).toInt()] = {
                    &node, name.isEmpty() ? node.name : name, nullptr, true, tilesIn(bytes, data)};
        }
        for (auto& [number, layer] : own)
            add(std::move(layer));
    }

    void add(TileLayer layer) {
        if (layer.tiles.empty()) return;
        tileCount_ += layer.tiles.size();
        if (tileCount_ > mostPlacedTiles)
            tile_maps::refuse(tr("it passes the limit of 50 million tiles"));
        const Value reference = layer.node->values.of("tile_set");
        if (reference.isAbsent())
            project_.warn(
                tr("the layer %1 has no tile set, so its tiles block nothing").arg(layer.name));
        const Resource resource = project_.resourceOf(reference);
        layer.tileSet = &tileSets_.try_emplace(resource.section, resource, project_).first->second;
        map_.hasPhysics = map_.hasPhysics || layer.tileSet->hasPhysics();
        layers_.push_back(std::move(layer));
    }

    static tile_maps::Lattice latticeOf(const TileLayer& layer) {
        return layer.tileSet->lattice().placed(layer.node->placing);
    }
    static QPointF centreOf(const TileLayer& layer, const PlacedTile& tile) {
        return layer.node->placing.map(layer.tileSet->centreOf(tile.at));
    }
    /// From the pixels round a tile's centre to the scene's.
    static QTransform placingOf(const TileLayer& layer, const PlacedTile& tile) {
        const QPointF centre = layer.tileSet->centreOf(tile.at);
        return QTransform::fromTranslate(centre.x(), centre.y()) * layer.node->placing;
    }

    [[nodiscard]] CellRect cellsOn(const tile_maps::Lattice& lattice) const {
        CellRect cells;
        for (const TileLayer& layer : layers_) {
            const tile_maps::Lattice own = latticeOf(layer);
            const bool fits = lattice.fits(own);
            for (const PlacedTile& tile : layer.tiles) {
                const QPointF centre = centreOf(layer, tile);
                cells =
                    cells.joinedWith(fits ? CellRect::of(lattice.cellAt(centre))
                                          : lattice.cellsUnder(own.outlineOf(own.cellAt(centre))));
            }
        }
        return cells;
    }

    void addTiles(const TileLayer& layer, tile_maps::MapSheet& sheet) {
        const tile_maps::Lattice own = latticeOf(layer);
        const bool fits = sheet.lattice().fits(own);
        if (!fits)
            project_.warn(tr("the layer %1 is turned, scaled or has other tiles, and is laid on "
                             "the cells of the fullest one")
                              .arg(layer.name));
        const QPointF offset =
            fits ? sheet.offsetOf(own.centreOf({}), layer.node->placing.map(QPointF()) - corner_)
                 : QPointF();
        SourceLayer described{.name = layer.name.toStdString(),
                              .offset = sheet.lattice().inCells(offset)};
        for (const QString& group : layer.node->path.mid(0, layer.node->path.size() - 1))
            described.groups.push_back(group.toStdString());
        sheet.beginLayer(described);
        const std::vector<tile_maps::Outline> none;
        for (const PlacedTile& placed : layer.tiles) {
            const Tile& tile = layer.tileSet->tileOf(placed);
            const auto& shapes = layer.collides ? tile.shapes : none;
            const QPointF centre = centreOf(layer, placed);
            std::uint32_t& entry = entries_[{&tile, layer.collides, fits}];
            if (entry == 0) {
                SourceTile made = tile.description;
                made.shapes =
                    shapesThrough(shapes, placingOf(layer, placed) * sheet.fromPixelsRound(centre));
                entry = sheet.addTile(std::move(made));
            }
            if (!fits || !sheet.put(sheet.lattice().cellAt(centre - offset), entry))
                sheet.putLoose(entry, own.outlineOf(own.cellAt(centre)), shapes,
                               placingOf(layer, placed));
            if (!tile.scene.isAbsent()) addScene(tile.scene, placingOf(layer, placed), sheet);
        }
    }

    void addScene(const Value& reference, const QTransform& placing, tile_maps::MapSheet& sheet) {
        constexpr std::size_t mostNodesOfTiles = 2'000'000;
        const TextResource* scene = project_.load(reference);
        if (scene == nullptr) return;
        const auto [nodes, isNew] = scenesOfTiles_.try_emplace(scene);
        if (isNew) nodes->second = nodesOf(*scene, project_);
        nodeCount_ += nodes->second.size();
        if (nodeCount_ > mostNodesOfTiles)
            reference.refuse(
                tr("the scenes that its tiles stand for pass the limit of 2 million nodes"));
        addObjectsOf(nodes->second, placing, project_, sheet);
    }

    void paintArt(const QTransform& toArt) {
        QPainter painter(&map_.art);
        std::map<const Tile*, QImage> images;
        for (const TileLayer& layer : layers_) {
            for (const PlacedTile& placed :
                 std::span(layer.tiles).first(layer.node->isVisible ? layer.tiles.size() : 0)) {
                const Tile& tile = layer.tileSet->tileOf(placed);
                const auto [image, isNew] = images.try_emplace(&tile);
                if (isNew) image->second = project_.imageOf(tile.texture);
                painter.setTransform(tile.frame * placingOf(layer, placed) * toArt);
                painter.drawImage(tile.region.translated(-tile.region.center()), image->second,
                                  tile.region);
            }
        }
    }

    const SourceFile& file_;
    SourceMap map_;
    Project project_;
    TextResource scene_;
    std::vector<Node> nodes_;
    std::map<const Section*, TileSet> tileSets_;
    std::vector<TileLayer> layers_;
    std::map<std::tuple<const Tile*, bool, bool>, std::uint32_t> entries_;
    std::map<const TextResource*, std::vector<Node>> scenesOfTiles_;
    QPointF corner_; ///< Of the fullest layer.
    std::size_t tileCount_ = 0;
    std::size_t nodeCount_ = 0;
};

} // namespace

class Plugin final : public QObject, public MapFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_MAP_FORMAT_IID)
    Q_INTERFACES(waysmith::MapFormat)

public:
    [[nodiscard]] std::vector<FormatInfo> mapFormatInfos() const override {
        return {{tr("Godot 4 scene"), {"tscn"}}};
    }

    [[nodiscard]] Result<SourceMap> readMap(const SourceFile& file) const override {
        return tile_maps::resultOf([&] { return SceneReader(file).read(); });
    }
};

} // namespace waysmith::godot

#include "plugin.moc"
