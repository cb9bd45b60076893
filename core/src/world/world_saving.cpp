// A world in an archive.
#include "world/archive.hpp"
#include "world/world.hpp"

#include <waysmith/level/footprints.hpp>
#include <waysmith/level/members.hpp>

namespace waysmith {

void World::describe(Archive& archive, std::map<std::string, bool>& hasSpeedUp) {
    bool followsMap = raised_.has_value();
    std::size_t maps = maps_.size();
    archive(doors_, ownObjects_, nextObstacle_, startConditions_.daylight,
            startConditions_.visibility, daylight_, visibility_, revision_, hasSpeedUp, followsMap,
            maps);
    if (!followsMap) raised_.reset();
    for (std::size_t number = 0; number < maps && !archive.fault(); ++number) {
        ProfileMap& own = archive.isLoading() ? maps_.emplace_back() : maps_[number];
        archive(own.key.profile, own.key.radius, own.log);
    }
}

void World::save(Archive& archive) {
    std::map<std::string, bool> hasSpeedUp;
    for (const auto& [profile, speedUp] : speedUps_)
        hasSpeedUp[profile] = !speedUp.isEmpty();
    archive(*level_);
    describe(archive, hasSpeedUp);
}

std::optional<World> World::load(Archive& archive, const Navigation* baked) {
    Level level;
    archive(level);
    if (archive.fault()) return std::nullopt;
    World world(level);
    std::map<std::string, bool> hasSpeedUp;
    world.describe(archive, hasSpeedUp);
    const auto isDoor = [&](const auto& entry) {
        const std::size_t index = entry.second.index;
        return index < world.ownObjects_ && level.objects[index].id == entry.first &&
               level.objects[index].as<Door>() != nullptr;
    };
    if (!archive.expect(world.ownObjects_ <= level.objects.size() &&
                        std::ranges::all_of(world.doors_, isDoor)))
        return std::nullopt;

    const Level bare = withDoorsOpen(world.bareLevel());
    auto bakedLevel = baked != nullptr ? baked->level() : Error();
    if (bakedLevel) bakedLevel->bake = bare.bake;
    const bool fitsBake =
        bakedLevel && !LevelChange::between(bare, withDoorsOpen(*bakedLevel)).affectsPaths();
    if (baked != nullptr) world.baked_ = std::make_shared<Navigation>(*baked);
    for (const auto& [name, hasOne] : hasSpeedUp) {
        SpeedUp& speedUp = world.speedUps_[name];
        const auto profile = bare.findProfile(name);
        if (!hasOne || !archive.expect(static_cast<bool>(profile))) continue;
        const auto map = fitsBake ? baked->costMap(name) : Error();
        BakeWork work(nullptr, {});
        speedUp = map && speedUpOf(*map) != nullptr ? *speedUpOf(*map)
                                                    : SpeedUp::build(bare, *profile, work);
    }
    for (ProfileMap& own : world.maps_) {
        if (archive.expect(own.key.radius >= 0 && own.key.radius <= maxRadius)) own.catchUp(level);
    }
    if (archive.fault()) return std::nullopt;
    return world;
}

} // namespace waysmith
