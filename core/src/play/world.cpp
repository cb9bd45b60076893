#include "play/world.hpp"

#include "level/clearance.hpp"
#include "level/lookup.hpp"
#include "level/object_kinds.hpp"
#include "sight/sight_data.hpp"

namespace waysmith {

World::World(const Level& level) {
    adopt(level);
    isSettled_ = true;
}

void World::adopt(const Level& level) {
    auto own = std::make_shared<Level>(level);
    std::erase_if(own->objects, [](const LevelObject& object) { return !isScenery(object); });
    own->events.clear();
    level_ = std::move(own);
    isSettled_ = false;
}

void World::setDoor(ObjectId door, bool open) {
    const LevelObject* object = level_->findObject(door);
    if (object == nullptr || object->as<Door>() == nullptr || isDoorOpen(door) == open) return;
    doors_[door] = open;
    isSettled_ = false;
}

void World::setConditions(Conditions conditions) {
    conditions_ = conditions;
    isSettled_ = false;
}

void World::carve(ObjectId owner, Point at, double radius) {
    if (radius > 0) {
        carved_[owner] = {at, radius};
    } else if (carved_.erase(owner) == 0) {
        return;
    }
    isSettled_ = false;
}

bool World::isDoorOpen(ObjectId door) const {
    if (const auto set = doors_.find(door); set != doors_.end()) return set->second;
    const LevelObject* object = level_->findObject(door);
    return object != nullptr && object->as<Door>() != nullptr && object->as<Door>()->open;
}

Level World::staged() const {
    Level level = *level_;
    level.sight.conditions = conditions();
    for (LevelObject& object : level.objects) {
        auto* door = std::get_if<Door>(&object.body);
        if (door != nullptr && doors_.contains(object.id)) door->open = doors_.at(object.id);
    }
    for (const auto& [owner, circle] : carved_) {
        // A prop also covers the cells whose centres are within half a cell of it.
        const Prop prop{.form = Prop::Form::Circle,
                        .radius = std::max(circle.second - 0.5, 0.01),
                        .solidity = {.blocksSight = false}};
        level.objects.push_back({.id = owner, .at = circle.first, .body = prop});
    }
    return level;
}

std::vector<std::vector<CostChange>> World::settle() {
    const Level level = staged();
    std::vector<std::vector<CostChange>> changes;
    maps_.clear();
    for (std::size_t ground = 0; ground < updaters_.size(); ++ground) {
        changes.push_back(updaters_[ground].follow(level, users_[ground].profileIn(level)));
        maps_.push_back(updaters_[ground].map());
    }
    if (!detail::isSoleOwner(sight_)) sight_.reset();
    if (sight_) dataOf(*sight_).update(level);
    isSettled_ = true;
    return changes;
}

Profile World::GroundUser::profileIn(const Level& level) const {
    const auto named = level.findProfile(profile);
    Profile own = named ? *named : *level.findProfile(defaultProfile);
    own.radius = std::max(own.radius, radius);
    return own;
}

Result<std::size_t> World::groundOf(const std::string& profile, double radius) {
    const auto found = profileOrDefault(*level_, profile);
    if (!found) return found.error();
    const GroundUser user{found->name,
                          radius > radiusThatAlwaysFits ? roundedRadius(grid(), radius) : 0};
    const auto ground = static_cast<std::size_t>(std::ranges::find(users_, user) - users_.begin());
    if (ground == users_.size()) {
        users_.push_back(user);
        maps_.push_back(updaters_.emplace_back().update(staged(), user.profileIn(*level_)));
    }
    return ground;
}

const SightMap& World::sight() const {
    if (!sight_) sight_ = std::make_shared<SightMap>(sightMapOf(staged()));
    return *sight_;
}

} // namespace waysmith
