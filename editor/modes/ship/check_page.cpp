#include "modes/ship/check_page.hpp"

#include "document/unused_name.hpp"
#include "inspect/actions.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QHeaderView>
#include <QMenu>
#include <QToolButton>

namespace waysmith::editor {
namespace {

/// The name of the marker on the cell, which is added if there is none.
std::string markerFor(Level& level, Cell cell, const QString& name) {
    const auto known = std::ranges::find(level.markers, cell, &Marker::at);
    if (known != level.markers.end()) return known->name;
    const bool isTaken = markerNamed(level.markers, name.toStdString()).has_value();
    level.markers.push_back(
        {isTaken ? unusedName(level.markers, name + " %1") : name.toStdString(), cell});
    return level.markers.back().name;
}

} // namespace

CheckPage::CheckPage(Workspace& workspace, const Problems& problems)
    : workspace_(workspace),
      problems_(problems),
      table_(new RowTable(tr("Checks"), {tr("Check"), {}})),
      form_(new PropertyForm(workspace, tr("Edit Check"))) {
    auto* kinds = new QMenu(this);
    for (const auto& [kind, text] :
         {std::pair(Check::Kind::Reach, tr("Check That A &Reaches B")),
          {Check::Kind::Apart, tr("Check That A &Cannot Reach B")},
          {Check::Kind::Unseen, tr("Check That No &Guard Sees A")},
          {Check::Kind::Enters, tr("Check That A Can Enter an Area")},
          {Check::Kind::KeptOut, tr("Check That A Cannot Enter an Area")},
          {Check::Kind::Avoids, tr("Check That A Reaches B Outside an Area")},
          {Check::Kind::Passes, tr("Check That A Reaches B Only Through an Area")},
          {Check::Kind::Hidden, tr("Check That No Guard Sees Into an Area")}})
        commands_ << makeAction(this, {text, "add"}, [this, own = kind] { add(own); });
    kinds->addActions(commands_);
    QAction* remove = makeAction(this, {tr("Remo&ve Check"), "remove"}, [this] {
        workspace_.document().edit(tr("Remove Check"), [this](Level& level) {
            level.checks.erase(level.checks.begin() + static_cast<std::ptrdiff_t>(chosen_));
        });
    });
    remove->setIconText(tr("Remove"));
    commands_ << remove;
    QToolButton* adder = buttonFor(makeAction(this, {tr("Add"), "add"}));
    adder->setMenu(kinds);
    adder->setPopupMode(QToolButton::InstantPopup);
    QBoxLayout* buttons = rowOf(nullptr, {adder, buttonFor(remove), {}});

    table_->horizontalHeader()->hide();
    table_->setTextAlignment(Qt::AlignLeft);
    table_->setDeleteAction(remove);
    table_->setAdvice(tr("Put S and G where they matter, and add a check."));
    table_->stretchOnly(0, tr("passes"));
    form_->setWords(
        {{"from", {.label = tr("From")}},
         {"to", {.label = tr("To")}},
         {"marker", {.label = tr("Marker")}},
         {"area", {.label = tr("Area")}},
         {"profile", {.label = tr("Profile")}},
         {"maxCost", {.label = tr("At a cost up to"), .lowest = tr("any")}},
         {"doorsOpen",
          {.label = tr("Doors open"), .help = tr("Otherwise they are as they start")}}});
    form_->setSubject([this](Level& level) {
        return chosen_ < level.checks.size() ? propertiesOf(level.checks[chosen_]) : Properties();
    });
    auto* builtIn = new PropertyForm(workspace, tr("Edit Built-in Checks"));
    builtIn->setWords(
        {{"sealedFloor", {.label = tr("Sealed-off floor"), .heading = tr("Also look for")}},
         {"objectsInWalls", {.label = tr("Objects in walls")}},
         {"brokenPatrols", {.label = tr("Broken patrols")}},
         {"narrowGaps", {.label = tr("Gaps too narrow")}},
         {"unknownKeys", {.label = tr("Unknown keys")}}});
    builtIn->setSubject([](Level& level) { return propertiesOf(level.builtInChecks); });

    columnOf(this, {table_, buttons, form_, builtIn, {}});
    connect(table_, &RowTable::rowChosen, this, [this](int row) {
        chosen_ = static_cast<std::size_t>(row);
        form_->refresh();
    });
    connect(&problems, &Problems::changed, this, &CheckPage::showChecks);
    workspace.onEditOf(
        this, [this] { showChecks(); }, &Level::checks);
    showChecks();
}

void CheckPage::add(Check::Kind kind) {
    const auto ends = workspace_.route().ends();
    if (!ends) {
        emit workspace_.editRefused(tr("a check needs open cells for its ends"));
        return;
    }
    Check check{kind};
    const auto& objects = workspace_.level().objects;
    const auto area = std::ranges::find(objects, ObjectKind::Area, kindOf);
    if (check.isOfArea() && area == objects.end()) {
        emit workspace_.editRefused(tr("the level has no area yet; draw one in Sight mode"));
        return;
    }
    if (check.isOfArea()) check.area = labelOf(*area);
    chosen_ = workspace_.level().checks.size();
    workspace_.document().edit(tr("Add Check"), [&](Level& level) {
        if (kind != Check::Kind::Hidden) check.from = markerFor(level, ends->start, tr("start"));
        if (check.hasGoal()) check.to = markerFor(level, ends->goal, tr("goal"));
        const bool isOfSight = kind == Check::Kind::Unseen || kind == Check::Kind::Hidden;
        if (!isOfSight && workspace_.route().profileIndex() > 0)
            check.profile = workspace_.route().profile().name;
        level.checks.push_back(check);
    });
}

void CheckPage::showChecks() {
    const std::vector<Check>& checks = workspace_.level().checks;
    std::vector<RowTable::Row> rows;
    for (const Check& check : checks) {
        const std::string name = describe(check);
        const std::vector<CheckResult>& results = problems_.results();
        const bool isKnown = rows.size() < results.size() && results[rows.size()].name == name;
        const bool fails = isKnown && !results[rows.size()].problems.empty();
        const QString verdict = fails ? tr("fails") : tr("passes");
        rows.push_back({{QString::fromStdString(name), isKnown ? verdict : tr("…")},
                        fails ? RowTable::Tone::Alarm : RowTable::Tone::Usual});
    }
    table_->fixHeight(std::clamp(static_cast<int>(rows.size()), 2, 6));
    table_->setRows(std::move(rows));
    commands_.last()->setEnabled(!checks.empty());
    if (checks.empty()) return;
    if (chosen_ >= checks.size()) {
        chosen_ = checks.size() - 1;
        form_->refresh();
    }
    table_->markRow(static_cast<int>(chosen_));
}

} // namespace waysmith::editor
