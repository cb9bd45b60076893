#include "modes/sight/object_panel.hpp"

#include "document/object_names.hpp"
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/row_table.hpp"
#include "modes/sight/custom_page.hpp"
#include "modes/sight/patrol_page.hpp"
#include "modes/sight/place_tools.hpp"
#include "modes/sight/property_page.hpp"
#include "modes/sight/type_page.hpp"

#include <waysmith/tools/authoring/painting.hpp>

#include <QScopedValueRollback>

namespace waysmith::editor {
namespace {

enum ObjectPage : std::uint8_t { PropertiesPage, StopsPage };

} // namespace

ObjectPanel::ObjectPanel(SightSession& session, Camera& camera)
    : QSplitter(Qt::Vertical),
      session_(session),
      list_(new RowTable(tr("Objects"), {tr("Object"), tr("Kind"), tr("Cell")})),
      pages_(new PageTabs(tr("Object views"))),
      selectAll_(makeAction(this,
                            {tr("Select All Objects"), "select-block", {Qt::CTRL | Qt::Key_A}},
                            [this] { selectAll(); })) {
    constexpr double turnStep = 15;
    edits_ = {makeAction(this, {tr("D&uplicate"), "duplicate", {Qt::CTRL | Qt::Key_D}},
                         [this] { duplicate(); }),
              makeAction(this, {tr("&Delete"), "remove", {Qt::Key_Delete}, tr("With its events")},
                         [this] { remove(); }),
              makeAction(this, {tr("Turn Right"), {}, {Qt::Key_Z}}, [this] { turn(turnStep); }),
              makeAction(this, {tr("Turn Left"), {}, {Qt::SHIFT | Qt::Key_Z}},
                         [this] { turn(-turnStep); })};
    list_->setAdvice(tr("Press N and click the map to place a guard."));
    list_->stretchOnly(0, tr("polygon"));
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    auto* top = new QWidget;
    auto* column = new QVBoxLayout(top);
    column->setContentsMargins(8, 8, 8, 0);
    column->setSpacing(2);
    column->addWidget(list_);
    column->addLayout(buttonRow(edits_.mid(0, 2)));

    auto* properties = new PropertyPage(session);
    auto* types = new TypePage(session);
    night_ = properties->nightSwitch();
    typeCommands_ = types->commands() << properties->resetToType();
    pages_->addPage(properties, tr("Properties"));
    pages_->addPage(new PatrolPage(session), tr("Patrol"));
    pages_->addPage(new CustomPage(session), tr("Custom"));
    pages_->addPage(types, tr("Types"), types->commands().first(1));
    addWidget(top);
    addWidget(pages_);
    setChildrenCollapsible(false);
    setSizes({1000, 2200});

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ObjectPanel::takeSelectionFromList);
    connect(list_, &RowTable::rowActivated, this, [this, &camera](int row) {
        camera.centreOn(session_.stage().poseOf(session_.level().objects.at(row)).at);
    });
    connect(&session, &SightSession::choiceChanged, this, &ObjectPanel::showSelection);
    session.workspace().onEditOf(
        this, [this] { showList(); }, &Level::objects);
    showSelection();
}

QList<QAction*> ObjectPanel::commands() const {
    return QList<QAction*>{selectAll_} << edits_ << nullptr << typeCommands_;
}

void ObjectPanel::setActive(bool active) {
    isActive_ = active;
    showSelection();
}

void ObjectPanel::showPatrol() {
    pages_->setCurrentIndex(StopsPage);
}

