#include "world/world.hpp"

#include <waysmith/tools/replay/edited_world.hpp>

namespace waysmith {

LiveNavigation& EditedWorld::follow(const Level& level) {
    const Grid* grid = world_ ? &world_->level().grid : nullptr;
    if (grid == nullptr || grid->bounds() != level.grid.bounds() ||
        grid->layout != level.grid.layout)
        return world_.emplace(liveOver(World(level)));
    world_->reset();
    worldOf(*world_).update(level);
    return *world_;
}

const std::string& EditedWorld::followFor(const Level& level, const std::string& profile) {
    const std::string wanted = level.findProfile(profile) ? profile : std::string(defaultProfile);
    if (std::exchange(profile_, wanted) != wanted) world_.reset();
    follow(level);
    return profile_;
}

CostMap EditedWorld::costMap(const Level& level, const std::string& profile) {
    const std::string& name = followFor(level, profile);
    return withSpeedUp(*world_->costMap(name), nullptr);
}

Result<CostMap> EditedWorld::bakedCostMap(const Level& level, const std::string& profile,
                                          const KeepGoing& keepGoing) {
    const std::string& name = followFor(level, profile);
    ThreadExecutor threads;
    if (auto givenUp =
            world_->buildSpeedUp(name, {&threads, [&](double /*share*/) { return keepGoing(); }}))
        return *givenUp;
    return world_->costMap(name);
}

} // namespace waysmith
