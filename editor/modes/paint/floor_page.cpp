#include "modes/paint/floor_page.hpp"

#include "inspect/long_task.hpp"

#include <waysmith/tools/authoring/floor_edits.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

#include <QHeaderView>

namespace waysmith::editor {
namespace {

/// The floor in a row, and the row of a floor.
int fromTheTop(const Level& level, int index) {
    return level.grid.floors.count - 1 - index;
}

struct FloorModel final : LevelTableModel {
    enum Column : std::uint8_t { Number, Name, Elevation, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QSize tableSize() const override {
        return {ColumnCount, level().grid.floors.count};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
        return QStringList{tr("Floor"), tr("Name"), tr("Elevation")}.value(section);
    }

    [[nodiscard]] QVariant cell(int row, int column, int role) const override {
        if (role == Qt::TextAlignmentRole && column != Name) return Qt::AlignCenter;
        if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
        const int number = fromTheTop(level(), row);
        if (column == Number) return number;
        const Floor floor = floorSourcesOf(level()).at(number).floor;
        return column == Name ? QString::fromStdString(floor.name)
                              : QString::number(floor.elevation, 'g', 6);
    }

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        const Qt::ItemFlags usual = LevelTableModel::flags(index);
        return index.column() == Number ? usual : usual | Qt::ItemIsEditable;
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        QString text = value.toString().trimmed();
        if (text == cell(index.row(), index.column(), Qt::EditRole)) return true;
        const int number = fromTheTop(level(), index.row());
        Floor floor = floorSourcesOf(level()).at(number).floor;
        bool isValid = true;
        if (index.column() == Name) {
            floor.name = text.toStdString();
        } else {
            floor.elevation = text.replace(',', '.').replace(u'−', '-').toDouble(&isValid);
        }
        if (!isValid) emit workspace().editRefused(tr("an elevation is a number of cells"));
        return isValid && edit(tr("Edit Floor"), [&](Level& level) {
                   level.floors.resize(level.grid.floors.count);
                   level.floors[number] = floor;
               });
    }
};

} // namespace

FloorPage::FloorPage(Workspace& workspace, Camera& camera)
    : TablePage(tr("Floors"), new FloorModel(workspace)), camera_(camera) {
    table().horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table().horizontalHeader()->setSectionResizeMode(FloorModel::Name, QHeaderView::Stretch);
    setAdvice(tr("Double-click a name or an elevation to edit it. G drags a bridge, N a ramp and U "
                 "stairs, and each adds the floor that it needs."));

    const auto swapping = [](int step) {
        return [step](const Level& level, int floor) {
            return withFloorsSwapped(level, floor, floor + step);
        };
    };
    addCommand(
        addEdit({tr("Add Floor"), "add", {}, tr("An empty one, just above this one")}, 1,
                [](const Level& level, int floor) { return withFloorAdded(level, floor + 1); }),
        tr("Add"));
    addCommand(addEdit({tr("Duplicate Floor"), "duplicate"}, 1, withFloorCopied), tr("Copy"));
    remove_ =
        addCommand(addEdit({tr("Remove Floor"), "remove", {}, tr("With all that stands on it")}, -1,
                           withoutFloor),
                   tr("Remove"));
    raise_ = addCommand(addEdit({tr("Move Floor Up"), "up"}, 1, swapping(1)), {});
    lower_ = addCommand(addEdit({tr("Move Floor Down"), "down"}, -1, swapping(-1)), {});

    connect(table().selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid())
                    camera_.showFloor(fromTheTop(this->workspace().level(), index.row()));
            });
    follow(&Level::floors);
    connect(&camera, &Camera::floorChanged, this, &FloorPage::showFloor);
    workspace.onEditOf(
        this, [this] { showFloor(); }, &Level::floors);
    showFloor();
}

QAction* FloorPage::addEdit(const ActionSpec& spec, int step, const Rearranging& rearranged) {
    return makeAction(this, spec, [this, spec, step, rearranged] {
        const int floor = camera_.floor();
        const QString title =
            (spec.icon == "add" ? tr("%1 above %2") : tr("%1: %2"))
                .arg(spec.text, QString::fromStdString(
                                    floorSourcesOf(workspace().level()).at(floor).floor.name));
        const auto next = runLongTask(
            this, tr("Rearranging the floors…"),
            [level = workspace().level(), floor, rearranged] { return rearranged(level, floor); });
        if (!next) return;
        if (!*next) {
            emit workspace().editRefused(QString::fromStdString(next->error().cause));
        } else if (workspace().document().replace(EditName::whole(title), **next)) {
            camera_.showFloor(floor + step);
        }
    });
}

void FloorPage::showFloor() {
    const int row = fromTheTop(workspace().level(), camera_.floor());
    const bool isListed = model().rowCount() == workspace().level().grid.floors.count;
    if (isListed && table().currentIndex().row() != row)
        table().setCurrentIndex(model().index(row, FloorModel::Name));
    showState();
}

void FloorPage::showState() {
    const int count = workspace().level().grid.floors.count;
    raise_->setEnabled(camera_.floor() + 1 < count);
    lower_->setEnabled(camera_.floor() > 0);
    remove_->setEnabled(count > 1);
}

} // namespace waysmith::editor
