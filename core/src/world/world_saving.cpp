// A world in an archive.
#include "world/archive.hpp"
#include "world/world.hpp"

namespace waysmith {

void World::describe(Archive& archive, std::vector<SavedSpeedUp>& speedUps) {
    bool followsMap = raised_.has_value();
    std::size_t maps = maps_.size();
    archive(doors_, ownObjects_, nextObstacle_, startConditions_.daylight,
            startConditions_.visibility, daylight_, visibility_, revision_, speedUps, followsMap,
            maps);
    if (!followsMap) raised_.reset();
    for (std::size_t number = 0; number < maps && !archive.fault(); ++number) {
        ProfileMap& own = archive.isLoading() ? maps_.emplace_back() : maps_[number];
        archive(own.key.profile, own.key.radius, own.log);
        if (archive.version() >= 2) archive(own.key.keys);
    }
}

void World::save(Archive& archive) {
    std::vector<SavedSpeedUp> speedUps = saveSpeedUps();
    if (std::ranges::any_of(maps_, [](const ProfileMap& own) { return !own.key.keys.empty(); }))
        archive.raiseVersion(2);
    archive(*level_);
    describe(archive, speedUps);
}

std::optional<World> World::loadWithoutSpeedUps(Archive& archive,
                                                std::vector<SavedSpeedUp>& speedUps) {
    Level level;
    archive(level);
    if (const auto fault = archive.fault() ? std::nullopt : level.fault())
        archive.fail(fault->cause);
    if (archive.fault()) return std::nullopt;
    World world(level);
    world.describe(archive, speedUps);
    const auto isDoor = [&](const auto& entry) {
        const std::size_t index = entry.second.index;
        return index < world.ownObjects_ && level.objects[index].id == entry.first &&
               level.objects[index].as<Door>() != nullptr;
    };
    if (!archive.expect(world.ownObjects_ <= level.objects.size() &&
                        std::ranges::all_of(world.doors_, isDoor)))
        return std::nullopt;
    return world;
}

std::optional<World> World::loadLevel(Archive& archive) {
    std::vector<SavedSpeedUp> speedUps;
    auto world = loadWithoutSpeedUps(archive, speedUps);
    if (world) world->maps_.clear();
    return world;
}

std::optional<World> World::load(Archive& archive, const Navigation* baked) {
    std::vector<SavedSpeedUp> speedUps;
    auto loaded = loadWithoutSpeedUps(archive, speedUps);
    if (!loaded) return loaded;
    World& world = *loaded;
    const Level& level = world.level();
    if (baked != nullptr) world.baked_ = std::make_shared<Navigation>(*baked);
    if (auto bakedLevel = baked != nullptr ? baked->level() : Error();
        bakedLevel && bakedLevel->grid == level.grid)
        world.bakedLevel_ = std::make_shared<Level>(*std::move(bakedLevel));
    for (ProfileMap& own : world.maps_) {
        if (archive.expect(own.key.radius >= 0 && own.key.radius <= maxRadius)) own.catchUp(level);
    }
    if (archive.fault() || !archive.expect(world.loadSpeedUps(speedUps))) return std::nullopt;
    return loaded;
}

} // namespace waysmith