void ObjectPanel::showList() {
    if (isMarking_) return;
    const QScopedValueRollback marking(isMarking_, true);
    const QStringList kinds{tr("NPC"),     tr("player"), tr("circle"), tr("box"),
                            tr("polygon"), tr("door"),   tr("light"),  tr("spawn"),
                            tr("chest"),   tr("mover"),  tr("area"),   tr("key")};
    const std::vector<LevelObject>& objects = session_.level().objects;
    list_->setRows(static_cast<int>(objects.size()), [this, kinds](int row) -> RowTable::Row {
        if (row >= std::ssize(session_.level().objects)) return {};
        const LevelObject& object = session_.level().objects[row];
        return {{labelText(object), kinds.at(static_cast<int>(kindOf(object))),
                 cellText(session_.level().grid.cellAt(object.at), session_.level().grid)}};
    });
    const auto indexOf = [&](const LevelObject* object) {
        return list_->model()->index(static_cast<int>(object - objects.data()), 0);
    };
    QItemSelection rows;
    for (const LevelObject* object : session_.selected()) {
        const QModelIndex row = indexOf(object);
        const bool goesOn = !rows.isEmpty() && rows.back().bottom() + 1 == row.row();
        const QModelIndex first = goesOn ? QModelIndex(rows.takeLast().topLeft()) : row;
        rows.select(first, row.siblingAtColumn(2));
    }
    list_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (const LevelObject* chosen = session_.chosen()) {
        list_->selectionModel()->setCurrentIndex(indexOf(chosen), QItemSelectionModel::NoUpdate);
        list_->scrollTo(indexOf(chosen));
    }
}

void ObjectPanel::takeSelectionFromList() {
    if (isMarking_) return;
    const QScopedValueRollback marking(isMarking_, true);
    const auto idAt = [&objects = session_.level().objects](int row) {
        return row >= 0 && row < std::ssize(objects) ? objects[row].id : ObjectId::None;
    };
    std::set<ObjectId> selection;
    for (const QItemSelectionRange& range : list_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            selection.insert(idAt(row));
    }
    selection.erase(ObjectId::None);
    session_.select(std::move(selection), idAt(list_->currentIndex().row()));
}

void ObjectPanel::showSelection() {
    const LevelObject* chosen = session_.chosen();
    selectAll_->setEnabled(isActive_);
    for (QAction* command : edits_)
        command->setEnabled(isActive_ && chosen != nullptr);
    const bool isOnUnitsPage = pages_->currentIndex() == StopsPage ||
                               qobject_cast<TypePage*>(pages_->currentPage()) != nullptr;
    if (chosen != nullptr && session_.chosenUnit() == nullptr && isOnUnitsPage)
        pages_->setCurrentIndex(PropertiesPage);
    showList();
}

void ObjectPanel::selectAll() {
    std::set<ObjectId> all;
    for (const LevelObject& object : session_.level().objects)
        all.insert(object.id);
    session_.select(std::move(all));
}

void ObjectPanel::duplicate() {
    const std::vector<const LevelObject*> originals = session_.selected();
    const Grid& grid = session_.level().grid;
    const bool fitsOnTheRight = std::ranges::all_of(originals, [&](const LevelObject* object) {
        return grid.isOnAFloor(grid.cellAt(object->at) + Cell{1, 0});
    });
    std::set<ObjectId> copies;
    const auto addCopies = [&](Level& level) {
        ObjectNamer names(level);
        auto id = static_cast<std::uint32_t>(unusedObjectId(level));
        for (const LevelObject* original : originals) {
            LevelObject& copy = level.objects.emplace_back(*original);
            copies.insert(copy.id = ObjectId{id++});
            copy.name = names.next(kindOf(copy));
            const Cell own = grid.cellAt(copy.at);
            const Cell next = nearestCellOf(grid, own + Cell{fitsOnTheRight ? 1 : -1, 0});
            moveObject(grid, copy, toThousandths(copy.at + grid.centre(next) - grid.centre(own)));
        }
    };
    if (session_.workspace().document().edit(originals.size() > 1
                                                 ? tr("Duplicate %1 Objects").arg(originals.size())
                                                 : tr("Duplicate Object"),
                                             addCopies))
        session_.select(std::move(copies));
}

void ObjectPanel::remove() {
    const std::set<ObjectId> gone = session_.selection();
    session_.workspace().document().edit(gone.size() > 1 ? tr("Delete %1 Objects").arg(gone.size())
                                                         : tr("Delete Object and Its Events"),
                                         [&](Level& level) { removeObjects(level, gone); });
}

void ObjectPanel::turn(double degrees) {
    session_.editSelected(tr("Turn"), [degrees](LevelObject& object) {
        object.facing = wrappedAngle(object.facing + degrees);
    });
}

} // namespace waysmith::editor
