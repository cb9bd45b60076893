#include "modes/sight/patrol_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"

#include <waysmith/level/guard_types.hpp>

namespace waysmith::editor {

PatrolPage::PatrolPage(SightSession& session)
    : session_(session),
      summary_(wrappedLabel(tr("Patrol summary"))),
      stops_(new RowTable(tr("Stops"), {tr("Stop"), tr("Wait"), tr("Looks")})),
      stopForm_(new PropertyForm(session.workspace(), tr("Edit Stop"))),
      walkForm_(new PropertyForm(session.workspace(), tr("Edit Patrol"))),
      earlier_(makeAction(this, {tr("Earlier"), "earlier"},
                          [this] {
                              editStops(tr("Reorder Stops"), [this](auto& stops) {
                                  std::swap(stops.at(stop_), stops.at(stop_ - 1));
                                  --stop_;
                              });
                          })),
      remove_(makeAction(this, {tr("Remove"), "remove"}, [this] {
          editStops(tr("Remove Stop"),
                    [this](auto& stops) { stops.erase(stops.begin() + static_cast<int>(stop_)); });
      })) {
    stops_->fixHeight(4);
    stops_->setDeleteAction(remove_);
    stops_->setAdvice(tr("Press Q and click the map to add stops."));
    columnOf(this, {summary_, stops_, buttonRow({earlier_, remove_}), stopForm_, walkForm_, {}});

    const auto unitIn = [this](Level& level) {
        return session_.chosenUnit() != nullptr ? objectIn(level, session_.chosenUnit()->id)
                                                : nullptr;
    };
    stopForm_->setWords(
        {{"at", {tr("Cell")}},
         {"facing", {tr("Looks"), {}, tr("The angle that it turns to before it waits")}}});
    stopForm_->setSubject([this, unitIn](Level& level) {
        LevelObject* object = unitIn(level);
        if (object == nullptr || stop_ >= object->as<Unit>()->patrol.stops.size())
            return Properties();
        return propertiesOf(std::get<Unit>(object->body).patrol.stops[stop_]);
    });
    walkForm_->setOthers(std::bind_front(&SightSession::visitOthers, &session));
    walkForm_->setFollowUp([](const Level& /*before*/, Level& after) { keepOwnValues(after); });
    walkForm_->setSubject([unitIn](Level& level) {
        LevelObject* object = unitIn(level);
        return object != nullptr
                   ? propertiesNamed(propertiesOf(*object), {"speed", "turnSpeed", "retraces"})
                   : Properties();
    });
    connect(stops_, &RowTable::rowChosen, this, [this](int row) {
        stop_ = row;
        refresh();
    });
    connect(&session, &SightSession::choiceChanged, this, &PatrolPage::refresh);
    connect(&session, &SightSession::scheduled, this, &PatrolPage::refresh);
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::objects);
    refresh();
}

void PatrolPage::editStops(const QString& name,
                           const std::function<void(std::vector<PatrolStop>&)>& apply) {
    session_.editChosen(
        name, [&](LevelObject& object) { apply(std::get<Unit>(object.body).patrol.stops); });
}

QString PatrolPage::summary() const {
    const LevelObject* unit = session_.chosenUnit();
    if (unit == nullptr) return tr("Select an NPC or a player to give it a patrol.");
    const PatrolPlan* plan = session_.stage().planOf(*unit);
    if (plan == nullptr) return tr("It stands still.");
    QStringList lines{tr("One round takes %1 s.").arg(plan->period())};
    for (const std::size_t stop :
         std::span(plan->unreachable())
             .first(std::min<std::size_t>(plan->unreachable().size(), 3))) {
        lines << (stop < unit->as<Unit>()->patrol.stops.size()
                      ? tr("There is no path to stop %1.").arg(stop + 1)
                      : tr("There is no path home."));
    }
    return lines.join(' ');
}

void PatrolPage::refresh() {
    const LevelObject* unit = session_.chosenUnit();
    std::vector<RowTable::Row> rows;
    if (unit != nullptr) {
        const PatrolPlan* plan = session_.stage().planOf(*unit);
        for (const PatrolStop& stop : unit->as<Unit>()->patrol.stops) {
            const bool isCutOff =
                plan != nullptr && std::ranges::count(plan->unreachable(), rows.size()) > 0;
            rows.push_back(
                {{tr("%1: %2").arg(rows.size() + 1).arg(cellText(stop.at, session_.level().grid)),
                  stop.wait > 0 ? secondsText(stop.wait) : QString(),
                  stop.facing ? tr("%1°").arg(costText(*stop.facing)) : QString()},
                 isCutOff ? RowTable::Tone::Alarm : RowTable::Tone::Usual});
        }
    }
    const bool hasStops = !rows.empty();
    stop_ = hasStops ? std::min(stop_, rows.size() - 1) : 0;
    stops_->setRows(std::move(rows));
    stops_->markRow(hasStops ? std::optional(static_cast<int>(stop_)) : std::nullopt);
    earlier_->setEnabled(stop_ > 0);
    remove_->setEnabled(hasStops);
    summary_->setText(summary());
    stopForm_->refresh();
    walkForm_->refresh();
}

} // namespace waysmith::editor
