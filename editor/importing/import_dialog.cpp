#include "importing/import_dialog.hpp"

#include "host/map_guess.hpp"
#include "host/map_import.hpp"
#include "host/map_objects.hpp"
#include "importing/stand_in_art.hpp"
#include "inspect/actions.hpp"
#include "inspect/long_task.hpp"
#include "inspect/plain_label.hpp"

#include <QInputDialog>

#include <set>

namespace waysmith::editor {
namespace {

using RuleMatch = ImportRule::Match;

constexpr std::size_t mostRowsOfAKind = 150;

void setRule(std::vector<ImportRule>& rules, RuleMatch match, const std::string& name,
             const std::optional<std::string>& becomes) {
    const auto rule = std::ranges::find_if(
        rules, [&](const ImportRule& each) { return each.match == match && each.name == name; });
    if (rule == rules.end()) {
        if (becomes) rules.push_back({match, name, *becomes});
    } else if (becomes) {
        rule->becomes = *becomes;
    } else {
        rules.erase(rule);
    }
}

/// Its colour, or what the art shows where it is used on top.
QPixmap tileSwatch(const SourceMap& map, const SourceTile& tile, std::size_t cellIndex) {
    QPixmap swatch(20, 20);
    swatch.fill(tile.colour ? QColor(tile.colour->red, tile.colour->green, tile.colour->blue)
                            : QColor(Qt::transparent));
    if (tile.colour || map.art.isNull()) return swatch;
    const auto [y, x] = std::div(static_cast<int>(cellIndex), map.grid.width);
    const double scale = map.art.width() / map.grid.extent().x;
    const Point middle = map.grid.centre({x, y});
    return QPixmap::fromImage(
        map.art
            .copy(QRectF((middle.x - 0.5) * scale, (middle.y - 0.5) * scale, scale, scale)
                      .toAlignedRect())
            .scaled(swatch.size()));
}

} // namespace

ImportDialog::ImportDialog(std::shared_ptr<const SourceMap> map, Level level, QWidget* parent)
    : QDialog(parent),
      map_(std::move(map)),
      level_(std::move(level)),
      tool_(*map_),
      form_(new ControlForm([this] { preview(); })),
      preview_(new LevelPreview) {
    setWindowTitle(tr("Import Map"));
    for (const Terrain& terrain : level_.terrains)
        terrains_.emplace_back(QString::fromStdString(terrain.name), terrain.name);
    terrains_.emplace_back(tr("(off the map)"), "");
    form_->addRow(hintLabel(tr("Upper layers win. Within one, a tile's own choice counts first, "
                               "then its properties, then its layer.")));
    for (const QString& warning : map_->warnings.mid(0, 3)) {
        QLabel* label = wrappedLabel(tr("Warning"));
        label->setText("⚠ " + QString(warning).replace('/', "/\u200b")); // So that a path can wrap.
        form_->addRow(label);
    }
    addLayers();
    addProperties();
    addObjects();
    addTiles();
    preview_->layOut(*this, form_, tr("Import"));
    preview_->setArt(*map_);
    addTileTool();
    preview();
}

QComboBox* ImportDialog::addRule(RuleMatch match, const std::string& name, const QString& label,
                                 const QString& none, const Choices& choices) {
    QComboBox* box = form_->addChoice(label, {none});
    const auto rule = std::ranges::find_if(level_.import.rules, [&](const ImportRule& each) {
        return each.match == match && each.name == name;
    });
    for (const auto& [text, value] : choices) {
        box->addItem(text, QString::fromStdString(value));
        if (rule != level_.import.rules.end() && rule->becomes == value)
            box->setCurrentIndex(box->count() - 1);
    }
    rows_.push_back({match, name, box});
    return box;
}

void ImportDialog::addHeading(const QString& text) {
    form_->addRow(headingLabel(text));
}

void ImportDialog::addLayers() {
    addHeading(tr("Layers, from the top"));
    std::set<std::string> listed;
    for (auto layer = map_->layers.rbegin();
         layer != map_->layers.rend() && listed.size() < mostRowsOfAKind; ++layer) {
        if (listed.insert(layer->name).second)
            addRule(RuleMatch::Layer, layer->name,
                    layer->name.empty() ? tr("Every cell") : QString::fromStdString(layer->name),
                    tr("(no effect)"), terrains_);
    }
    addRule(RuleMatch::Empty, {}, tr("Anywhere else"), tr("(the first terrain)"), terrains_);
    if (isAllGrey(*map_))
        addRule(RuleMatch::Grey, {}, tr("Shades of grey"), tr("(no effect)"),
                {{tr("extra penalty: darker is dearer"), "penalty"},
                 {tr("height: lighter is higher"), "height"}});
}

void ImportDialog::addProperties() {
    std::set<std::string> properties;
    for (const SourceTile& tile : map_->tiles) {
        for (const auto& [key, value] : tile.properties) {
            if (properties.size() < mostRowsOfAKind) properties.insert(propertyText(key, value));
        }
    }
    const bool collides = std::ranges::any_of(map_->tiles, &SourceTile::collides);
    if (collides || !properties.empty()) addHeading(tr("Tiles that have"));
    if (collides)
        addRule(RuleMatch::Collision, {}, tr("Collision shapes"), tr("(no effect)"), terrains_);
    for (const std::string& property : properties)
        addRule(RuleMatch::Property, property, QString::fromStdString(property), tr("(no effect)"),
                terrains_);
}

void ImportDialog::addObjects() {
    std::set<std::string> listed;
    for (const SourceObject& object : map_->objects) {
        if (listed.empty()) addHeading(tr("Layers of objects"));
        if (listed.size() == mostRowsOfAKind || !listed.insert(object.layer).second) continue;
        addRule(RuleMatch::Objects, object.layer, QString::fromStdString(object.layer),
                tr("(left out)"),
                {{tr("by shape and name"), "auto"},
                 {tr("markers"), "markers"},
                 {tr("props"), "props"},
                 {tr("patrols"), "patrols"}});
    }
}

void ImportDialog::addTiles() {
    struct Use {
        std::size_t count = 0;
        std::size_t cell = 0;
        std::size_t tile = 0;
    };
    std::vector<Use> uses(map_->tiles.size());
    std::vector<bool> isCovered(map_->grid.cellCount());
    for (std::size_t above = map_->layers.size(); above > 0; --above) {
        const auto& tiles = map_->layers[above - 1].tiles;
        for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
            if (tiles[cell] == 0) continue;
            Use& use = uses[tiles[cell] - 1];
            use = {use.count + 1, use.count == 0 || !isCovered[cell] ? cell : use.cell,
                   tiles[cell] - 1};
            isCovered[cell] = true;
        }
    }
    std::ranges::stable_sort(uses, std::greater(), &Use::count);
    if (!uses.empty())
        addHeading(uses.size() > mostRowsOfAKind ? tr("The most used tiles")
                                                 : tr("Tiles, the most used first"));
    for (const Use& use : std::span(uses).first(std::min(uses.size(), mostRowsOfAKind))) {
        const SourceTile& tile = map_->tiles[use.tile];
        QComboBox* box = addRule(RuleMatch::Tile, tile.name, QString::fromStdString(tile.name),
                                 tr("(as above)"), terrains_);
        const QIcon swatch = tileSwatch(*map_, tile, use.cell);
        for (int item = 0; item < box->count(); ++item)
            box->setItemIcon(item, swatch);
    }
}

