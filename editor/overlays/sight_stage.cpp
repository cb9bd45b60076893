#include "overlays/sight_stage.hpp"

#include "sight/sight_data.hpp"

namespace waysmith::editor {

void SightStage::setLevel(const Level& level) {
    level_ = &level;
    stagedAt_.reset();
    if (level.objects.empty()) map_.reset();
}

void SightStage::setSchedule(std::shared_ptr<const PatrolSchedule> schedule) {
    schedule_ = std::move(schedule);
    stagedAt_.reset();
}

void SightStage::setTime(double time) {
    if (time < time_ && schedule_ && !schedule_->level().events.empty()) stagedAt_.reset();
    time_ = time;
}

const SightMap& SightStage::map() const {
    if (!map_) {
        map_ = sightMapOf(*level_);
    } else if (!stagedAt_) {
        dataOf(*map_).update(*level_);
    }
    if (schedule_ && stagedAt_ != time_)
        schedule_->stage(*map_, time_, std::min(stagedAt_.value_or(-1), time_));
    stagedAt_ = time_;
    return *map_;
}

Conditions SightStage::conditions() const {
    const Conditions& first = level_->sight.conditions;
    return schedule_ ? schedule_->conditionsAfter(first, time_) : first;
}

Pose SightStage::poseOf(const LevelObject& object) const {
    return schedule_ ? schedule_->poseAt(object, time_) : Pose{object.at, object.facing};
}

bool SightStage::isOpen(const LevelObject& door) const {
    return schedule_ ? schedule_->isOpenAt(door, time_) : door.as<Door>()->open;
}

const PatrolPlan* SightStage::planOf(const LevelObject& unit) const {
    return schedule_ ? schedule_->planOf(unit.id) : nullptr;
}

Detection SightStage::check(const LevelObject& watcher, const LevelObject& target) const {
    return detect(map(), *watcher.as<Unit>(), poseOf(watcher), *target.as<Unit>(),
                  poseOf(target).at, isTracking && isTracking(watcher.id, target.id));
}

} // namespace waysmith::editor
