#include "modes/play/play_words.hpp"

#include "inspect/plain_label.hpp"

namespace waysmith::editor {

QString PlayWords::nameOf(const Agent& agent, AgentId id) {
    const QString name = agent.name.empty() ? tr("agent") : QString::fromStdString(agent.name);
    return agent.object != ObjectId::None ? name
                                          : name + ' ' + QString::number(static_cast<uint>(id));
}

QString PlayWords::doingOf(const Agent& agent) {
    if (agent.opening != ObjectId::None) return tr("opening a door");
    if (agent.duty == Agent::Duty::None || !agent.isAbout()) return of(agent.state);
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

QString PlayWords::of(Agent::State state) {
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

QString PlayWords::census(std::span<const Agent> agents) {
    std::map<Agent::State, std::size_t> counts;
    for (const Agent& agent : agents)
        ++counts[agent.state];
    QStringList parts;
    for (const auto& [state, count] : counts)
        parts << countText(count) + ' ' + of(state);
    return parts.join(", ");
}

QString PlayWords::timeOf(int tick) {
    return tr("%1 s").arg(QLocale().toString(1.0 * tick / ticksPerSecond, 'f', 1));
}

} // namespace waysmith::editor
