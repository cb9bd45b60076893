#include "modes/sight/property_page.hpp"

#include "canvas/tool.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QToolButton>

namespace waysmith::editor {
namespace {

/// Too dark for a usual guard to see beyond its near zone, but not to find one's way.
constexpr double nightLight = 0.1;

/// Its doors follow, unless another key still opens them.
void followKeyRename(Level& level, const LevelObject& old, const std::string& name) {
    const auto isSpare = [&](const LevelObject& other) {
        return other.as<DoorKey>() != nullptr && *other.as<DoorKey>() == *old.as<DoorKey>();
    };
    if (std::ranges::any_of(level.objects, isSpare)) return;
    for (LevelObject& door : level.objects) {
        if (unlocks(old, door)) std::get<Door>(door.body).key = name;
    }
}

/// All that an edit of one object's properties calls for elsewhere.
void followObjectEdit(const LevelObject& old, LevelObject& object, Level& level) {
    if (auto* unit = std::get_if<Unit>(&object.body);
        unit != nullptr && unit->guardType != old.as<Unit>()->guardType) {
        unit->ownValues.clear();
        if (const GuardType* type = findGuardType(level, unit->guardType)) followType(*unit, *type);
    }
    if (object.as<Area>() != nullptr && object.name != old.name)
        followAreaRename(level, labelOf(old), labelOf(object));
    const auto* key = object.as<DoorKey>();
    if (key == nullptr || *key == *old.as<DoorKey>()) return;
    followKeyRename(level, old, key->key);
    if (object.name == old.as<DoorKey>()->key && !key->key.empty()) object.name = key->key;
}

} // namespace

std::map<std::string, PropertyWords, std::less<>> unitWords() {
    return {{"height",
             {PropertyPage::tr("Height"),
              {},
              PropertyPage::tr("Of the point that watchers look for"),
              PropertyPage::tr("As a target")}},
            {"priority",
             {PropertyPage::tr("Priority"),
              {},
              PropertyPage::tr("Skills can pick the highest first")}}};
}

PropertyPage::PropertyPage(SightSession& session)
    : session_(session),
      heading_(headingLabel({})),
      typeRow_(new QWidget),
      ownValues_(new PlainLabel),
      form_(new PropertyForm(session.workspace(), tr("Edit Object"))),
      note_(hintLabel({})),
      conditions_(new QWidget),
      night_(makeAction(this,
                        {tr("Night"),
                         "night",
                         {Qt::SHIFT | Qt::Key_U},
                         tr("Starts the level in the dark, where lamps count")},
                        [this](bool isNight) {
                            session_.workspace().document().edit(
                                isNight ? tr("Make It Night") : tr("Make It Day"),
                                [&](Level& level) {
                                    level.sight.conditions.daylight = isNight ? nightLight : 1;
                                });
                        })),
      reset_(makeAction(
          this,
          {tr("Reset to the Guard Type"),
           "undo",
           {},
           tr("The selected guards give up their own values")},
          [this] {
              session_.editSelected(tr("Reset to the Guard Type"), [this](LevelObject& object) {
                  auto* unit = std::get_if<Unit>(&object.body);
                  const GuardType* type =
                      unit != nullptr ? findGuardType(session_.level(), unit->guardType) : nullptr;
                  if (type == nullptr) return;
                  unit->ownValues.clear();
                  followType(*unit, *type);
              });
          })) {
    night_->setCheckable(true);
    reset_->setIconText(tr("Reset"));
    heading_->setAccessibleName(tr("Selection"));
    note_->setAccessibleName(tr("About the selection"));
    ownValues_->setAccessibleName(tr("Own values"));
    ownValues_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    rowOf(typeRow_, {{ownValues_, 1}, buttonFor(reset_)})->setContentsMargins({});
    auto* start = new PropertyForm(session.workspace(), tr("Edit Sight Settings"));
    start->setSubject([](Level& level) {
        Properties properties = propertiesOf(level.sight);
        std::ranges::rotate(properties, std::ranges::find(properties, "daylight", &Property::key));
        return properties;
    });
    columnOf(conditions_, {headingLabel(tr("The level at the start")), start, buttonRow({night_})})
        ->setContentsMargins({});
    columnOf(this, {heading_, typeRow_, form_, note_, conditions_, {}});

    form_->setOthers(std::bind_front(&SightSession::visitOthers, &session));
    form_->setSubject([this](Level& level) { return propertiesIn(level); });
    form_->setFollowUp([this](const Level& before, Level& after) { followEdit(before, after); });
    connect(&session, &SightSession::choiceChanged, this, &PropertyPage::refresh);
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::objects, &Level::sight, &Level::profiles);
    refresh();
}

