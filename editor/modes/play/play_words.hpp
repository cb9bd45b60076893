// What Play mode calls agents, their states, what befalls the players, and a skill's verdicts.
#pragma once

#include "modes/play/play_frame.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

struct PlayWords {
    Q_DECLARE_TR_FUNCTIONS(PlayWords)

public:
    static QString nameOf(const Agent& agent, AgentId id);
    /// The outcome, if that befell it, or its duty, if it has one, or else its state.
    static QString doingOf(const Agent& agent, const PlayFrame& frame, const Level& level);
    static QString of(Agent::State state, const PlayFrame& frame);
    static QString of(Agent::Plan plan);
    static QString of(Verdict verdict);
    /// "12 walking, 3 arrived", in the words of `doingOf`.
    static QString census(const PlayFrame& frame, const Level& level);
    /// The area that was reached, or "the goal".
    static QString goalName(const Incident& reached, const Level& level);
    /// "caught".
    static QString flagOf(const Incident& incident, const Level& level);
    /// "guard 1 caught player 1 at 4.2 s."
    static QString sentenceOf(const Incident& incident, const Level& level);
    /// The outcome, or a door that locks the player out, or else the latest incident. May be empty.
    static QString story(const PlayFrame& frame, const Level& level);
    static QString timeOf(int tick);
};

} // namespace waysmith::editor
