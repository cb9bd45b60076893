#include "modes/sight/object_panel.hpp"

#include "document/object_names.hpp"
#include "inspect/actions.hpp"
#include "inspect/page_tabs.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/sight/custom_page.hpp"
#include "modes/sight/patrol_page.hpp"
#include "modes/sight/place_tools.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {
namespace {

enum ObjectPage : std::uint8_t { PropertiesPage, StopsPage, CustomValuesPage };

/// So that the file holds short numbers.
Point toThousandths(Point position) {
    return {std::round(position.x * 1000) / 1000, std::round(position.y * 1000) / 1000};
}

} // namespace

ObjectPanel::ObjectPanel(SightSession& session, Camera& camera)
    : QSplitter(Qt::Vertical),
      session_(session),
      list_(new RowTable(tr("Objects"), {tr("Object"), tr("Kind"), tr("Cell")})),
      pages_(new PageTabs(tr("Object views"))),
      form_(new PropertyForm(session.workspace(), tr("Edit Object"))),
      advice_(hintLabel(tr("Click an object on the map or in the list to see its properties."))) {
    constexpr double turnStep = 15;
    commands_ = {
        makeAction(this, {tr("D&uplicate"), "duplicate", {Qt::CTRL | Qt::Key_D}},
                   [this] { duplicate(); }),
        makeAction(this, {tr("&Delete"), "remove", {Qt::Key_Delete}, tr("With its events")},
                   [this] {
                       session_.workspace().document().edit(
                           tr("Delete Object and Its Events"),
                           [id = session_.chosen()->id](Level& level) { removeObject(level, id); });
                   }),
        makeAction(this, {tr("Turn Right"), {}, {Qt::Key_Z}}, [this] { turn(turnStep); }),
        makeAction(this, {tr("Turn Left"), {}, {Qt::SHIFT | Qt::Key_Z}},
                   [this] { turn(-turnStep); })};
    list_->setAdvice(tr("Press N and click the map to place a guard."));
    list_->stretchOnly(0, tr("polygon"));
    auto* top = new QWidget;
    auto* column = new QVBoxLayout(top);
    column->setContentsMargins(8, 8, 8, 0);
    column->setSpacing(2);
    column->addWidget(list_);
    column->addLayout(buttonRow(commands_.mid(0, 2)));

    auto* properties = new QWidget;
    columnOf(properties, {advice_, form_, {}});
    pages_->addPage(properties, tr("Properties"));
    pages_->addPage(new PatrolPage(session), tr("Patrol"));
    pages_->addPage(new CustomPage(session), tr("Custom"));
    addWidget(top);
    addWidget(pages_);
    setChildrenCollapsible(false);
    setSizes({1000, 2200});

    connect(list_, &RowTable::rowChosen, this,
            [this](int row) { session_.choose(session_.level().objects.at(row).id); });
    connect(list_, &RowTable::rowActivated, this, [this, &camera](int row) {
        camera.centreOn(session_.stage().poseOf(session_.level().objects.at(row)).at);
    });
    connect(&session, &SightSession::choiceChanged, this, &ObjectPanel::showChosen);
    session.workspace().onEditOf(
        this, [this] { showList(); }, &Level::objects);
    form_->setSubject([this](Level& level) {
        LevelObject* object =
            session_.chosen() != nullptr ? objectIn(level, session_.chosen()->id) : nullptr;
        Properties shown = object != nullptr ? propertiesOf(*object) : Properties();
        if (object == nullptr) return shown;
        cell_ = level.grid.cellAt(object->at);
        shown.insert(std::ranges::find(shown, "at", &Property::key), {"cell", &cell_});
        if (session_.chosenUnit() == nullptr) return shown;
        // How a unit walks is on the patrol's page.
        const Property profile = propertiesNamed(shown, {"profile"}).front();
        const auto walking = std::ranges::find(shown, "speed", &Property::key);
        shown.erase(walking, std::ranges::find(shown, "profile", &Property::key) + 1);
        shown.insert(std::ranges::find(shown, "range", &Property::key), profile);
        return shown;
    });
    form_->setFollowUp([this](const Level& before, Level& after) {
        if (session_.chosen() == nullptr || cell_ == before.grid.cellAt(session_.chosen()->at))
            return;
        const Point centre = after.grid.centre(nearestCellOf(after.grid, cell_));
        moveObject(after.grid, *objectIn(after, session_.chosen()->id), toThousandths(centre));
    });
    showChosen();
}

void ObjectPanel::setActive(bool active) {
    isActive_ = active;
    showChosen();
}

void ObjectPanel::showPatrol() {
    pages_->setCurrentIndex(StopsPage);
}

void ObjectPanel::showList() {
    const QStringList kinds{tr("NPC"),  tr("player"), tr("circle"), tr("box"),   tr("polygon"),
                            tr("door"), tr("light"),  tr("spawn"),  tr("chest"), tr("mover")};
    list_->setRows(
        static_cast<int>(session_.level().objects.size()), [this, kinds](int row) -> RowTable::Row {
            if (row >= std::ssize(session_.level().objects)) return {};
            const LevelObject& object = session_.level().objects[row];
            return {{labelText(object), kinds.at(static_cast<int>(kindOf(object))),
                     cellText(session_.level().grid.cellAt(object.at), session_.level().grid)}};
        });
    const LevelObject* chosen = session_.chosen();
    list_->markRow(chosen != nullptr
                       ? std::optional(static_cast<int>(chosen - session_.level().objects.data()))
                       : std::nullopt);
}

void ObjectPanel::showChosen() {
    const LevelObject* chosen = session_.chosen();
    for (QAction* command : commands_)
        command->setEnabled(isActive_ && chosen != nullptr);
    advice_->setVisible(chosen == nullptr);
    if (chosen != nullptr && session_.chosenUnit() == nullptr &&
        pages_->currentIndex() == StopsPage)
        pages_->setCurrentIndex(PropertiesPage);
    std::map<std::string, PropertyWords, std::less<>> words;
    if (session_.chosenUnit() != nullptr)
        words["height"] = {
            tr("Height"), {}, tr("Of the point that watchers look for"), tr("As a target")};
    words["priority"] = {tr("Priority"), {}, tr("Skills can pick the highest first")};
    form_->setWords(words);
    form_->refresh();
    showList();
}

void ObjectPanel::duplicate() {
    const Level& level = session_.level();
    LevelObject copy = *session_.chosen();
    copy.id = unusedObjectId(level);
    copy.name = unusedObjectName(level, kindOf(copy));
    const Cell own = level.grid.cellAt(copy.at);
    const Cell next =
        nearestCellOf(level.grid, own + Cell{level.grid.isOnAFloor(own + Cell{1, 0}) ? 1 : -1, 0});
    moveObject(level.grid, copy,
               toThousandths(copy.at + level.grid.centre(next) - level.grid.centre(own)));
    if (session_.workspace().document().edit(
            tr("Duplicate Object"), [&](Level& edited) { edited.objects.push_back(copy); }))
        session_.choose(copy.id);
}

void ObjectPanel::turn(double degrees) {
    session_.editChosen(tr("Turn"), [degrees](LevelObject& object) {
        object.facing = wrappedAngle(object.facing + degrees);
    });
}

} // namespace waysmith::editor
