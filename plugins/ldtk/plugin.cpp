// Projects of the LDtk editor: one level, one world, or all of them.
#include "level_reader.hpp"
#include "tile_maps/refusal.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QJsonArray>

namespace waysmith::ldtk {
namespace {

constexpr qsizetype mostLevels = 10'000;

class ProjectReader {
    Q_DECLARE_TR_FUNCTIONS(ProjectReader)

public:
    explicit ProjectReader(const SourceFile& file)
        : file_(file), project_(tile_maps::parseJson(file.contents).object()) {
        worlds_ = project_["worlds"].toArray();
        if (!project_["levels"].toArray().isEmpty()) worlds_.prepend(project_);
        for (const QJsonValue tileset : project_["defs"]["tilesets"].toArray())
            note(tileset["relPath"]);
        for (const QJsonValue world : std::as_const(worlds_)) {
            for (const QJsonValue level : world["levels"].toArray()) {
                note(level["externalRelPath"]);
                if (level["bgRelPath"].isString())
                    file.noteNamedFile(pathBeside(file.path, level["bgRelPath"].toString()));
                names_ << level["identifier"].toString();
            }
        }
        if (names_.isEmpty())
            tile_maps::refuse(tr("this is not an LDtk project: it has no levels"));
        if (names_.size() > mostLevels) tile_maps::refuse(tr("it has over 10,000 levels"));
    }

    SourceMap read() && {
        choose(file_.options.value("level").toString());
        const tile_maps::Lattice lattice = finestLattice();
        CellRect cells;
        for (const PlacedLevel& level : levels_)
            cells = cells.joinedWith(cellsOf(level, lattice));
        tile_maps::MapSheet sheet(map_, lattice, cells);
        LevelReader reader(project_, file_, map_, sheet);
        for (const PlacedLevel& level : levels_) {
            if (levels_.size() > 1) sheet.markOnMap(cellsOf(level, lattice));
            reader.add(level);
        }
        sheet.finish();
        if (file_.options.value("art").toBool())
            reader.paintArt(levels_, (lattice.centreOf({1, 0}) - lattice.centreOf({})).x());
        return std::move(map_);
    }

private:
    void note(const QJsonValue& named) {
        if (named.isString()) namedFile(file_, file_.path, named.toString(), map_);
    }

    /// A level's name comes before a world's, and that before "all".
    void choose(const QString& wanted) {
        const auto isWanted = [&](const QString& name) {
            return wanted.isEmpty() || name.compare(wanted, Qt::CaseInsensitive) == 0;
        };
        QStringList choices = names_;
        for (const QJsonValue world : worlds_.size() > 1 ? worlds_ : QJsonArray())
            choices << world["identifier"].toString();
        choices << "all";
        const qsizetype chosen = std::ranges::find_if(choices, isWanted) - choices.begin();
        if (chosen == choices.size())
            tile_maps::refuse(tr("there is no level named \"%1\"; the levels are %2, or all")
                                  .arg(wanted, names_.join(", ")));
        for (const QString& name : names_.size() > 1 ? choices : names_)
            map_.levels.push_back(name.toStdString());
        map_.level = choices[chosen].toStdString();
        if (wanted.isEmpty() && names_.size() > 1)
            map_.warnings << tr("only the first of its %1 levels is read; choose another, or all")
                                 .arg(names_.size());
        qsizetype index = 0;
        for (qsizetype world = 0; world < worlds_.size(); ++world) {
            if (chosen == choices.size() - 1 || chosen == names_.size() + world)
                addWorld(worlds_.at(world).toObject());
            for (const QJsonValue level : worlds_.at(world)["levels"].toArray()) {
                if (index++ == chosen) addLevel(level.toObject(), {});
            }
        }
    }

