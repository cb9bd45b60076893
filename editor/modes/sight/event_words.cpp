#include "modes/sight/event_words.hpp"

#include "inspect/plain_label.hpp"
#include "modes/sight/sight_session.hpp"

namespace waysmith::editor {
namespace {

QString whoIs(const Level& level, ObjectId id) {
    const LevelObject* object = level.findObject(id);
    return object != nullptr ? labelText(*object) : QString();
}

} // namespace

QString EventWords::of(const Level& level, const SightEvent& event) {
    const QString who = whoIs(level, event.object);
    const QString where = cellText(level.grid.cellAt(event.at), level.grid);
    const QString percent = costText(100 * event.amount, 0);
    switch (event.kind) {
    case SightEvent::Kind::Move: return tr("%1 is at %2").arg(who, where);
    case SightEvent::Kind::Skill: return tr("%1 reveals %2").arg(who, where);
    case SightEvent::Kind::Door: return (event.open ? tr("%1 opens") : tr("%1 closes")).arg(who);
    case SightEvent::Kind::Weather: return tr("visibility is %1%").arg(percent);
    case SightEvent::Kind::Daylight: return tr("daylight is %1%").arg(percent);
    case SightEvent::Kind::Tell: return tr("%1 is told of %2").arg(who, where);
    default: return tr("%1 forgets %2").arg(who, where);
    }
}

QString EventWords::of(const Level& level, const Sighting& sighting) {
    return (sighting.isSeen ? tr("%1 spots %2") : tr("%1 loses %2"))
        .arg(whoIs(level, sighting.watcher), whoIs(level, sighting.target));
}

} // namespace waysmith::editor
