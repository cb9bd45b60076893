// The run of the level in front, and what is selected in it. It is played on a worker,
// which hands back frames, and it never changes the document.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "modes/play/play_frame.hpp"

namespace waysmith::editor {

class PlaySession final : public QObject {
    Q_OBJECT

public:
    static constexpr int lastTick = 3600 * ticksPerSecond;

    explicit PlaySession(Workspace& workspace);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    /// Edits made while it is not active are taken over when it is again.
    void setActive(bool active);

    /// The latest that has arrived. It is empty at first.
    [[nodiscard]] const PlayFrame& frame() const { return frame_; }
    /// Whether the frame shows all that has been asked for.
    [[nodiscard]] bool isCurrent() const { return !job_.isRunning(); }
    [[nodiscard]] std::span<const Agent> agents() const { return frame_.agents; }
    /// The frame may not have got there yet.
    [[nodiscard]] int tick() const { return tick_; }
    /// Until then, every edit sets the level up afresh.
    [[nodiscard]] bool hasBegun() const { return hasBegun_; }
    /// Whether units, spawn points or tables were edited since, which a run does not take over.
    [[nodiscard]] bool isOutdated() const { return isOutdated_; }
    /// The document's level with its units, doors and movers as they stand in the run.
    [[nodiscard]] const Level& staged() const;

    void seek(int tick);
    void apply(Playback::Input input);
    void stop();
    void setAiming(std::optional<Aiming> aiming);
    void setShading(Shading shading);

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
    struct Order {
        int tick = 0;
        std::function<void(Playback&)> perform{};
        bool isEdit = false;
    };

    void follow(const LevelChange& change);
    void handOverEdits();
    void work();
    void adopt(PlayFrame frame);

    Workspace& workspace_;
    PlayFrame frame_;
    mutable std::optional<Level> staged_;
    std::vector<AgentId> selection_;
    ObjectId chosen_{};
    int tick_ = 0;
    std::vector<Order> orders_;
    PlayQuestions questions_;
    std::vector<LevelObject> cast_; ///< What the run was set up with.
    bool isActive_ = false;
    bool needsSetUp_ = true;
    bool isEdited_ = false;
    bool hasBegun_ = false;
    bool isOutdated_ = false;
    std::optional<Playback> playback_; ///< Only the job touches it.
    BackgroundJob job_;
};

} // namespace waysmith::editor
