#include "modes/play/play_words.hpp"

#include "inspect/plain_label.hpp"

#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {
namespace {

QString nameIn(const Level& level, ObjectId id) {
    const LevelObject* object = level.findObject(id);
    return object != nullptr ? QString::fromStdString(labelOf(*object)).simplified().left(40)
                             : PlayWords::tr("something since deleted");
}

} // namespace

QString PlayWords::nameOf(const Agent& agent, AgentId id) {
    const QString name = agent.name.empty() ? tr("agent") : QString::fromStdString(agent.name);
    return agent.object != ObjectId::None ? name
                                          : name + ' ' + QString::number(static_cast<uint>(id));
}

QString PlayWords::doingOf(const Agent& agent, const PlayFrame& frame, const Level& level) {
    if (const Incident* outcome = frame.outcome();
        outcome != nullptr && outcome->player == agent.object)
        return flagOf(*outcome, level);
    if (agent.opening != ObjectId::None) return tr("opening a door");
    if (agent.duty == Agent::Duty::None || !agent.isAbout()) return of(agent.state, frame);
    if (agent.duty == Agent::Duty::Patrolling && !agent.isOnItsWay()) return tr("on watch");
    return QStringList{{},
                       tr("patrolling"),
                       tr("noticing"),
                       tr("chasing"),
                       tr("searching"),
                       tr("returning"),
                       tr("exploring")}
        .at(static_cast<int>(agent.duty));
}

QString PlayWords::of(Agent::State state, const PlayFrame& frame) {
    // Paths are found in ticks, so it would wait for ever.
    if (state == Agent::State::Waiting && frame.hasFreshOrders) return tr("ready to set off");
    return QStringList{tr("idle"),    tr("waiting for a path"),
                       tr("walking"), tr("on a link"),
                       tr("arrived"), tr("cut off"),
                       tr("left"),    tr("dead")}
        .at(static_cast<int>(state));
}

QString PlayWords::of(Agent::Plan plan) {
    return QStringList{tr("none"), tr("its own path"), tr("a coarse path"), tr("its group's path"),
                       tr("a shared flow field")}
        .at(static_cast<int>(plan));
}

QString PlayWords::of(Verdict verdict) {
    return QStringList{tr("hit"),  tr("outside the area"), tr("the caster"),   tr("wrong faction"),
                       tr("dead"), tr("invulnerable"),     tr("out of sight"), tr("over the limit")}
        .at(static_cast<int>(verdict));
}

QString PlayWords::census(const PlayFrame& frame, const Level& level) {
    const ObjectId decided = frame.outcome() != nullptr ? frame.outcome()->player : ObjectId::None;
    // Words are too slow to make for each of a crowd, so one agent speaks for all that are like it.
    std::map<std::tuple<bool, Agent::Duty, Agent::State, bool>,
             std::pair<const Agent*, std::size_t>>
        alike;
    for (const Agent& agent : frame.agents) {
        auto& [speaker, count] = alike[{decided == ObjectId::None || agent.object != decided,
                                        agent.duty, agent.state, agent.opening != ObjectId::None}];
        speaker = &agent;
        ++count;
    }
    QStringList parts;
    std::map<QString, std::size_t> counts;
    for (const auto& [kind, group] : alike) {
        const QString doing = doingOf(*group.first, frame, level);
        if (!counts.contains(doing)) parts << doing;
        counts[doing] += group.second;
    }
    for (QString& part : parts)
        part = countText(counts[part]) + ' ' + part;
    return parts.join(", ");
}

QString PlayWords::goalName(const Incident& reached, const Level& level) {
    return reached.other != ObjectId::None ? nameIn(level, reached.other) : tr("the goal");
}

QString PlayWords::flagOf(const Incident& incident, const Level& level) {
    switch (incident.kind) {
    case Incident::Kind::Spotted: return tr("spotted");
    case Incident::Kind::Caught: return tr("caught");
    case Incident::Kind::ReachedGoal: return tr("reached %1").arg(goalName(incident, level));
    default: return nameIn(level, incident.other);
    }
}

QString PlayWords::sentenceOf(const Incident& incident, const Level& level) {
    const QString player = nameIn(level, incident.player);
    const QString time = timeOf(incident.tick);
    if (incident.kind == Incident::Kind::ReachedGoal)
        return tr("%1 reached %2 at %3.").arg(player, goalName(incident, level), time);
    return QStringList{tr("%2 spotted %1 at %3."), tr("%1 entered %2 at %3."),
                       tr("%1 picked up %2 at %3."), tr("%2 caught %1 at %3.")}
        .at(static_cast<int>(incident.kind))
        .arg(player, nameIn(level, incident.other), time);
}

QString PlayWords::story(const PlayFrame& frame, const Level& level) {
    const Incident* outcome = frame.outcome();
    const LevelObject* door =
        frame.lockedOut.empty() ? nullptr : level.findObject(frame.lockedOut.front());
    if (outcome == nullptr && door != nullptr && door->as<Door>() != nullptr)
        return tr("%1 is locked, and needs %2.")
            .arg(nameIn(level, door->id), QString::fromStdString(door->as<Door>()->key));
    const auto later = std::ranges::upper_bound(frame.incidents, frame.tick, {}, &Incident::tick);
    if (later == frame.incidents.begin()) return {};
    if (outcome == nullptr) return sentenceOf(*std::prev(later), level);
    if (outcome->kind == Incident::Kind::Caught) return sentenceOf(*outcome, level);
    const auto times = std::ranges::count(frame.incidents.data(), outcome, Incident::Kind::Spotted,
                                          &Incident::kind);
    const QString seen = times == 1 ? tr("Spotted once.") : tr("Spotted %1 times.").arg(times);
    return sentenceOf(*outcome, level) + ' ' + (times == 0 ? tr("Never spotted.") : seen);
}

QString PlayWords::timeOf(int tick) {
    return tr("%1 s").arg(QLocale().toString(1.0 * tick / ticksPerSecond, 'f', 1));
}

} // namespace waysmith::editor
