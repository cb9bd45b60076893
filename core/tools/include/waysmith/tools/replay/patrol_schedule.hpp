// A level's patrols and events over one cycle, and a SightWorld led through them.
#pragma once

#include <waysmith/play/patrol_plan.hpp>
#include <waysmith/sight/sight_world.hpp>
#include <waysmith/tools/jobs/keep_going.hpp>

namespace waysmith {

/// The frames a second of a replay, and of the stealth analysis.
inline constexpr int replayRate = 10;
inline constexpr int longestCycle = 3600;

/// It never changes, so threads may share it.
class PatrolSchedule {
public:
    using CostMaps = std::function<CostMap(const Profile&)>;

    /// The level must have no fault. `costMaps` is asked only for the profiles that patrol.
    PatrolSchedule(Level level, const CostMaps& costMaps, const KeepGoing& keepGoing = alwaysGoOn);
    /// Builds its own cost maps.
    explicit PatrolSchedule(const Level& level);

    [[nodiscard]] const Level& level() const { return level_; }
    /// Seconds until every patrol is home at once, or the longest patrol if that would take over
    /// ten minutes. It goes round again until the last event is over. 0 if nothing happens.
    [[nodiscard]] int cycle() const { return cycle_; }
    [[nodiscard]] int frameCount() const { return std::max(cycle_ * replayRate, 1); }
    /// Null for an object that does not patrol.
    [[nodiscard]] const PatrolPlan* planOf(ObjectId unit) const;
    [[nodiscard]] const std::map<ObjectId, PatrolPlan>& plans() const { return plans_; }

    /// A patrol overrules any `Move` events.
    [[nodiscard]] Pose poseAt(const LevelObject& object, double time) const;
    /// Applies the events of doors and the weather to a world that is as the level starts, or as at
    /// `since`. Returns whether anything happened in that time.
    bool playOn(LiveNavigation& world, double time, double since = -1) const;
    /// What happens after the frame before, up to this one: the level's events, then the patrols'.
    [[nodiscard]] std::vector<SightEvent> eventsOf(int frame) const;

private:
    /// Those after `since`, up to `time`.
    [[nodiscard]] std::span<const SightEvent> eventsBetween(double since, double time) const;
    [[nodiscard]] const SightEvent* latestMove(ObjectId object, double time) const;
    void measureCycle();
    /// For the doors that patrols open, over the whole cycle.
    void addDoorEvents();

    Level level_;
    std::vector<SightEvent> events_;                    ///< By time.
    std::map<ObjectId, std::vector<SightEvent>> moves_; ///< By time.
    std::map<ObjectId, PatrolPlan> plans_;
    int cycle_ = 0;
};

inline double timeOfFrame(int frame) {
    return static_cast<double>(frame) / replayRate;
}
/// The last that is not after it.
inline int frameOfTime(double time) {
    return static_cast<int>(time * replayRate + 1e-6);
}

/// Plays a schedule forwards, a frame at a time.
class Replay {
public:
    Replay(std::shared_ptr<const PatrolSchedule> schedule,
           std::span<const SightProvider* const> extra);

    [[nodiscard]] const PatrolSchedule& schedule() const { return *schedule_; }
    [[nodiscard]] SightWorld& world() { return world_; }
    /// The last one played; −1 at first.
    [[nodiscard]] int frame() const { return frame_; }
    const SightUpdate& step();

private:
    std::shared_ptr<const PatrolSchedule> schedule_;
    SightWorld world_;
    int frame_ = -1;
};

} // namespace waysmith
