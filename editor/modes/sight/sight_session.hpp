// What all of Sight mode shares: the time, the selection, and the schedule of the level.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "host/sight_providers.hpp"
#include "overlays/sight_stage.hpp"

#include <waysmith/level/properties.hpp>
#include <waysmith/tools/replay/event_log.hpp>

#include <set>

namespace waysmith::editor {

class SightSession final : public QObject {
    Q_OBJECT

public:
    static constexpr int ticksPerSecond = 50;

    /// What happens over the whole cycle.
    struct History {
        EventLog log{};
        std::map<std::pair<ObjectId, ObjectId>, std::vector<Sighting>> sightings{};
        std::vector<int> watchersOfTarget{}; ///< For each frame.
    };

    SightSession(Workspace& workspace, SightProviders providers);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const Level& level() const { return workspace_.level(); }
    [[nodiscard]] const SightProviders& providers() const { return providers_; }
    [[nodiscard]] const SightStage& stage() const { return stage_; }
    /// Null while it is being made for the level as it is now.
    [[nodiscard]] std::shared_ptr<const PatrolSchedule> schedule() const;
    /// Never null, but perhaps of an earlier version of the level. Kept up only while active.
    [[nodiscard]] const std::shared_ptr<const History>& history() const { return history_; }
    [[nodiscard]] bool isCurrent() const { return !planning_.isRunning() && !logging_.isRunning(); }
    void setActive(bool active);

    [[nodiscard]] int tick() const { return state().tick; }
    [[nodiscard]] int lastTick() const;
    void setTick(int tick);
    void setTime(double seconds);
    /// Lets the time run on past the cycle, up to this; 0 for no farther.
    void setOvertime(double seconds);

    /// Of the selected objects, the one whose values are shown.
    [[nodiscard]] const LevelObject* chosen() const { return level().findObject(state().chosen); }
    [[nodiscard]] const LevelObject* chosenUnit() const;
    /// Selects it alone.
    void choose(ObjectId object);
    [[nodiscard]] const std::set<ObjectId>& selection() const { return state().selection; }
    /// `chosen` counts if it is one of them.
    void select(std::set<ObjectId> objects, ObjectId chosen = ObjectId::None);
    /// These two are in the level's order.
    [[nodiscard]] std::vector<const LevelObject*> selected() const;
    [[nodiscard]] std::vector<LevelObject*> selectedIn(Level& level) const;
    /// For a form of the chosen object: the properties of the others, without names and places.
    void visitOthers(Level& level, const std::function<void(const Properties&)>& visit) const;
    /// One undo step for all of them.
    void editSelected(const QString& name, const std::function<void(LevelObject&)>& apply);
    /// One undo step. It does nothing if no object is chosen.
    void editChosen(const QString& name, const std::function<void(LevelObject&)>& apply);
    /// The unit that "why" is asked about: unless one is set, the first player.
    [[nodiscard]] const LevelObject* target() const;
    void setTarget(ObjectId unit);
    /// The event whose place can be dragged.
    [[nodiscard]] std::optional<std::size_t> chosenEvent() const;
    void chooseEvent(std::optional<std::size_t> index);

signals:
    /// The time, the level, a choice, the schedule or the history.
    void changed();
    void choiceChanged();
    void scheduled();
    void logged();

private:
    struct State final : LevelState {
        int tick = 0;
        ObjectId chosen{};
        std::set<ObjectId> selection;
        ObjectId target{};
        std::optional<std::size_t> chosenEvent;
    };

    [[nodiscard]] State& state() const { return workspace_.state<State>(); }
    void follow(const LevelChange& change);
    void log();
    [[nodiscard]] bool isTracking(ObjectId watcher, ObjectId target) const;

    Workspace& workspace_;
    SightProviders providers_;
    SightStage stage_;
    std::shared_ptr<const History> history_ = std::make_shared<History>();
    int overtime_ = 0;
    bool isActive_ = false;
    EditedWorld world_; ///< Only the planning job touches it.
    BackgroundJob planning_;
    BackgroundJob logging_;
};

/// Null if it is gone.
LevelObject* objectIn(Level& level, ObjectId id);
QString labelText(const LevelObject& object);
/// Whether the one is a key that opens the other.
bool unlocks(const LevelObject& key, const LevelObject& door);
/// So that the file holds short numbers.
Point toThousandths(Point position);
/// "12.4 s".
QString secondsText(double seconds);

} // namespace waysmith::editor
