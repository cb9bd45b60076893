// The run of the level in front, and what is selected in it. It is played on a worker,
// which hands back frames, and it never changes the document.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "modes/play/locks.hpp"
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
    [[nodiscard]] const PlayFrame& frame() const { return run().frame; }
    /// Whether the frame shows all that has been asked for.
    [[nodiscard]] bool isCurrent() const { return !run().job.isRunning(); }
    [[nodiscard]] std::span<const Agent> agents() const { return run().frame.agents; }
    /// The frame may not have got there yet.
    [[nodiscard]] int tick() const { return run().tick; }
    /// Until then, every edit sets the level up afresh.
    [[nodiscard]] bool hasBegun() const { return run().hasBegun; }
    /// Whether units, spawn points or tables were edited since, which a run does not take over.
    [[nodiscard]] bool isOutdated() const { return run().isOutdated; }
    /// The document's level with its units, doors and movers as they stand in the run.
    [[nodiscard]] const Level& staged() const;

    /// Where G was as the run was set up, if the level has a player and no area is a goal.
    [[nodiscard]] std::optional<Cell> goal() const { return run().goal; }

    void seek(int tick);
    /// As `seek`, but an outcome on the way stops the clock there.
    void playTo(int tick);
    void apply(Playback::Input input);
    void stop();
    void setAiming(std::optional<Aiming> aiming);
    void setShading(Shading shading);

    /// Sorted.
    [[nodiscard]] const std::vector<AgentId>& selection() const { return run().selection; }
    void select(std::vector<AgentId> agents);
    /// The one that is selected alone, or else the first player.
    [[nodiscard]] std::optional<AgentId> hero() const;
    /// The nearest of those within `reach` of their outline.
    [[nodiscard]] std::optional<AgentId> agentAt(Point position, double reach) const;
    [[nodiscard]] const Agent& agent(AgentId id) const {
        return agents()[static_cast<std::size_t>(id)];
    }

    /// A spawn point, a chest, a mover or a key; null if none is chosen.
    [[nodiscard]] const LevelObject* chosen() const;
    void choose(ObjectId object);

    Formation formation = Formation::Loose;

signals:
    /// The run or the choice.
    void changed();
    /// The clock must stand: the run was stopped or decided, or another level came to the front.
    void stopped();

private:
    struct Order {
        int tick = 0;
        std::function<void(Playback&)> perform{};
        bool isEdit = false;
    };

    /// One level's run. It stands still while another level is in front.
    struct Run final : LevelState {
        ~Run() override { job.abandon(); }

        PlayFrame frame;
        std::vector<AgentId> selection;
        ObjectId chosen{};
        int tick = 0;
        std::vector<Order> orders;
        std::vector<LevelObject> cast; ///< What it was set up with.
        std::uint64_t revision = 0;    ///< Of the document, as of the last edit that it heard of.
        std::optional<Cell> goal;
        bool stopsAtOutcome = false;
        bool needsSetUp = true;
        bool isEdited = false;
        bool hasBegun = false;
        bool isOutdated = false;
        /// Only the job touches these two.
        std::shared_ptr<LockFinder> locks = std::make_shared<LockFinder>();
        std::shared_ptr<std::optional<Playback>> playback =
            std::make_shared<std::optional<Playback>>();
        BackgroundJob job;
    };

    [[nodiscard]] Run& run() const { return workspace_.state<Run>(); }
    void follow(const LevelChange& change);
    [[nodiscard]] std::optional<Cell> wantedGoal() const;
    void goTo(int tick, bool stopsAtOutcome);
    void begin();
    void handOverEdits();
    void work();
    /// The run's level may have left the front by now.
    void adopt(Run& own, PlayFrame frame);
    /// If the clock has just run into one.
    void stopAtOutcome(Run& own, int tickBefore);

    Workspace& workspace_;
    mutable std::optional<Level> staged_;
    PlayQuestions questions_;
    bool isActive_ = false;
};

} // namespace waysmith::editor
