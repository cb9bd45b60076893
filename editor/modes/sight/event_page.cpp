#include "modes/sight/event_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/sight/event_words.hpp"

#include <QMenu>
#include <QToolButton>

#include <numeric>

namespace waysmith::editor {

EventPage::EventPage(SightSession& session)
    : SightPage(session, tr("Events")),
      table_(new RowTable(tr("Events"), {tr("Time"), tr("Event")})),
      form_(new PropertyForm(session.workspace(), tr("Edit Event"))),
      add_(makeAction(this, {tr("Add Event"), "add", {}, tr("At the time on the timeline")})),
      remove_(makeAction(this, {tr("Remove Event"), "remove"}, [this] {
          const auto index = static_cast<std::ptrdiff_t>(this->session().chosenEvent().value_or(0));
          this->session().workspace().document().edit(tr("Remove Event"), [index](Level& level) {
              level.events.erase(level.events.begin() + index);
          });
          choose(std::nullopt);
      })) {
    auto* kinds = new QMenu(this);
    // In the order of the enumeration.
    const QStringList names{tr("A Move"),
                            tr("A Skill That Reveals"),
                            tr("A Door"),
                            tr("Weather"),
                            tr("Nightfall or Dawn"),
                            tr("Tell of a Place"),
                            tr("Withdraw What Was Told")};
    for (int kind = 0; kind < names.size(); ++kind) {
        kinds->addAction(makeAction(this, {names[kind]}, [this, kind] {
            add_->trigger(); // Brings this page to the front.
            add(static_cast<SightEvent::Kind>(kind));
        }));
    }
    add_->setMenu(kinds);
    add_->setIconText(tr("Add"));
    remove_->setIconText(tr("Remove"));
    table_->stretchOnly(1, secondsText(888));
    table_->fixHeight(5);
    table_->setDeleteAction(remove_);
    table_->setAdvice(tr("Add a door that opens, a skill that reveals, weather or nightfall."));
    form_->setSubject([this](Level& level) {
        const auto index = this->session().chosenEvent();
        return index ? propertiesOf(level.events.at(*index)) : Properties();
    });
    columnOf(this, {table_, buttonRow(commands()), form_, {}});
    findChild<QToolButton*>()->setPopupMode(QToolButton::InstantPopup);

    connect(table_, &RowTable::rowChosen, this, [this](int row) {
        choose(byTime_.at(row));
        this->session().setTime(this->session().level().events.at(byTime_.at(row)).time);
    });
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::events, &Level::objects);
    refresh();
}

void EventPage::useChanged() {
    if (!isInUse()) choose(std::nullopt);
}

void EventPage::add(SightEvent::Kind kind) {
    using Kind = SightEvent::Kind;
    const SightStage& stage = session().stage();
    const Level& level = session().level();
    SightEvent event{stage.time(), kind};
    if (kind == Kind::Weather) event.amount = stage.map().conditions().visibility > 0.5 ? 0.5 : 1;
    if (kind == Kind::Daylight) event.amount = stage.map().conditions().daylight > 0.5 ? 0.1 : 1;
    if (kind != Kind::Weather && kind != Kind::Daylight) {
        const auto fits = [kind](const LevelObject& object) {
            return kind == Kind::Door ? object.as<Door>() != nullptr : object.as<Unit>() != nullptr;
        };
        const auto first = std::ranges::find_if(level.objects, fits);
        if (first == level.objects.end()) {
            emit session().workspace().editRefused(kind == Kind::Door
                                                       ? tr("the level has no door yet")
                                                       : tr("the level has no unit yet"));
            return;
        }
        const LevelObject& object = session().chosen() != nullptr && fits(*session().chosen())
                                        ? *session().chosen()
                                        : *first;
        event.object = object.id;
        if (kind == Kind::Door) {
            event.open = !stage.isOpen(object);
        } else {
            event.at = object.at;
        }
    }
    if (session().workspace().document().edit(
            tr("Add Event"), [&](Level& edited) { edited.events.push_back(event); }))
        choose(session().level().events.size() - 1);
}

void EventPage::choose(std::optional<std::size_t> index) {
    session().chooseEvent(index);
    refresh();
}

void EventPage::refresh() {
    const std::vector<SightEvent>& events = session().level().events;
    byTime_.resize(events.size());
    std::iota(byTime_.begin(), byTime_.end(), 0);
    std::ranges::stable_sort(byTime_, {}, [&](std::size_t index) { return events[index].time; });
    table_->setRows(static_cast<int>(byTime_.size()), [this](int row) -> RowTable::Row {
        const Level& level = session().level();
        if (byTime_.size() != level.events.size()) return {};
        const SightEvent& event = level.events[byTime_.at(row)];
        const LevelObject* object = level.findObject(event.object);
        if (event.kind == SightEvent::Kind::Move && !object->as<Unit>()->patrol.stops.empty())
            return {{secondsText(event.time), tr("no move: %1 patrols").arg(labelText(*object))},
                    RowTable::Tone::Alarm};
        return {{secondsText(event.time), EventWords::of(level, event)}};
    });
    const auto chosen = session().chosenEvent();
    table_->markRow(chosen ? std::optional(static_cast<int>(std::ranges::find(byTime_, *chosen) -
                                                            byTime_.begin()))
                           : std::nullopt);
    remove_->setEnabled(chosen.has_value());
    form_->refresh();
}

} // namespace waysmith::editor
