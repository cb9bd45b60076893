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

CostMap EditedWorld::costMap(const Level& level, const std::string& profile) {
    return mapOf(level, profile, nullptr);
}

CostMap EditedWorld::bakedCostMap(const Level& level, const std::string& profile,
                                  const KeepGoing& keepGoing) {
    return mapOf(level, profile, &keepGoing);
}

CostMap EditedWorld::mapOf(const Level& level, const std::string& profile,
                           const KeepGoing* baking) {
    const std::pair wanted(level.findProfile(profile) ? profile : std::string(defaultProfile),
                           baking != nullptr);
    if (std::exchange(kept_, wanted) != wanted) world_.reset();
    LiveNavigation& world = follow(level);
    if (baking != nullptr) {
        ThreadExecutor threads;
        world.buildSpeedUp(wanted.first, {&threads, [&](double /*share*/) { return (*baking)(); }});
    }
    return *world.costMap(wanted.first);
}

} // namespace waysmith
