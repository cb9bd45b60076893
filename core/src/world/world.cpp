#include "world/world.hpp"

#include "sight/sight_data.hpp"
#include "world/level_change.hpp"

#include <waysmith/costs/clearance.hpp>
#include <waysmith/level/members.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <set>

namespace waysmith {

World::World(const Level& level, std::shared_ptr<const Navigation> baked)
    : baked_(std::move(baked)), isAsBaked_(baked_ != nullptr) {
    adopt(level);
    if (!baked_) {
        raised_.emplace();
    } else if (const auto octree = baked_->octree()) {
        raised_ = RaisedOctree::adopt(level, *octree);
    }
    if (!baked_) return;
    bakedLevel_ = level_;
    for (const std::string& profile : baked_->profileNames()) {
        if (const SpeedUp* speedUp = bakedSpeedUp(profile))
            hierarchies_[profile] = speedUp->hierarchy;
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
    if (WorldLog* own = log())
        own->addCall(*this, {world_call::Update{levelChangeBytes(*level_, level)}});
    const std::shared_ptr<const Level> before = level_;
    adopt(level);
    const LevelChange change = LevelChange::between(*before, *level_);
    WAYSMITH_ASSERT(!change.isReshaped());
    if (change.empty()) return;
    const std::vector<MapChange> changes = changesBetween(*before, *level_);
    if (change.affectsPaths()) hierarchies_.clear();
    if (before->grid != grid() || tableLimitsOf(*before).bytes != tableLimitsOf(*level_).bytes)
        forgetSpeedUps();
    if (change.affectsPaths() || !changes.empty()) noteForPaths(changes);
    sight_.note(changes, grid());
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

const LevelObject* World::findObstacle(ObjectId id) const {
    const auto added = std::span(level_->objects).subspan(ownObjects_);
    const auto found = std::ranges::find(added, id, &LevelObject::id);
    return found != added.end() ? &*found : nullptr;
}

void World::apply(const SightEvent& event) {
    using Kind = SightEvent::Kind;
    if (event.kind == Kind::Door && doors_.contains(event.object))
        edit(std::array<WorldEdit, 1>{SetDoor{event.object, event.open}});
    if (log() != nullptr && (event.kind == Kind::Weather || event.kind == Kind::Daylight))
        log()->addCall(*this, {world_call::SetWeather{event.kind == Kind::Daylight, event.amount}});
    if (event.kind == Kind::Weather)
        setConditions({conditions().daylight, visibility_.emplace(event.amount)});
    if (event.kind == Kind::Daylight)
        setConditions({daylight_.emplace(event.amount), conditions().visibility});
}

void World::setConditions(Conditions conditions) {
    if (conditions == this->conditions()) return;
    editableLevel().sight.conditions = conditions;
    sightChanges_.add(std::array{everywhere()});
    SightMap* sight = editableSight();
    sight_.note(std::array{MapChange{MapChange::Part::Settings}}, grid());
    if (sight == nullptr) return;
    sight->setConditions(conditions);
    sight_.latest().missed.clear();
}

ObjectId World::addObstacle(const Prop& prop, Point at, double facing) {
    edit(std::array<WorldEdit, 1>{AddObstacle{prop, at, facing}});
    return level_->objects.back().id;
}

bool World::removeObstacle(ObjectId obstacle) {
    if (findObstacle(obstacle) == nullptr) return false;
    edit(std::array<WorldEdit, 1>{RemoveObstacle{obstacle}});
    return true;
}

void World::reset() {
    if (WorldLog* own = log()) own->addCall(*this, {world_call::Reset()});
    std::vector<WorldEdit> edits;
    for (const auto& [id, door] : doors_) {
        if (door.isSet) edits.emplace_back(SetDoor{id, door.startsOpen});
    }
    for (std::size_t index = level_->objects.size(); index > ownObjects_; --index)
        edits.emplace_back(RemoveObstacle{level_->objects[index - 1].id});
    make(edits, nullptr);
    for (auto& [id, door] : doors_)
        door.isSet = false;
    daylight_ = visibility_ = std::nullopt;
    setConditions(startConditions_);
}

void World::noteForPaths(std::span<const MapChange> changes) {
    WAYSMITH_ASSERT(ownObjects_ <= level_->objects.size());
    ++revision_;
    isAsBaked_ = false;
    if (raised_) raised_->note(changes);
    for (ProfileMap& own : askedMaps_)
        own.note(changes, grid());
    for (ProfileMap& own : maps_) {
        own.note(changes, grid());
        own.log.add(own.catchUp(*level_));
    }
}

Result<std::size_t> World::mapNumber(std::string_view profile, double radius,
                                     const std::vector<std::string>& keys) {
    const auto found = profileOrDefault(*level_, profile);
    if (!found) return found.error();
    const ProfileMap::Key key{
        found->name, radius > radiusThatAlwaysFits ? roundedRadius(grid(), radius) : 0, keys};
    const auto number =
        static_cast<std::size_t>(std::ranges::find(maps_, key, &ProfileMap::key) - maps_.begin());
    if (number == maps_.size()) {
        maps_.push_back(std::move(mapFor(key)));
        askedMaps_.pop_front();
        maps_.back().catchUp(*level_);
        maps_.back().current.reset();
        if (WorldLog* own = log()) own->noteSpeedUps();
    }
    return number;
}

ProfileMap& World::mapFor(const ProfileMap::Key& key) {
    if (const auto followed = std::ranges::find(maps_, key, &ProfileMap::key);
        followed != maps_.end())
        return *followed;
    if (const auto asked = std::ranges::find(askedMaps_, key, &ProfileMap::key);
        asked != askedMaps_.end()) {
        askedMaps_.splice(askedMaps_.begin(), askedMaps_, asked);
        return *asked;
    }
    constexpr std::size_t mostWithKeys = 8;
    const auto hasKeys = [](const ProfileMap& own) { return !own.key.isPlain(); };
    if (std::cmp_greater_equal(std::ranges::count_if(askedMaps_, hasKeys), mostWithKeys))
        askedMaps_.erase(
            std::prev(std::find_if(askedMaps_.rbegin(), askedMaps_.rend(), hasKeys).base()));
    ProfileMap& own = askedMaps_.emplace_front(key);
    adoptBakedTables(own);
    return own;
}

void World::forEachMap(const std::function<void(ProfileMap&)>& visit) {
    std::ranges::for_each(maps_, visit);
    std::ranges::for_each(askedMaps_, visit);
}

Result<CostMap> World::costMap(std::string_view profile, std::span<const std::string> keys) {
    if (WorldLog* own = log()) own->noteRest(*this);
    if (isAsBaked_ && keys.empty()) {
        if (const auto given = taps_.bakedMaps.find(profile); given != taps_.bakedMaps.end())
            return given->second;
        auto map = baked_->costMap(profile);
        if (!map) return map;
        if (speedUpOf(*map) != nullptr || !gainsFromTables(fieldOf(*map), tableLimitsOf(*level_)))
            return taps_.bakedMaps.emplace(profile, givenOut(*map, {std::string(profile)}))
                .first->second;
    }
    const auto found = profileOrDefault(*level_, profile);
    if (!found) return found.error();
    std::set<std::string> fitting;
    for (auto door = doors_.begin(); door != doors_.end() && !keys.empty(); ++door) {
        const std::string& lock = level_->objects[door->second.index].as<Door>()->key;
        if (!lock.empty() && findName(keys, lock) && !findName(found->keys, lock))
            fitting.insert(lock);
    }
    return askedMapOf(mapFor({found->name, 0, {fitting.begin(), fitting.end()}}));
}

CostMap World::givenOut(const CostMap& map, MapRecipe recipe) const {
    recipe.revision = presentRevision();
    if (const SpeedUp* speedUp = speedUpOf(map)) {
        recipe.hasHierarchy = speedUp->hierarchy != nullptr;
        recipe.isHierarchyOfThisMap = speedUp->isOfThisMap;
        if (speedUp->tables) recipe.tablesRevision = speedUp->tablesRevision;
    }
    return withOrigin(map, std::make_shared<MapOrigin>(MapOrigin{
                               taps_.questions, std::make_shared<MapRecipe>(std::move(recipe))}));
}

SightMap* World::editableSight() {
    if (sight_.isEmpty()) return nullptr;
    const auto& [map, missed] = sight_.latest();
    return missed.empty() && detail::isSoleOwner(map) ? map.get() : nullptr;
}

const std::shared_ptr<SightMap>& World::sight() {
    const auto build = [this] { return std::make_shared<SightMap>(sightMapOf(*level_)); };
    if (sight_.isEmpty()) sight_.start(build());
    if (sight_.latest().missed.empty()) return sight_.latest().map;
    if (!detail::isSoleOwner(sight_.latest().map))
        sight_.promote(sight_.spare([&] { return Versions<SightMap>::Version{build()}; }));
    auto& [map, missed] = sight_.latest();
    dataOf(*map).repair(*level_, std::exchange(missed, {}));
    return map;
}

Result<Octree> World::octree() {
    if (!raised_)
        return baked_ ? baked_->octree()
                      : Error{"the world was loaded without its bake, which has any octree"};
    if (!level_->volume.scene.empty())
        return Error{"the level flies through a scene file, so its octree must be baked"};
    return raised_->of(*level_);
}

} // namespace waysmith
