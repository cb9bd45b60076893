#include "modes/paint/marker_page.hpp"

#include "inspect/actions.hpp"

#include <waysmith/tools/authoring/painting.hpp>

#include <QHeaderView>

namespace waysmith::editor {
namespace {

struct MarkerModel final : LevelTableModel {
    enum Column : std::uint8_t { Name, X, Y, OnFloor, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QSize tableSize() const override {
        return {level().grid.hasFloors() ? ColumnCount : OnFloor,
                static_cast<int>(level().markers.size())};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
        return QStringList{tr("Marker"), tr("x"), tr("y"), tr("Floor")}.value(section);
    }

    [[nodiscard]] QVariant cell(int row, int column, int role) const override {
        if (role == Qt::TextAlignmentRole && column != Name) return Qt::AlignCenter;
        if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
        const Marker& marker = level().markers[row];
        if (column == Name) return QString::fromStdString(marker.name);
        return numbersOf(marker).at(column - X);
    }

    [[nodiscard]] std::array<int, 3> numbersOf(const Marker& marker) const {
        const Cell own = level().grid.onFloor(marker.at, 0);
        return {own.x, own.y, level().grid.floorOf(marker.at)};
    }

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        return LevelTableModel::flags(index) | Qt::ItemIsEditable;
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        return edit(tr("Edit Marker"), [&](Level& level) {
            Marker& marker = level.markers.at(index.row());
            if (index.column() == Name) {
                renameMarker(level, index.row(), value.toString().trimmed().toStdString());
            } else {
                std::array numbers = numbersOf(marker);
                numbers.at(index.column() - X) = value.toInt();
                const Cell own{numbers[0], numbers[1]};
                const auto cell = level.grid.hasFloors() ? level.grid.cellOn(own, numbers[2]) : own;
                marker.at = cell.value_or(marker.at);
                if (!cell) emit workspace().editRefused(tr("that place is off the map"));
            }
        });
    }
};

} // namespace

MarkerPage::MarkerPage(Workspace& workspace, Camera& camera)
    : TablePage(tr("Markers"), new MarkerModel(workspace)) {
    table().horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance('0') * 8);
    table().horizontalHeader()->setSectionResizeMode(MarkerModel::Name, QHeaderView::Stretch);

    const auto find = [this, &camera] {
        const Level& level = this->workspace().level();
        camera.centreOn(level.grid.centre(level.markers.at(table().currentIndex().row()).at));
    };
    const auto rename = [this] {
        table().edit(table().currentIndex().siblingAtColumn(MarkerModel::Name));
    };
    const auto remove = [this] {
        this->workspace().document().edit(tr("Remove Marker"), [this](Level& level) {
            level.markers.erase(level.markers.begin() + table().currentIndex().row());
        });
    };
    addCommand(makeAction(this, {tr("Show Marker on the Map"), "fit"}, find), tr("Show"));
    addCommand(makeAction(this, {tr("Rename Marker"), "rename"}, rename), tr("Rename"));
    addCommand(makeAction(this, {tr("Remove Marker"), "remove"}, remove), tr("Remove"));

    follow(&Level::markers);
}

void MarkerPage::showState() {
    TablePage::showState();
    setAdvice(workspace().level().markers.empty()
                  ? tr("Markers name places for your game. Press I and click the map to add one.")
                  : tr("Double-click to edit. Press I to add and move markers on the map."));
}

} // namespace waysmith::editor