Properties PropertyPage::propertiesIn(Level& level) {
    LevelObject* object =
        session_.chosen() != nullptr ? objectIn(level, session_.chosen()->id) : nullptr;
    if (object == nullptr) return {};
    Properties shown = propertiesOf(*object);
    cell_ = level.grid.cellAt(object->at);
    shown.insert(std::ranges::find(shown, "at", &Property::key), {"cell", &cell_});
    if (session_.chosenUnit() == nullptr) return shown;
    // How a unit walks is on the patrol's page.
    const Property profile = propertiesNamed(shown, {"profile"}).front();
    const auto walking = std::ranges::find(shown, "speed", &Property::key);
    shown.erase(walking, std::ranges::find(shown, "profile", &Property::key) + 1);
    shown.insert(std::ranges::find(shown, "range", &Property::key), profile);
    return shown;
}

void PropertyPage::followEdit(const Level& before, Level& after) const {
    for (LevelObject* object : session_.selectedIn(after))
        followObjectEdit(before.objects.at(object - after.objects.data()), *object, after);
    keepOwnValues(after);
    if (session_.chosen() == nullptr || cell_ == before.grid.cellAt(session_.chosen()->at)) return;
    const Point centre = after.grid.centre(nearestCellOf(after.grid, cell_));
    moveObject(after.grid, *objectIn(after, session_.chosen()->id), toThousandths(centre));
}

QString PropertyPage::doorNote(const LevelObject& door) const {
    const Level& level = session_.level();
    const std::string& key = door.as<Door>()->key;
    if (key.empty()) return tr("To lock it, press Shift+G and click where its key lies.");
    const auto found = std::ranges::find_if(
        level.objects, [&](const LevelObject& own) { return unlocks(own, door); });
    if (found != level.objects.end())
        return tr("Its key lies at %1.").arg(cellText(level.grid.cellAt(found->at), level.grid));
    const auto holder = std::ranges::find_if(
        level.profiles, [&](const Profile& own) { return findName(own.keys, key).has_value(); });
    return holder != level.profiles.end()
               ? tr("Units of the profile %1 have its key.")
                     .arg(QString::fromStdString(holder->name))
               : tr("Nobody has its key. Press Shift+G and click to place it.");
}

QString PropertyPage::note() const {
    const Level& level = session_.level();
    const LevelObject* object = session_.chosen();
    if (object == nullptr)
        return tr("Click an object, or drag a box round several, to see their properties.");
    if (session_.selection().size() > 1) return {};
    // It always has a note, so that Daylight stays under the mouse while it is turned down.
    if (object->as<Light>() != nullptr)
        return level.sight.conditions.daylight >= 1
                   ? tr("In full daylight a lamp adds nothing. Click Night, or lower Daylight.")
                   : tr("Guards see better where it shines. The lower the Daylight, the more so.");
    if (object->as<Door>() != nullptr) return doorNote(*object);
    if (object->as<Area>() != nullptr)
        return tr(
            "With Goal ticked, a player wins by entering it, and the stealth analysis plans a "
            "way to it. Checks and your game know it by its name.");
    const auto isItsDoor = [&](const LevelObject& door) { return unlocks(*object, door); };
    if (object->as<DoorKey>() == nullptr) return {};
    return std::ranges::any_of(level.objects, isItsDoor)
               ? tr("A player who steps on it in play can open its doors.")
               : tr("It opens no door yet. Give a door the same Key.");
}

void PropertyPage::showOwnValues() {
    bool isTyped = false;
    std::set<std::string> keys;
    for (const LevelObject* object : session_.selected()) {
        const auto* unit = object->as<Unit>();
        if (unit == nullptr || unit->guardType.empty()) continue;
        isTyped = true;
        keys.insert(unit->ownValues.begin(), unit->ownValues.end());
    }
    QStringList labels;
    for (const std::string& key : keys)
        labels << PropertyWords::of(key).label;
    ownValues_->setText(keys.empty() ? tr("All from the type")
                                     : tr("Own: %1").arg(labels.join(", ")));
    reset_->setEnabled(!keys.empty());
    typeRow_->setVisible(isTyped);
}

void PropertyPage::refresh() {
    const LevelObject* object = session_.chosen();
    const std::size_t count = session_.selection().size();
    heading_->setText(tr("%1 objects").arg(countText(count)));
    heading_->setVisible(count > 1);
    showOwnValues();
    note_->setText(note());
    note_->setVisible(!note_->text().isEmpty());
    conditions_->setVisible(object == nullptr || object->as<Light>() != nullptr);
    night_->setChecked(session_.level().sight.conditions.daylight < 0.5);
    auto words = unitWords();
    if (session_.chosenUnit() == nullptr) words.erase("height");
    if (object != nullptr && object->as<DoorKey>() != nullptr)
        words["key"] = {.label = tr("Key"),
                        .help = tr("It opens the doors that have the same Key")};
    form_->setWords(words);
    form_->refresh();
}

} // namespace waysmith::editor