void ImportDialog::addTileTool() {
    QComboBox* terrain = narrowBox();
    terrain->setAccessibleName(tr("Terrain for clicked tiles"));
    for (const auto& [text, value] : terrains_)
        terrain->addItem(text);
    terrain->setCurrentIndex(static_cast<int>(level_.findTerrain("wall").value_or(TerrainId{0})));
    QBoxLayout* row =
        rowOf(nullptr, {new QLabel(tr("Click or drag over tiles to make every one like them")),
                        {terrain, 1}});
    preview_->setTool(&tool_, row);
    connect(&tool_, &TileTool::chosen, this, [this, terrain](const SourceTile& tile) {
        mapTile(tile.name, terrains_.at(terrain->currentIndex()).second);
    });
    connect(&tool_, &TileTool::cleared, this,
            [this](const SourceTile& tile) { mapTile(tile.name, std::nullopt); });
}

void ImportDialog::mapTile(const std::string& tile, const std::optional<std::string>& terrain) {
    setRule(level_.import.rules, RuleMatch::Tile, tile, terrain);
    for (const Row& row : rows_) {
        if (row.match == RuleMatch::Tile && row.name == tile)
            row.box->setCurrentIndex(terrain ? row.box->findData(QString::fromStdString(*terrain))
                                             : 0);
    }
    preview();
}

void ImportDialog::preview() {
    // Rules that have no row here are kept.
    for (const Row& row : rows_) {
        const std::string becomes = row.box->currentData().toString().toStdString();
        setRule(level_.import.rules, row.match, row.name,
                row.box->currentIndex() > 0 ? std::optional(becomes) : std::nullopt);
    }
    preview_->make([map = map_, level = level_]() -> Result<Level> {
        auto imported = applyMapping(*map, level);
        if (!imported) return imported.error();
        return std::move(imported->level);
    });
}

std::unique_ptr<Result<SourceMap>> readWithProgress(const Formats& formats, const QString& path,
                                                    const std::string& level, bool withArt,
                                                    QWidget* window) {
    return runLongTask(window, ImportDialog::tr("Reading %1…").arg(QFileInfo(path).fileName()),
                       [=] {
                           auto map = formats.readMap(path, level, withArt);
                           if (map) standInForMissingArt(*map);
                           return map;
                       });
}

std::unique_ptr<Result<ImportedLevel>> importWithDialog(const Formats& formats, const QString& path,
                                                        QWidget* window) {
    auto read = readWithProgress(formats, path, {}, true, window);
    if (read && *read && (*read)->levels.size() > 1) {
        QStringList names;
        for (const std::string& name : (*read)->levels)
            names << QString::fromStdString(name);
        bool isChosen = false;
        const QString name =
            QInputDialog::getItem(window, ImportDialog::tr("Import Map"),
                                  ImportDialog::tr("Which level?"), names, 0, false, &isChosen);
        if (!isChosen) return nullptr;
        if (name != names.first())
            read = readWithProgress(formats, path, name.toStdString(), true, window);
    }
    if (!read) return nullptr;
    if (!*read) return std::make_unique<Result<ImportedLevel>>(read->error());
    const auto map = std::make_shared<const SourceMap>(*std::move(*read));
    auto start = startOfImport(*map, path);
    if (!start) return std::make_unique<Result<ImportedLevel>>(start);
    // What Waysmith exported needs no questions.
    if (map->carried.empty()) {
        ImportDialog dialog(map, start->level, window);
        if (dialog.exec() != QDialog::Accepted) return nullptr;
        start->level.import.rules = dialog.rules();
    }
    return runLongTask(window, ImportDialog::tr("Importing…"),
                       [map, start = *start] { return finishImport(*map, start); });
}

} // namespace waysmith::editor
