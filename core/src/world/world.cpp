#include "world/world.hpp"

#include "sight/sight_data.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/volume/level_scene.hpp>

namespace waysmith {

World::World(const Level& level, std::shared_ptr<const Navigation> baked)
    : baked_(std::move(baked)) {
    adopt(level);
    for (const std::string& profile :
         baked_ ? baked_->profileNames() : std::vector<std::string>()) {
        const SpeedUp* speedUp = speedUpOf(*baked_->costMap(profile));
        speedUps_[profile] = speedUp != nullptr ? *speedUp : SpeedUp();
    }
}

void World::adopt(Level level) {
    const auto added =
        level_ ? std::span(level_->objects).subspan(ownObjects_) : std::span<LevelObject>();
    std::erase_if(level.objects, [&](const LevelObject& object) {
        return std::ranges::count(added, object.id, &LevelObject::id) > 0;
    });
    std::map<ObjectId, DoorState> doors;
    for (std::size_t index = 0; index < level.objects.size(); ++index) {
        auto* door = std::get_if<Door>(&level.objects[index].body);
        if (door == nullptr) continue;
        const ObjectId id = level.objects[index].id;
        const bool isSet = doors_.contains(id) && doors_.at(id).isSet;
        doors[id] = {index, door->open, isSet};
        if (isSet) door->open = findDoor(id)->as<Door>()->open;
    }
    doors_ = std::move(doors);
    ownObjects_ = level.objects.size();
    level.objects.insert(level.objects.end(), added.begin(), added.end());
    startConditions_ = level.sight.conditions;
    level.sight.conditions = {daylight_.value_or(startConditions_.daylight),
                              visibility_.value_or(startConditions_.visibility)};
    level_ = std::make_shared<Level>(std::move(level));
}

void World::update(const Level& level) {
    const std::shared_ptr<const Level> before = level_;
    adopt(level);
    const LevelChange change = LevelChange::between(*before, *level_);
    WAYSMITH_ASSERT(!change.isReshaped());
    if (change.empty()) return;
    if (change.affectsPaths()) {
        speedUps_.clear();
        outdateMaps();
    }
    raised_.reset();
    isSightStale_ = true;
    sightChanges_.add(std::array{everywhere()});
}

Level& World::editableLevel() {
    if (!detail::isSoleOwner(level_)) level_ = std::make_shared<Level>(*level_);
    return *level_;
}

const LevelObject* World::findDoor(ObjectId id) const {
    const auto found = doors_.find(id);
    return found != doors_.end() ? &level_->objects[found->second.index] : nullptr;
}

void World::apply(const SightEvent& event) {
    using Kind = SightEvent::Kind;
    if (event.kind == Kind::Door && doors_.contains(event.object)) {
        doors_.at(event.object).isSet = true;
        setDoor(event.object, event.open);
    }
    if (event.kind == Kind::Weather)
        setConditions({conditions().daylight, visibility_.emplace(event.amount)});
    if (event.kind == Kind::Daylight)
        setConditions({daylight_.emplace(event.amount), conditions().visibility});
}

void World::setDoor(ObjectId id, bool open) {
    WAYSMITH_ASSERT(findDoor(id)->id == id);
    if (findDoor(id)->as<Door>()->open == open) return;
    LevelObject& door = editableLevel().objects[doors_.at(id).index];
    std::get<Door>(door.body).open = open;
    outdateMaps();
    sightChanges_.add(std::array{figureOf(door).extent()});
    if (SightMap* sight = editableSight()) sight->setDoor(id, open);
}

void World::setConditions(Conditions conditions) {
    if (conditions == this->conditions()) return;
    editableLevel().sight.conditions = conditions;
    sightChanges_.add(std::array{everywhere()});
    if (SightMap* sight = editableSight()) sight->setConditions(conditions);
}

ObjectId World::addObstacle(const Prop& prop, Point at, double facing) {
    while (level_->findObject(ObjectId{nextObstacle_}) != nullptr)
        --nextObstacle_;
    const ObjectId id{nextObstacle_--};
    editableLevel().objects.push_back({.id = id, .at = at, .facing = facing, .body = prop});
    noteObstacle(level_->objects.back());
    return id;
}

bool World::removeObstacle(ObjectId obstacle) {
    const auto added = std::span(level_->objects).subspan(ownObjects_);
    const auto found = std::ranges::find(added, obstacle, &LevelObject::id);
    if (found == added.end()) return false;
    noteObstacle(*found);
    const auto index = &*found - level_->objects.data();
    std::vector<LevelObject>& objects = editableLevel().objects;
    objects.erase(objects.begin() + index);
    return true;
}

void World::noteObstacle(const LevelObject& obstacle) {
    outdateMaps();
    if (!solidityOf(obstacle)->blocksSight) return;
    isSightStale_ = true;
    sightChanges_.add(std::array{figureOf(obstacle).extent()});
}

void World::reset() {
    for (auto& [id, door] : doors_) {
        if (std::exchange(door.isSet, false)) setDoor(id, door.startsOpen);
    }
    while (level_->objects.size() > ownObjects_)
        removeObstacle(level_->objects.back().id);
    daylight_ = visibility_ = std::nullopt;
    setConditions(startConditions_);
}

void World::outdateMaps() {
    WAYSMITH_ASSERT(ownObjects_ <= level_->objects.size());
    ++revision_;
    raised_.reset();
    for (ProfileMap& own : maps_)
        own.current.reset();
}

Result<std::size_t> World::mapNumber(std::string_view profile, double radius) {
    const auto found = profileOrDefault(*level_, profile);
    if (!found) return found.error();
    radius = radius > radiusThatAlwaysFits ? roundedRadius(grid(), radius) : 0;
    for (std::size_t number = 0; number < maps_.size(); ++number) {
        if (maps_[number].profile == found->name && maps_[number].radius == radius) return number;
    }
    maps_.push_back({found->name, radius});
    return maps_.size() - 1;
}

const CostMap& World::map(std::size_t number) {
    WAYSMITH_ASSERT(number < maps_.size());
    ProfileMap& own = maps_[number];
    if (own.current) return *own.current;
    // An edit may have deleted the profile.
    const auto named = level_->findProfile(own.profile);
    Profile profile = named ? *named : *level_->findProfile(defaultProfile);
    profile.radius = std::max(profile.radius, own.radius);
    const std::vector<CostChange> changes = own.updater.follow(*level_, profile);
    if (std::exchange(own.isBuilt, true)) own.changes.add(changes);
    const auto speedUp = speedUps_.find(profile.name);
    return own.current.emplace(speedUp != speedUps_.end()
                                   ? speedUp->second.addedTo(own.updater.map())
                                   : own.updater.map());
}

Result<CostMap> World::costMap(std::string_view profile) {
    if (baked_ && revision_ == 0) return baked_->costMap(profile);
    const auto number = mapNumber(profile);
    if (!number) return number.error();
    return map(*number);
}

std::optional<Error> World::buildSpeedUp(std::string_view profile, const WorkOptions& options) {
    const auto found = level_->findProfile(profile);
    if (!found) return found.error();
    if (speedUps_.contains(found->name)) return std::nullopt;
    // It must still hold once the obstacles have gone.
    Level bare = *level_;
    bare.objects.resize(ownObjects_);
    BakeWork work(options.executor, options.progress);
    SpeedUp speedUp = SpeedUp::build(bare, *found, work);
    if (speedUp.isEmpty() && !work.reach(1)) return Error{"the speed-up was given up"};
    speedUps_[found->name] = std::move(speedUp);
    outdateMaps();
    return std::nullopt;
}

SightMap* World::editableSight() {
    if (!detail::isSoleOwner(sight_)) sight_.reset();
    return sight_.get();
}

const std::shared_ptr<SightMap>& World::sight() {
    if (std::exchange(isSightStale_, false) && editableSight() != nullptr)
        dataOf(*sight_).update(*level_);
    if (!sight_) sight_ = std::make_shared<SightMap>(sightMapOf(*level_));
    return sight_;
}

Result<Octree> World::octree() {
    if (baked_) return baked_->octree();
    if (raised_) return *raised_;
    if (!level_->volume.scene.empty())
        return Error{"the level flies through a scene file, so its octree must be baked"};
    const auto scene = raisedScene(*level_);
    auto octree = scene ? octreeOf(*level_, *scene) : scene.error();
    if (octree) raised_ = *octree;
    return octree;
}

} // namespace waysmith
