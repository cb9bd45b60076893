#include "modes/paint/terrain_page.hpp"

#include "canvas/cell_colours.hpp"
#include "document/unused_name.hpp"
#include "inspect/actions.hpp"
#include "inspect/cost_words.hpp"
#include "inspect/long_task.hpp"
#include "inspect/property_form.hpp"

#include <waysmith/tools/authoring/painting.hpp>

#include <QColorDialog>
#include <QHeaderView>

namespace waysmith::editor {
namespace {

Colour toColour(const QColor& colour) {
    return {static_cast<std::uint8_t>(colour.red()), static_cast<std::uint8_t>(colour.green()),
            static_cast<std::uint8_t>(colour.blue())};
}

/// A row for each terrain, then one for cells outside the map.
struct TerrainModel final : LevelTableModel {
    enum Column : std::uint8_t { Name, StepCost, BlocksMovement, BlocksSight, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QSize tableSize() const override {
        return {ColumnCount, static_cast<int>(level().terrains.size()) + 1};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::DisplayRole) {
            return QStringList{tr("Terrain"), tr("Cost"), tr("Solid"), tr("Opaque")}.value(section);
        }
        if (role != Qt::ToolTipRole) return {};
        return QStringList{tr("What the tools paint"),
                           tr("Of a step into it: 1 for plain ground, 0.5 for twice as fast"),
                           tr("Blocks movement"), tr("Blocks sight")}
            .value(section);
    }

    [[nodiscard]] QVariant cell(int row, int column, int role) const override {
        const bool isText = role == Qt::DisplayRole || role == Qt::EditRole;
        if (row == std::ssize(level().terrains)) {
            if (column != Name) return {};
            if (role == Qt::DecorationRole) return swatch(Qt::transparent);
            if (role == Qt::ToolTipRole) return tr("Paint this to give the map any outline");
            return isText ? tr("(off the map)") : QVariant();
        }
        const Terrain& terrain = level().terrains[row];
        switch (column) {
        case Name:
            if (role == Qt::DecorationRole) return swatch(colourOf(terrain));
            if (role == Qt::ToolTipRole) return plainToolTip(QString::fromStdString(terrain.name));
            return isText ? QString::fromStdString(terrain.name) : QVariant();
        case StepCost:
            if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
            if (role == Qt::DisplayRole && terrain.blocksMovement) return QStringLiteral("–");
            return isText ? typedCostOf(terrain.penalty) : QVariant();
        case BlocksMovement: return checkState(terrain.blocksMovement, role);
        default: return checkState(terrain.blocksSight, role);
        }
    }

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        const Qt::ItemFlags usual = LevelTableModel::flags(index);
        if (index.row() >= std::ssize(level().terrains)) return usual;
        return usual |
               (index.column() >= BlocksMovement ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
    }

