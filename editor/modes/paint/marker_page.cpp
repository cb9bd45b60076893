#include "modes/paint/marker_page.hpp"

#include "inspect/actions.hpp"
#include "level/painting.hpp"

#include <QHeaderView>
#include <QTableView>

namespace waysmith::editor {

QSize MarkerModel::tableSize() const {
    return {ColumnCount, static_cast<int>(level().markers.size())};
}

QVariant MarkerModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Marker"), tr("x"), tr("y")}.value(section);
}

QVariant MarkerModel::cell(int row, int column, int role) const {
    if (role == Qt::TextAlignmentRole && column != Name) return Qt::AlignCenter;
    if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
    const Marker& marker = level().markers[row];
    if (column == Name) return QString::fromStdString(marker.name);
    return column == X ? marker.at.x : marker.at.y;
}

Qt::ItemFlags MarkerModel::flags(const QModelIndex& index) const {
    return LevelTableModel::flags(index) | Qt::ItemIsEditable;
}

bool MarkerModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    return edit(tr("Edit Marker"), [&](Level& level) {
        Marker& marker = level.markers.at(index.row());
        if (index.column() == Name) {
            renameMarker(level, index.row(), value.toString().trimmed().toStdString());
        } else {
            (index.column() == X ? marker.at.x : marker.at.y) = value.toInt();
        }
    });
}

MarkerPage::MarkerPage(Workspace& workspace, Camera& camera)
    : TablePage(tr("Markers")), workspace_(workspace), model_(new MarkerModel(workspace, this)) {
    model_->refresh();
    table().setModel(model_);
    table().horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance('0') * 8);
    table().horizontalHeader()->setSectionResizeMode(MarkerModel::Name, QHeaderView::Stretch);

    const auto find = [this, &camera] {
        const Level& level = workspace_.level();
        camera.centreOn(level.grid.centre(level.markers.at(table().currentIndex().row()).at));
    };
    const auto rename = [this] {
        table().edit(table().currentIndex().siblingAtColumn(MarkerModel::Name));
    };
    const auto remove = [this] {
        workspace_.document().edit(tr("Remove Marker"), [this](Level& level) {
            level.markers.erase(level.markers.begin() + table().currentIndex().row());
        });
    };
    addCommand(makeAction(this, {tr("Show Marker on the Map"), "fit"}, find), tr("Show"));
    addCommand(makeAction(this, {tr("Rename Marker"), "rename"}, rename), tr("Rename"));
    addCommand(makeAction(this, {tr("Remove Marker"), "remove"}, remove), tr("Remove"));

    connect(table().selectionModel(), &QItemSelectionModel::currentChanged, this,
            &MarkerPage::showState);
    connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
        if (!change.markers) return;
        model_->refresh();
        showState();
    });
    showState();
}

void MarkerPage::showState() {
    for (QAction* command : commands())
        command->setEnabled(table().currentIndex().isValid());
    setAdvice(workspace_.level().markers.empty()
                  ? tr("Markers name places for your game. Press I and click the map to add one.")
                  : tr("Double-click to edit. Press I to add and move markers on the map."));
}

} // namespace waysmith::editor
