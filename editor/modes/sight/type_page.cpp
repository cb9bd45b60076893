#include "modes/sight/type_page.hpp"

#include "document/unused_name.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/sight/property_page.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {
namespace {

bool isOfType(const LevelObject& object, const GuardType& type) {
    return object.as<Unit>() != nullptr && object.as<Unit>()->guardType == type.name;
}

} // namespace

TypePage::TypePage(SightSession& session)
    : session_(session),
      table_(new RowTable(tr("Guard types"), {tr("Type"), tr("Guards")})),
      form_(new PropertyForm(session.workspace(), tr("Edit Guard Type"))),
      add_(makeAction(
          this,
          {tr("New Guard Type"), "add", {}, tr("From the selected guards, who then follow it")},
          [this] { add(); })),
      selectGuards_(makeAction(this, {tr("Select the Guards of This Type"), "select-same"},
                               [this] { selectGuards(); })),
      remove_(makeAction(
          this, {tr("Delete Guard Type"), "remove", {}, tr("Its guards keep their values")},
          [this] {
              session_.workspace().document().edit(tr("Delete Guard Type"), [this](Level& level) {
                  level.guardTypes.erase(level.guardTypes.begin() +
                                         static_cast<std::ptrdiff_t>(type_));
                  applyGuardTypes(level);
              });
          })) {
    add_->setIconText(tr("New"));
    selectGuards_->setIconText(tr("Select"));
    remove_->setIconText(tr("Delete"));
    table_->fixHeight(3);
    table_->stretchOnly(0, countText(888));
    table_->setDeleteAction(remove_);
    table_->setAdvice(tr("Select some guards and click New, to tune them all at once."));
    columnOf(this, {table_, buttonRow(commands()), form_, {}});

    form_->setWords(unitWords());
    form_->setSubject([this](Level& level) {
        return type_ < level.guardTypes.size() ? propertiesOf(level.guardTypes[type_])
                                               : Properties();
    });
    form_->setFollowUp([this](const Level& before, Level& after) {
        if (type_ >= after.guardTypes.size()) return;
        renameGuardType(after, type_,
                        std::exchange(after.guardTypes[type_].name, before.guardTypes[type_].name));
        applyGuardTypes(after);
    });
    connect(table_, &RowTable::rowChosen, this, [this](int row) {
        type_ = static_cast<std::size_t>(row);
        refresh();
    });
    connect(&session, &SightSession::choiceChanged, this, &TypePage::followChoice);
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::guardTypes, &Level::objects);
    refresh();
}

void TypePage::add() {
    const std::size_t added = session_.level().guardTypes.size();
    session_.workspace().document().edit(tr("New Guard Type"), [this](Level& level) {
        GuardType type{unusedName(level.guardTypes, tr("type %1"))};
        const LevelObject* chosen = session_.chosen();
        std::vector<LevelObject*> guards = session_.selectedIn(level);
        std::erase_if(guards,
                      [](const LevelObject* own) { return kindOf(*own) != ObjectKind::Npc; });
        if (!guards.empty()) {
            followType(
                type.unit,
                {{}, *(kindOf(*chosen) == ObjectKind::Npc ? chosen : guards[0])->as<Unit>()});
        }
        for (LevelObject* guard : guards) {
            Unit& unit = std::get<Unit>(guard->body);
            unit.guardType = type.name;
            unit.ownValues.clear();
        }
        level.guardTypes.push_back(std::move(type));
        keepOwnValues(level);
    });
    type_ = added;
    refresh();
}

void TypePage::selectGuards() {
    std::set<ObjectId> guards;
    for (const LevelObject& object : session_.level().objects) {
        if (isOfType(object, session_.level().guardTypes.at(type_))) guards.insert(object.id);
    }
    session_.select(std::move(guards));
}

void TypePage::followChoice() {
    const LevelObject* unit = session_.chosenUnit();
    const GuardType* type =
        unit != nullptr ? findGuardType(session_.level(), unit->as<Unit>()->guardType) : nullptr;
    if (type != nullptr)
        type_ = static_cast<std::size_t>(type - session_.level().guardTypes.data());
    refresh();
}

void TypePage::refresh() {
    const Level& level = session_.level();
    std::map<std::string_view, std::size_t> guards;
    for (const LevelObject& object : level.objects) {
        if (const auto* unit = object.as<Unit>()) ++guards[unit->guardType];
    }
    std::vector<RowTable::Row> rows;
    rows.reserve(level.guardTypes.size());
    for (const GuardType& type : level.guardTypes)
        rows.push_back({{QString::fromStdString(type.name), countText(guards[type.name])}});
    const bool hasTypes = !rows.empty();
    type_ = hasTypes ? std::min(type_, rows.size() - 1) : 0;
    table_->setRows(std::move(rows));
    table_->markRow(hasTypes ? std::optional(static_cast<int>(type_)) : std::nullopt);
    selectGuards_->setEnabled(hasTypes);
    remove_->setEnabled(hasTypes);
    form_->refresh();
}

} // namespace waysmith::editor
