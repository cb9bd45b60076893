#include "level/built_cost_field.hpp"
#include "level/object_kinds.hpp"
#include "level/painting.hpp"
#include "search/speed_up.hpp"

#include <waysmith/bake/live_navigation.hpp>

namespace waysmith {

struct LiveNavigation::State {
    struct Ground {
        CostMapUpdater updater{};
        std::optional<CostMap> map{};
    };

    void outdateMaps() {
        hasChanged = true;
        for (auto& [name, ground] : grounds)
            ground.map.reset();
    }

    Navigation baked;
    Level level;
    std::size_t bakedObjects = level.objects.size();
    ObjectId nextId = unusedObjectId(level);
    bool hasChanged = false;
    std::map<std::string, Ground, std::less<>> grounds{};
    std::shared_ptr<SightMap> sight{};
};

LiveNavigation::LiveNavigation(std::unique_ptr<State> state) : state_(std::move(state)) {}
LiveNavigation::LiveNavigation(LiveNavigation&& other) noexcept = default;
LiveNavigation& LiveNavigation::operator=(LiveNavigation&& other) noexcept = default;
LiveNavigation::~LiveNavigation() = default;

Result<LiveNavigation> LiveNavigation::create(const Navigation& navigation) {
    auto level = navigation.level();
    if (!level) return level.error();
    return LiveNavigation(std::make_unique<State>(State{navigation, *std::move(level)}));
}

const Level& LiveNavigation::level() const {
    return state_->level;
}

std::optional<Error> LiveNavigation::setDoor(ObjectId door, bool open) {
    State& own = *state_;
    const auto object = std::ranges::find(own.level.objects, door, &LevelObject::id);
    Door* leaf = object != own.level.objects.end() ? std::get_if<Door>(&object->body) : nullptr;
    if (leaf == nullptr)
        return Error{"no door has the id " + std::to_string(static_cast<std::uint32_t>(door))};
    if (std::exchange(leaf->open, open) == open) return std::nullopt;
    own.outdateMaps();
    if (own.sight && detail::isSoleOwner(own.sight)) {
        own.sight->setDoor(door, open);
    } else {
        own.sight.reset();
    }
    return std::nullopt;
}

Result<ObjectId> LiveNavigation::addObstacle(const Prop& prop, Point at, double facing) {
    State& own = *state_;
    const ObjectId id = own.nextId;
    own.level.objects.push_back({.id = id, .at = at, .facing = facing, .body = prop});
    if (auto fault = own.level.fault()) {
        own.level.objects.pop_back();
        return *fault;
    }
    own.nextId = ObjectId{static_cast<std::uint32_t>(id) + 1};
    own.outdateMaps();
    own.sight.reset();
    return id;
}

std::optional<Error> LiveNavigation::removeObstacle(ObjectId obstacle) {
    State& own = *state_;
    std::vector<LevelObject>& objects = own.level.objects;
    const auto found =
        std::ranges::find(objects.begin() + static_cast<std::ptrdiff_t>(own.bakedObjects),
                          objects.end(), obstacle, &LevelObject::id);
    if (found == objects.end())
        return Error{"no obstacle was added with the id " +
                     std::to_string(static_cast<std::uint32_t>(obstacle))};
    objects.erase(found);
    own.outdateMaps();
    own.sight.reset();
    return std::nullopt;
}

Result<CostMap> LiveNavigation::costMap(std::string_view profile) {
    State& own = *state_;
    if (const auto known = own.grounds.find(profile); known != own.grounds.end()) {
        if (known->second.map) return *known->second.map;
    }
    auto baked = own.baked.costMap(profile);
    if (!baked || !own.hasChanged) return baked;
    const auto chosen = own.level.findProfile(profile);
    if (!chosen) return chosen.error();
    State::Ground& ground = own.grounds[std::string(profile)];
    ground.map = ground.updater.update(own.level, *chosen);
    if (const SpeedUp* speedUp = speedUpOf(*baked)) ground.map = speedUp->addedTo(*ground.map);
    return *ground.map;
}

std::shared_ptr<const SightMap> LiveNavigation::sight() {
    if (!state_->sight) state_->sight = std::make_shared<SightMap>(*SightMap::build(level()));
    return state_->sight;
}

} // namespace waysmith
