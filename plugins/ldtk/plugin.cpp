// Projects of the LDtk editor, one level at a time.
#include <waysmith/plugin/map_art.hpp>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>

namespace waysmith::ldtk {
namespace {

Result<QJsonObject> parseObject(std::string_view text) {
    QJsonParseError fault{};
    const QJsonDocument json =
        QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &fault);
    if (!json.isNull()) return json.object();
    return Error{"this is not valid JSON: " + fault.errorString().toStdString(),
                 {},
                 1 + static_cast<int>(std::ranges::count(text.substr(0, fault.offset), '\n'))};
}

QJsonObject entryWith(const QJsonValue& list, const char* key, const QJsonValue& value) {
    for (const QJsonValue entry : list.toArray()) {
        if (entry[key] == value) return entry.toObject();
    }
    return {};
}

QPointF pairOf(const QJsonValue& pair) {
    return {pair[0].toDouble(), pair[1].toDouble()};
}

QPointF offsetOf(const QJsonObject& layer) {
    return {layer["__pxTotalOffsetX"].toDouble(), layer["__pxTotalOffsetY"].toDouble()};
}

QJsonArray tilesOf(const QJsonObject& layer) {
    return layer[layer["__type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"].toArray();
}

class LevelReader {
    Q_DECLARE_TR_FUNCTIONS(LevelReader)

public:
    LevelReader(const QJsonObject& project, const SourceFile& file, SourceMap& map)
        : definitions_(project["defs"].toObject()), file_(file), map_(map) {}

    std::optional<Error> read(const QJsonObject& level) {
        // The file lists the top layer first.
        for (const QJsonValue layer : level["layerInstances"].toArray())
            layers_.prepend(layer.toObject());
        if (auto fault = measure(level)) return fault;
        for (const QJsonObject& layer : layers_) {
            if (layer["__type"] == "IntGrid") {
                if (auto fault = addValues(layer)) return fault;
            } else if (layer["__type"] == "Entities") {
                addEntities(layer);
            } else {
                addTiles(layer);
            }
        }
        if (file_.options.value("art").toBool()) paintArt();
        return std::nullopt;
    }

private:
    /// The finest integer grid sets the cells, or else the finest layer.
    std::optional<Error> measure(const QJsonObject& level) {
        std::pair finest(true, 0);
        for (const QJsonObject& layer : layers_) {
            const std::pair own(layer["__type"] != "IntGrid", layer["__gridSize"].toInt());
            if (own.second < 1)
                return Error{tr("the layer %1 has no grid size")
                                 .arg(layer["__identifier"].toString())
                                 .toStdString()};
            if (finest.second == 0 || own < finest) finest = own;
        }
        if (layers_.isEmpty()) return Error{tr("the level has no layers").toStdString()};
        cell_ = finest.second;
        const double width = std::ceil(level["pxWid"].toDouble() / cell_);
        const double height = std::ceil(level["pxHei"].toDouble() / cell_);
        if (std::min(width, height) < 1 || std::max(width, height) > maxGridSide ||
            width * height > maxGridCells ||
            width * height * static_cast<double>(layers_.size()) > maxSourceCells)
            return Error{tr("the level's %1 × %2 cells are none, or pass the limit of 16,384 a "
                            "side, 100 million a layer and 200 million in all")
                             .arg(width)
                             .arg(height)
                             .toStdString()};
        map_.grid = {static_cast<int>(width), static_cast<int>(height)};
        return std::nullopt;
    }

    std::vector<std::uint32_t>& addLayer(const QJsonObject& layer) {
        return map_.layers
            .emplace_back(SourceLayer{layer["__identifier"].toString("layer").toStdString(),
                                      {},
                                      std::vector<std::uint32_t>(map_.grid.cellCount())})
            .tiles;
    }

    /// Fills the cells whose centres a square of the layer holds.
    void fill(std::vector<std::uint32_t>& entries, QPointF corner, double side,
              std::uint32_t entry) const {
        const auto cellAt = [this](double pixel, int count) {
            return static_cast<int>(std::clamp<double>(std::ceil(pixel / cell_ - 0.5), 0, count));
        };
        const int left = cellAt(corner.x(), map_.grid.width);
        for (int y = cellAt(corner.y(), map_.grid.height);
             y < cellAt(corner.y() + side, map_.grid.height); ++y)
            std::fill_n(entries.begin() + std::ptrdiff_t{y} * map_.grid.width + left,
                        cellAt(corner.x() + side, map_.grid.width) - left, entry);
    }

    template <class Describe>
    std::uint32_t entryOf(const QString& name, const Describe& describe) {
        const auto [place, isNew] = entries_.try_emplace(name, map_.tiles.size() + 1);
        if (isNew) describe(map_.tiles.emplace_back(SourceTile{name.toStdString()}));
        return place->second;
    }

    std::optional<Error> addValues(const QJsonObject& layer) {
        const QString name = layer["__identifier"].toString();
        const QJsonArray values = layer["intGridCsv"].toArray();
        const qint64 width = layer["__cWid"].toInt();
        if (width < 1 || values.size() != width * layer["__cHei"].toInt())
            return Error{tr("the layer %1 has %2 values, which is not its width times its height")
                             .arg(name)
                             .arg(values.size())
                             .toStdString()};
        const QJsonValue known =
            entryWith(definitions_["layers"], "uid", layer["layerDefUid"]).value("intGridValues");
        const double side = layer["__gridSize"].toInt();
        const QPointF offset = offsetOf(layer);
        std::vector<std::uint32_t>& entries = addLayer(layer);
        for (qsizetype index = 0; index < values.size(); ++index) {
            const int value = values[index].toInt();
            if (value == 0) continue;
            const std::uint32_t entry =
                entryOf(name + ':' + QString::number(value), [&](SourceTile& tile) {
                    const QJsonObject own = entryWith(known, "value", value);
                    if (own["identifier"].isString())
                        tile.properties["name"] = own["identifier"].toString().toStdString();
                    const QRgb colour = QColor(own["color"].toString()).rgb();
                    tile.colour = {static_cast<std::uint8_t>(qRed(colour)),
                                   static_cast<std::uint8_t>(qGreen(colour)),
                                   static_cast<std::uint8_t>(qBlue(colour))};
                });
            fill(entries,
                 offset + QPointF(QPoint(static_cast<int>(index % width),
                                         static_cast<int>(index / width))) *
                              side,
                 side, entry);
        }
        return std::nullopt;
    }

    void addTiles(const QJsonObject& layer) {
        const QJsonObject tileset =
            entryWith(definitions_["tilesets"], "uid", layer["__tilesetDefUid"]);
        std::vector<std::uint32_t>& entries = addLayer(layer);
        for (const QJsonValue placed : tilesOf(layer)) {
            const std::uint32_t entry = entryOf(
                tileset["identifier"].toString() + ':' + QString::number(placed["t"].toInt()),
                [&](SourceTile& tile) {
                    for (const QJsonValue tag : tileset["enumTags"].toArray()) {
                        if (tag["tileIds"].toArray().contains(placed["t"]))
                            tile.properties[tag["enumValueId"].toString().toStdString()] = "true";
                    }
                });
            fill(entries, offsetOf(layer) + pairOf(placed["px"]), layer["__gridSize"].toInt(),
                 entry);
        }
    }

    void addEntities(const QJsonObject& layer) {
        const auto onGrid = [&](QPointF pixel) {
            return Point{(pixel + offsetOf(layer)).x() / cell_,
                         (pixel + offsetOf(layer)).y() / cell_};
        };
        for (const QJsonValue entity : layer["entityInstances"].toArray()) {
            const QSizeF size(entity["width"].toDouble(), entity["height"].toDouble());
            const QPointF pivot = pairOf(entity["__pivot"]);
            const QRectF box(pairOf(entity["px"]) -
                                 QPointF(pivot.x() * size.width(), pivot.y() * size.height()),
                             size);
            SourceObject object{
                entity["iid"].toString('#' + QString::number(map_.objects.size())).toStdString(),
                {},
                entity["__identifier"].toString().toStdString(),
                layer["__identifier"].toString().toStdString(),
                SourceObject::Form::Area,
                {onGrid(box.topLeft()), onGrid(box.topRight()), onGrid(box.bottomRight()),
                 onGrid(box.bottomLeft())}};
            for (const QJsonValue field : entity["fieldInstances"].toArray()) {
                const QJsonValue value = field["__value"];
                const QString key = field["__identifier"].toString();
                if (value.isString() && key.toLower() == "name")
                    object.name = value.toString().toStdString();
                if (value.isString() || value.isDouble() || value.isBool())
                    object.properties[key.toStdString()] =
                        value.toVariant().toString().toStdString();
                if (field["__type"] != "Array<Point>" || value.toArray().isEmpty()) continue;
                object.form = SourceObject::Form::Line;
                object.points = {onGrid(box.center())};
                for (const QJsonValue stop : value.toArray())
                    object.points.push_back(
                        onGrid(QPointF(stop["cx"].toDouble() + 0.5, stop["cy"].toDouble() + 0.5) *
                               layer["__gridSize"].toInt()));
            }
            map_.objects.push_back(std::move(object));
        }
    }

    void paintArt() {
        const double scale = blankArt(map_, cell_) / cell_;
        QPainter painter(&map_.art);
        std::map<QString, QImage> images;
        for (const QJsonObject& layer : layers_) {
            if (!layer["visible"].toBool(true) || !layer["__tilesetRelPath"].isString()) continue;
            const QString path = pathBeside(file_.path, layer["__tilesetRelPath"].toString());
            if (!images.contains(path)) images[path] = readImage(path, map_.warnings);
            const double side = entryWith(definitions_["tilesets"], "uid", layer["__tilesetDefUid"])
                                    .value("tileGridSize")
                                    .toInt(layer["__gridSize"].toInt());
            for (const QJsonValue tile : tilesOf(layer)) {
                const QPointF middle =
                    (offsetOf(layer) + pairOf(tile["px"]) + QPointF(side, side) / 2) * scale;
                const int flips = tile["f"].toInt();
                painter.setOpacity(layer["__opacity"].toDouble(1) * tile["a"].toDouble(1));
                painter.setTransform({(flips & 1) != 0 ? -scale : scale, 0, 0,
                                      (flips & 2) != 0 ? -scale : scale, middle.x(), middle.y()});
                painter.drawImage(QRectF(-side / 2, -side / 2, side, side), images[path],
                                  QRectF(pairOf(tile["src"]), QSizeF(side, side)));
            }
        }
    }

    const QJsonObject definitions_;
    const SourceFile& file_;
    SourceMap& map_;
    QList<QJsonObject> layers_;
    double cell_ = 1; ///< In pixels.
    std::map<QString, std::uint32_t> entries_;
};

} // namespace

class Plugin final : public QObject, public MapFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_MAP_FORMAT_IID)
    Q_INTERFACES(waysmith::MapFormat)

