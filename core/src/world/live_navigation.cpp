#include "level/level_rules.hpp"
#include "world/world.hpp"

namespace waysmith {

Result<LiveNavigation> LiveNavigation::create(const Navigation& navigation) {
    const auto level = navigation.level();
    if (!level) return level.error();
    return liveOver(World(*level, std::make_shared<Navigation>(navigation)));
}

Result<LiveNavigation> LiveNavigation::create(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    return liveOver(World(level));
}

const Level& LiveNavigation::level() const {
    return world_->level();
}

std::optional<Error> LiveNavigation::setDoor(ObjectId door, bool open) {
    if (world_->findDoor(door) == nullptr)
        return Error{"no door has the id " + std::to_string(static_cast<std::uint32_t>(door))};
    return apply({.kind = SightEvent::Kind::Door, .object = door, .open = open});
}

bool LiveNavigation::isOpen(ObjectId door) const {
    const LevelObject* object = world_->findDoor(door);
    return object != nullptr && object->as<Door>()->open;
}

Result<ObjectId> LiveNavigation::addObstacle(const Prop& prop, Point at, double facing) {
    if (level().objects.size() >= maxObjects) return Error{"there can be at most 50000 objects"};
    if (Cause cause = objectFault(level(), {ObjectId{1}, {}, at, facing, prop}))
        return Error{"the obstacle: " + *cause};
    return world_->addObstacle(prop, at, facing);
}

std::optional<Error> LiveNavigation::removeObstacle(ObjectId obstacle) {
    if (world_->removeObstacle(obstacle)) return std::nullopt;
    return Error{"no obstacle was added with the id " +
                 std::to_string(static_cast<std::uint32_t>(obstacle))};
}

std::optional<Error> LiveNavigation::apply(const SightEvent& event) {
    if (!changesWorld(event)) return Error{"the events of units go to a SightWorld"};
    if (Cause cause = eventFault(level(), event, world_->findDoor(event.object)))
        return Error{*cause};
    world_->apply(event);
    return std::nullopt;
}

std::optional<Error> LiveNavigation::update(const Level& level) {
    if (auto fault = faultAfterEdit(this->level(), level)) return fault;
    if (level.grid.bounds() != world_->grid().bounds() ||
        level.grid.layout != world_->grid().layout)
        return Error{"the map cannot change its size or layout during play"};
    world_->update(level);
    return std::nullopt;
}

void LiveNavigation::reset() {
    world_->reset();
}

Result<CostMap> LiveNavigation::costMap(std::string_view profile) {
    return world_->costMap(profile);
}

std::optional<Error> LiveNavigation::buildSpeedUp(std::string_view profile,
                                                  const WorkOptions& options) {
    return world_->buildSpeedUp(profile, options);
}

std::shared_ptr<const SightMap> LiveNavigation::sight() {
    return world_->sight();
}

Result<Octree> LiveNavigation::octree() {
    return world_->octree();
}

} // namespace waysmith
