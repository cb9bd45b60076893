// What lies behind a LiveNavigation: the one owner of doors, obstacles and maps at run time.
#pragma once

#include "costs/built_cost_field.hpp"
#include "search/speed_up.hpp"
#include "world/change_log.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/level/limits.hpp>

namespace waysmith {

/// It trusts what it is given. A copy shares the level and the maps until one of the two changes.
class World {
public:
    /// `baked` is the file that the level came from, if there is one.
    explicit World(const Level& level, std::shared_ptr<const Navigation> baked = {});

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const Grid& grid() const { return level_->grid; }
    [[nodiscard]] Conditions conditions() const { return level_->sight.conditions; }
    /// Null for any other id.
    [[nodiscard]] const LevelObject* findDoor(ObjectId id) const;

    /// These do what `LiveNavigation`'s do. `apply` ignores the events of units.
    void apply(const SightEvent& event);
    ObjectId addObstacle(const Prop& prop, Point at, double facing);
    bool removeObstacle(ObjectId obstacle);
    void update(const Level& level);
    void reset();

    /// The number of a profile's cost map, for bodies that fit the same cells as this radius.
    Result<std::size_t> mapNumber(std::string_view profile, double radius = 0);
    [[nodiscard]] std::size_t mapCount() const { return maps_.size(); }
    /// Built or repaired now, if need be.
    const CostMap& map(std::size_t number);
    /// Grows whenever a cost map may have changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// What `map` has repaired.
    [[nodiscard]] const ChangeLog<CostChange>& changesOf(std::size_t number) const {
        return maps_[number].changes;
    }
    Result<CostMap> costMap(std::string_view profile);
    std::optional<Error> buildSpeedUp(std::string_view profile, const WorkOptions& options);

    /// Built or repaired now, if need be. It stays where it is unless someone else holds it.
    const std::shared_ptr<SightMap>& sight();
    /// Where something that blocks sight has come or gone.
    [[nodiscard]] const ChangeLog<Extent>& sightChanges() const { return sightChanges_; }
    [[nodiscard]] Extent everywhere() const { return {{}, grid().extent()}; }

    Result<Octree> octree();

private:
    struct DoorState {
        std::size_t index = 0; ///< Among the level's objects.
        bool startsOpen = false;
        bool isSet = false;
    };
    struct ProfileMap {
        std::string profile;
        double radius = 0;
        CostMapUpdater updater{};
        std::optional<CostMap> current{};
        ChangeLog<CostChange> changes{};
        bool isBuilt = false;
    };

    /// Adds what has been changed at run time to a level, which becomes the world's.
    void adopt(Level level);
    Level& editableLevel();
    void setDoor(ObjectId id, bool open);
    void setConditions(Conditions conditions);
    void noteObstacle(const LevelObject& obstacle);
    void outdateMaps();
    /// Null unless there is one that can be changed in place.
    SightMap* editableSight();

    std::shared_ptr<Level> level_;
    std::shared_ptr<const Navigation> baked_;
    std::map<ObjectId, DoorState> doors_;
    std::size_t ownObjects_ = 0; ///< The added obstacles follow them.
    /// They count down, out of the way of the ids that an edit gives out.
    std::uint32_t nextObstacle_ = maxObjectId;
    Conditions startConditions_;
    std::optional<double> daylight_;
    std::optional<double> visibility_;

    std::vector<ProfileMap> maps_;
    std::map<std::string, SpeedUp, std::less<>> speedUps_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<SightMap> sight_;
    bool isSightStale_ = false;
    ChangeLog<Extent> sightChanges_;
    std::optional<Octree> raised_;
};

template <>
struct detail::Inside<LiveNavigation> {
    static LiveNavigation make(std::shared_ptr<World> world) {
        return LiveNavigation(std::move(world));
    }
    static const std::shared_ptr<World>& world(const LiveNavigation& live) { return live.world_; }
};

inline LiveNavigation liveOver(World world) {
    return detail::Inside<LiveNavigation>::make(std::make_shared<World>(std::move(world)));
}
inline World& worldOf(const LiveNavigation& live) {
    return *detail::Inside<LiveNavigation>::world(live);
}
/// Another handle on the same world, which keeps it alive.
inline LiveNavigation sharing(const LiveNavigation& live) {
    using Inside = detail::Inside<LiveNavigation>;
    return Inside::make(Inside::world(live));
}

} // namespace waysmith
