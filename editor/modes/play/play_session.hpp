// The run of the level in front, and what is chosen in it. Playing never changes the document.
#pragma once

#include "document/workspace.hpp"
#include "play/playback.hpp"

#include <QTimer>

namespace waysmith::editor {

class PlaySession final : public QObject {
    Q_OBJECT

public:
    static constexpr int lastTick = 3600 * ticksPerSecond;

    explicit PlaySession(Workspace& workspace);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    /// Edits made while it is not active are taken over when it is again.
    void setActive(bool active);

    /// Null if the level cannot be played, and then `problem` says why.
    [[nodiscard]] const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
    [[nodiscard]] const QString& problem() const { return problem_; }
    [[nodiscard]] std::span<const Agent> agents() const;
    [[nodiscard]] int tick() const { return playback_ ? playback_->tick() : 0; }
    /// Until then, every edit sets the level up afresh.
    [[nodiscard]] bool hasBegun() const { return hasBegun_; }
    /// Whether units, spawn points or tables were edited since, which a run does not take over.
    [[nodiscard]] bool isOutdated() const { return isOutdated_; }
    /// The document's level with its units, doors and movers as they stand in the run.
    [[nodiscard]] const Level& staged() const;

    void seek(int tick);
    void apply(Playback::Input input);
    void stop();

    /// Sorted.
    [[nodiscard]] const std::vector<AgentId>& selection() const { return selection_; }
    void select(std::vector<AgentId> agents);
    /// The one that is selected alone, or else the first player.
    [[nodiscard]] std::optional<AgentId> hero() const;
    /// The nearest of those within `reach` of their outline.
    [[nodiscard]] std::optional<AgentId> agentAt(Point position, double reach) const;
    [[nodiscard]] const Agent& agent(AgentId id) const {
        return agents()[static_cast<std::size_t>(id)];
    }

    /// A spawn point, a chest or a mover; null if none is chosen.
    [[nodiscard]] const LevelObject* chosen() const;
    void choose(ObjectId object);

    Formation formation = Formation::Loose;

signals:
    /// The run or the choice.
    void changed();
    void stopped();

private:
    void follow(const LevelChange& change);
    void catchUp();
    void announce();

    Workspace& workspace_;
    std::optional<Playback> playback_;
    QString problem_;
    mutable std::optional<Level> staged_;
    std::vector<AgentId> selection_;
    ObjectId chosen_{};
    QTimer afterStroke_;
    bool isActive_ = false;
    bool isBehind_ = true;
    bool hasBegun_ = false;
    bool isOutdated_ = false;
};

} // namespace waysmith::editor
