// W, A, S and D on the map walk the selected agent, or else the player.
#pragma once

#include "modes/play/play_session.hpp"

#include <set>

namespace waysmith::editor {

class WalkingKeys final : public QObject {
    Q_OBJECT

public:
    explicit WalkingKeys(PlaySession& session) : session_(session) {}

    bool eventFilter(QObject* watched, QEvent* event) override;
    void releaseAll();

signals:
    /// Someone has been set walking.
    void used();

private:
    void steer();

    PlaySession& session_;
    std::set<int> held_;
    std::optional<AgentId> steered_;
};

} // namespace waysmith::editor
