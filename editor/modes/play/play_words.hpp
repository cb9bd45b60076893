// What Play mode calls agents, their states and a skill's verdicts.
#pragma once

#include <waysmith/play/simulation.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

struct PlayWords {
    Q_DECLARE_TR_FUNCTIONS(PlayWords)

public:
    static QString nameOf(const Agent& agent, AgentId id);
    /// Its duty, if it has one, or else its state.
    static QString doingOf(const Agent& agent);
    static QString of(Agent::State state);
    static QString of(Agent::Plan plan);
    static QString of(Verdict verdict);
    /// "12 walking, 3 arrived".
    static QString census(std::span<const Agent> agents);
    static QString timeOf(int tick);
};

} // namespace waysmith::editor
