// A level at one moment of its patrols and events: what the sight overlays draw.
#pragma once

#include <waysmith/tools/replay/edited_world.hpp>
#include <waysmith/tools/replay/patrol_schedule.hpp>

namespace waysmith::editor {

class SightStage {
public:
    /// It must last until the next call.
    void setLevel(const Level& level);
    /// It may be of an earlier version of the level, while a new one is being made.
    void setSchedule(std::shared_ptr<const PatrolSchedule> schedule);
    void setTime(double time);

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] const std::shared_ptr<const PatrolSchedule>& schedule() const {
        return schedule_;
    }
    /// Brought up to date only when it is asked for, so a level without objects costs nothing.
    [[nodiscard]] const SightMap& map() const { return *world().sight(); }

    /// The map's, without the cost of bringing it up to date.
    [[nodiscard]] Conditions conditions() const;
    [[nodiscard]] Pose poseOf(const LevelObject& object) const;
    [[nodiscard]] bool isOpen(const LevelObject& door) const;
    [[nodiscard]] const PatrolPlan* planOf(const LevelObject& unit) const;
    /// Both are units.
    [[nodiscard]] Detection check(const LevelObject& watcher, const LevelObject& target) const;

    /// Whether a watcher has seen a target up to now, and so follows it to the lose-sight range.
    std::function<bool(ObjectId watcher, ObjectId target)> isTracking;

private:
    [[nodiscard]] bool hasEvents() const { return schedule_ && !schedule_->level().events.empty(); }
    [[nodiscard]] LiveNavigation& world() const;

    const Level* level_ = nullptr;
    std::shared_ptr<const PatrolSchedule> schedule_;
    double time_ = 0;
    mutable EditedWorld world_;
    mutable std::optional<double> playedTo_; ///< Nothing if the world must start afresh.
};

} // namespace waysmith::editor
