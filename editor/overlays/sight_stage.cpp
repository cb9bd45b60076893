#include "overlays/sight_stage.hpp"

namespace waysmith::editor {

void SightStage::setLevel(const Level& level) {
    level_ = &level;
    playedTo_.reset();
    if (level.objects.empty()) world_ = {};
}

void SightStage::setSchedule(std::shared_ptr<const PatrolSchedule> schedule) {
    schedule_ = std::move(schedule);
    playedTo_.reset();
}

void SightStage::setTime(double time) {
    if (time < time_ && hasEvents()) playedTo_.reset();
    time_ = time;
}

LiveNavigation& SightStage::world() const {
    LiveNavigation& world = playedTo_ ? world_.current() : world_.follow(*level_);
    if (hasEvents()) schedule_->playOn(world, time_, playedTo_.value_or(-1));
    playedTo_ = time_;
    return world;
}

Conditions SightStage::conditions() const {
    return (hasEvents() ? world().level() : *level_).sight.conditions;
}

Pose SightStage::poseOf(const LevelObject& object) const {
    return schedule_ ? schedule_->poseAt(object, time_) : Pose{object.at, object.facing};
}

bool SightStage::isOpen(const LevelObject& door) const {
    return hasEvents() ? world().isOpen(door.id) : door.as<Door>()->open;
}

const PatrolPlan* SightStage::planOf(const LevelObject& unit) const {
    return schedule_ ? schedule_->planOf(unit.id) : nullptr;
}

Detection SightStage::check(const LevelObject& watcher, const LevelObject& target) const {
    return detect(map(), *watcher.as<Unit>(), poseOf(watcher), *target.as<Unit>(),
                  poseOf(target).at, isTracking && isTracking(watcher.id, target.id));
}

} // namespace waysmith::editor