public:
    [[nodiscard]] std::vector<FormatInfo> mapFormatInfos() const override {
        return {{tr("LDtk project"), {"ldtk"}}};
    }

    [[nodiscard]] Result<SourceMap> readMap(const SourceFile& file) const override {
        const auto project = parseObject(file.contents);
        if (!project) return project.error();
        QJsonArray levels = (*project)["levels"].toArray();
        for (const QJsonValue world : (*project)["worlds"].toArray()) {
            for (const QJsonValue level : world["levels"].toArray())
                levels << level;
        }
        if (levels.isEmpty())
            return Error{tr("this is not an LDtk project: it has no levels").toStdString()};
        const auto note = [&](const QJsonValue& named) {
            if (named.isString()) file.noteNamedFile(pathBeside(file.path, named.toString()));
        };
        for (const QJsonValue tileset : (*project)["defs"]["tilesets"].toArray())
            note(tileset["relPath"]);
        SourceMap map{.holdsObjects = true};
        QStringList names;
        for (const QJsonValue level : std::as_const(levels)) {
            note(level["externalRelPath"]);
            note(level["bgRelPath"]);
            names << level["identifier"].toString();
            map.levels.push_back(names.last().toStdString());
        }
        const QString wanted = file.options.value("level").toString();
        const auto chosen = std::ranges::find_if(names, [&](const QString& name) {
            return wanted.isEmpty() || name.compare(wanted, Qt::CaseInsensitive) == 0;
        });
        if (chosen == names.end())
            return Error{tr("there is no level named \"%1\"; the levels are %2")
                             .arg(wanted, names.join(", "))
                             .toStdString()};
        map.level = chosen->toStdString();

        const auto level = whole(levels.at(chosen - names.begin()).toObject(), file);
        if (!level) return level.error();
        if (auto fault = LevelReader(*project, file, map).read(*level)) return *fault;
        return map;
    }

private:
    /// A level may be in a file of its own.
    static Result<QJsonObject> whole(const QJsonObject& level, const SourceFile& file) {
        if (level["layerInstances"].isArray() || !level["externalRelPath"].isString()) return level;
        const QString path = pathBeside(file.path, level["externalRelPath"].toString());
        const auto text = file.readText(path);
        auto own = text ? parseObject(*text) : text.error();
        return own ? own : Error{own.error().cause, path.toStdString(), own.error().line};
    }
};

} // namespace waysmith::ldtk

#include "plugin.moc"