    /// Each world has a space of its own, so later ones lie to the right of the others.
    void addWorld(const QJsonObject& world) {
        QList<QJsonObject> levels;
        for (const QJsonValue level : world["levels"].toArray())
            levels << level.toObject();
        std::ranges::stable_sort(levels, {}, [](const QJsonObject& level) {
            return std::abs(level["worldDepth"].toDouble());
        });
        const QString layout = world["worldLayout"].toString();
        const std::size_t first = levels_.size();
        QPointF next;
        QStringList covered;
        for (const QJsonObject& level : levels) {
            const QRectF box(layout.startsWith("Linear")
                                 ? next
                                 : QPointF(numberOf(level["worldX"], "worldX"),
                                           numberOf(level["worldY"], "worldY")),
                             sizeOf(level));
            next = layout == "LinearVertical" ? box.bottomLeft() : box.topRight();
            const auto overlaps = [&](const PlacedLevel& other) {
                return other.box.intersects(box);
            };
            if (level["worldDepth"] != levels[0]["worldDepth"] &&
                std::ranges::any_of(std::span(levels_).subspan(first), overlaps)) {
                covered << level["identifier"].toString();
            } else {
                addLevel(level, box.topLeft());
            }
        }
        if (!covered.isEmpty())
            map_.warnings
                << tr("left out for lying over or under other levels: %1").arg(covered.join(", "));
        if (first > 0) moveRightOfOthers(first);
    }

    void moveRightOfOthers(std::size_t first) {
        constexpr double step = 768; // A multiple of the usual grid sizes.
        std::array<QRectF, 2> boxes;
        for (std::size_t index = 0; index < levels_.size(); ++index)
            boxes.at(index < first ? 0 : 1) |= levels_[index].box;
        for (PlacedLevel& level : std::span(levels_).subspan(first))
            level.box.translate(std::floor((boxes[0].right() - boxes[1].left()) / step + 1) * step,
                                0);
    }

    static QSizeF sizeOf(const QJsonObject& level) {
        return {numberOf(level["pxWid"], "pxWid"), numberOf(level["pxHei"], "pxHei")};
    }

    /// It may be in a file of its own.
    void addLevel(QJsonObject level, QPointF corner) {
        if (!level["layerInstances"].isArray() && level["externalRelPath"].isString()) {
            const QString path =
                namedFile(file_, file_.path, level["externalRelPath"].toString(), map_);
            level = tile_maps::within(path, [&] {
                return tile_maps::parseJson(tile_maps::orRefuse(file_.readText(path))).object();
            });
        }
        PlacedLevel& placed = levels_.emplace_back(
            PlacedLevel{level["identifier"].toString(), {corner, sizeOf(level)}});
        if (placed.box.isEmpty())
            tile_maps::refuse(tr("the level %1 has no size").arg(placed.name));
        // The file lists the top layer first.
        for (const QJsonValue layer : level["layerInstances"].toArray())
            placed.layers.prepend(layer.toObject());
    }

    /// The finest integer grid sets the cells, or else the finest layer.
    [[nodiscard]] tile_maps::Lattice finestLattice() {
        std::pair finest(true, 0);
        QPointF corner;
        for (const PlacedLevel& level : levels_) {
            for (const QJsonObject& layer : level.layers) {
                const std::pair own(layer["__type"] != "IntGrid", layer["__gridSize"].toInt());
                if (own.second < 1)
                    tile_maps::refuse(
                        tr("the layer %1 has no grid size").arg(layer["__identifier"].toString()));
                if (finest.second != 0 && own >= finest) continue;
                finest = own;
                corner = own.first ? QPointF() : level.box.topLeft() + offsetOf(layer);
            }
        }
        if (finest.second == 0) tile_maps::refuse(tr("the level has no layers"));
        const double side = finest.second;
        const auto nearest = [side](double place) {
            return place - side * std::ceil(place / side - 0.5);
        };
        corner = {nearest(corner.x()), nearest(corner.y())};
        if (!corner.isNull())
            map_.warnings << tr("the cells follow its integer grid, and so lie %1,%2 pixels from "
                                "their world positions")
                                 .arg(corner.x())
                                 .arg(corner.y());
        return {Layout::Square, corner + QPointF(side, side) / 2, {side, 0}, {0, side}};
    }

    const SourceFile& file_;
    const QJsonObject project_;
    QJsonArray worlds_;
    QStringList names_;
    std::vector<PlacedLevel> levels_;
    SourceMap map_;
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
        return tile_maps::resultOf([&] { return ProjectReader(file).read(); });
    }
};

} // namespace waysmith::ldtk

#include "plugin.moc"