    bool setCost(int row, const QString& text) {
        const auto penalty = penaltyOfTypedCost(text);
        if (!penalty) {
            emit workspace().editRefused(costRule());
            return false;
        }
        const QString name = QString::fromStdString(level().terrains.at(row).name);
        return edit(
            EditName::whole(tr("Set the cost of %1 to %2").arg(name, typedCostOf(*penalty))),
            [&](Level& level) { level.terrains[row].penalty = *penalty; });
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        if (index.column() == StepCost) return setCost(index.row(), value.toString());
        const QStringList names{
            tr("Rename Terrain"), {}, tr("Change What Is Solid"), tr("Change What Is Opaque")};
        return edit(names.value(index.column()), [&](Level& level) {
            Terrain& terrain = level.terrains.at(index.row());
            const QColor shown = colourOf(terrain);
            switch (index.column()) {
            case Name:
                renameTerrain(level, static_cast<TerrainId>(index.row()),
                              value.toString().trimmed().toStdString());
                break;
            case BlocksMovement: terrain.blocksMovement = value.toInt() == Qt::Checked; break;
            default: terrain.blocksSight = value.toInt() == Qt::Checked;
            }
            // A colour that followed from the old name stays.
            if (colourOf(terrain) != shown) terrain.colour = toColour(shown);
        });
    }
};

} // namespace

TerrainPage::TerrainPage(Workspace& workspace, PaintBox& box)
    : TablePage(tr("Terrains"), new TerrainModel(workspace)), box_(box) {
    table().horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table().horizontalHeader()->setSectionResizeMode(TerrainModel::Name, QHeaderView::Stretch);
    setAdvice(tr("Click a terrain to paint with it. Double-click a name or a cost to edit it."));
    sight_ = new PropertyForm(workspace, tr("Edit Terrain"), PropertyForm::Flow::Across);
    sight_->setSubject([&box](Level& level) -> Properties {
        const auto index = static_cast<std::size_t>(box.terrain());
        if (index >= level.terrains.size()) return {};
        return {{"cover", &level.terrains[index].cover, 0, 1},
                {"height", &level.terrains[index].height, 0, maxHeight}};
    });
    addDetails(sight_);
    addCommand(makeAction(this, {tr("Add &Terrain"), "add"}, [this] { addTerrain(); }), tr("Add"));
    recolour_ = addCommand(
        makeAction(this, {tr("Terrain &Colour…"), "colour"}, [this] { recolourChosen(); }),
        tr("Colour…"));
    remove_ = addCommand(
        makeAction(this,
                   {tr("Remove Terrain"), "remove", {}, tr("Its cells become the first terrain")},
                   [this] { removeChosen(); }),
        tr("Remove"));

    connect(table().selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { chooseRow(index.row()); });
    connect(&box, &PaintBox::changed, this, &TerrainPage::showChoice);
    connect(&workspace, &Workspace::opened, this, [this, last = DocumentId()]() mutable {
        // A level that only has another size or floor keeps the choice.
        if (const DocumentId now = this->workspace().document().id();
            std::exchange(last, now) == now)
            return;
        const auto& terrains = this->workspace().level().terrains;
        const auto solid = std::ranges::find_if(terrains, &Terrain::blocksMovement);
        box_.setTerrain(
            static_cast<TerrainId>(solid != terrains.end() ? solid - terrains.begin() : 0));
    });
    const auto refresh = [this] {
        model().refresh();
        const int count = static_cast<int>(this->workspace().level().terrains.size());
        if (box_.terrain() != TerrainId::Outside) chooseRow(std::min(chosenRow(), count - 1));
        showChoice();
    };
    workspace.onEditOf(this, refresh, &Level::terrains);
    showChoice();
}

void TerrainPage::chooseNext(int step) {
    const int rows = std::max(model().rowCount(), 1);
    chooseRow((chosenRow() + step + rows) % rows);
}

int TerrainPage::chosenRow() const {
    return std::min(static_cast<int>(box_.terrain()), model().rowCount() - 1);
}

void TerrainPage::chooseRow(int row) {
    if (row < 0) return;
    box_.setTerrain(row + 1 < model().rowCount() ? static_cast<TerrainId>(row)
                                                 : TerrainId::Outside);
}

void TerrainPage::showChoice() {
    if (table().currentIndex().row() != chosenRow()) {
        table().setCurrentIndex(model().index(chosenRow(), TerrainModel::Name));
    }
    const bool isTerrain = box_.terrain() != TerrainId::Outside;
    sight_->refresh();
    recolour_->setEnabled(isTerrain);
    remove_->setEnabled(isTerrain && workspace().level().terrains.size() > 1);
}

void TerrainPage::addTerrain() {
    const bool added = workspace().document().edit(tr("Add Terrain"), [](Level& level) {
        level.terrains.push_back(
            {unusedGlyph(level), unusedName(level.terrains, tr("terrain %1"))});
    });
    if (!added) return;
    chooseRow(model().rowCount() - 2);
    table().edit(model().index(chosenRow(), TerrainModel::Name));
}

void TerrainPage::removeChosen() {
    const auto without =
        runLongTask(this, tr("Removing the terrain…"),
                    [level = workspace().level(), terrain = box_.terrain()]() mutable {
                        removeTerrain(level, terrain);
                        return std::move(level);
                    });
    if (!without) return;
    workspace().document().edit(tr("Remove Terrain"), [&](Level& level) { level = *without; });
}

void TerrainPage::recolourChosen() {
    const int row = chosenRow();
    const QColor colour = QColorDialog::getColor(colourOf(workspace().level().terrains.at(row)),
                                                 this, tr("Terrain Colour"));
    if (!colour.isValid()) return;
    workspace().document().edit(
        tr("Terrain Colour"), [&](Level& level) { level.terrains[row].colour = toColour(colour); });
}

} // namespace waysmith::editor
