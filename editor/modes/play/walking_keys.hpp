// W, A, S and D on the map walk the selected agent, or else the player. It takes any link, such as
// stairs, whose end it steps on.
#pragma once

#include "modes/play/play_session.hpp"

#include <set>

namespace waysmith::editor {

class WalkingKeys final : public QObject {
    Q_OBJECT

public:
    explicit WalkingKeys(PlaySession& session);

    bool eventFilter(QObject* watched, QEvent* event) override;
    void releaseAll();

signals:
    /// Someone has been set walking.
    void used();

private:
    void steer();
    void followRun();
    void takeAnyLink(const Agent& agent, Cell from);

    PlaySession& session_;
    std::set<int> held_;
    std::optional<AgentId> steered_;
    std::optional<Cell> cell_;         ///< Where the steered one was last seen.
    std::optional<int> crossingSince_; ///< The tick at which it was sent over a link.
};

} // namespace waysmith::editor
