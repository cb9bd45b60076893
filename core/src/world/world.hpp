// What lies behind a LiveNavigation: the one owner of doors, obstacles and maps at run time.
#pragma once

#include "search/speed_up.hpp"
#include "volume/raised_octree.hpp"
#include "world/profile_map.hpp"
#include "world/world_log.hpp"

#include <waysmith/bake/live_navigation.hpp>
#include <waysmith/geometry/figure.hpp>
#include <waysmith/level/limits.hpp>

#include <list>

namespace waysmith {

class Archive;

/// It trusts what it is given. A copy shares the level and the maps until one of the two changes.
class World {
public:
    /// `baked` is the file that the level came from, if there is one.
    explicit World(const Level& level, std::shared_ptr<const Navigation> baked = {});

    /// Nothing if the archive has a fault.
    static std::optional<World> load(Archive& archive, const Navigation* baked);
    /// Quickly, with no maps. It can take edits, and tell what its level then is.
    static std::optional<World> loadLevel(Archive& archive);
    void save(Archive& archive);

    [[nodiscard]] const Level& level() const { return *level_; }
    /// As it was given: with its own doors and weather, and without the added obstacles.
    [[nodiscard]] Level ownLevel() const {
        Level own = *level_;
        own.objects.resize(ownObjects_);
        own.sight.conditions = startConditions_;
        for (const auto& [id, door] : doors_)
            std::get<Door>(own.objects[door.index].body).open = door.startsOpen;
        return own;
    }
    [[nodiscard]] std::size_t ownObjectCount() const { return ownObjects_; }
    /// While it is held, the next change costs a copy of the level.
    [[nodiscard]] std::shared_ptr<const Level> levelSnapshot() const { return level_; }
    [[nodiscard]] const Grid& grid() const { return level_->grid; }
    [[nodiscard]] Conditions conditions() const { return level_->sight.conditions; }
    /// Null for any other id.
    [[nodiscard]] const LevelObject* findDoor(ObjectId id) const;

    /// These do what `LiveNavigation`'s do. `apply` ignores the events of units.
    [[nodiscard]] std::optional<Error> faultIn(std::span<const WorldEdit> edits) const;
    void edit(std::span<const WorldEdit> edits, std::vector<ObjectId>* added = nullptr);
    void apply(const SightEvent& event);
    ObjectId addObstacle(const Prop& prop, Point at, double facing);
    bool removeObstacle(ObjectId obstacle);
    void update(const Level& level);
    void reset();

    /// The number of a cost map that agents follow, for bodies that fit the same cells as this
    /// radius. Each change repairs it at once, so that what it logs depends on the changes alone.
    Result<std::size_t> mapNumber(std::string_view profile, double radius = 0,
                                  const std::vector<std::string>& keys = {});
    [[nodiscard]] const std::vector<std::string>& keysOfMap(std::size_t number) const {
        return maps_.at(number).key.keys;
    }
    [[nodiscard]] std::size_t mapCount() const { return maps_.size(); }
    const CostMap& map(std::size_t number) { return mapOf(maps_.at(number)); }
    /// Saves or loads the same map as it was on this level or an earlier one, with its speed-up.
    void describeMap(Archive& archive, std::size_t number,
                     const std::shared_ptr<const Level>& level, std::optional<CostMap>& map);
    /// Of the maps that agents follow. True if no work is left.
    bool repairFollowedTables(std::size_t expansions);
    /// Grows whenever a cost map may have changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// What `map` has repaired.
    [[nodiscard]] const ChangeLog<CostChange>& changesOf(std::size_t number) const {
        return maps_[number].log;
    }
    Result<CostMap> costMap(std::string_view profile, std::span<const std::string> keys = {});
    Result<CostMap> costMapAfter(std::span<const WorldEdit> edits, std::string_view profile);
    std::optional<Error> buildSpeedUp(std::string_view profile, const WorkOptions& options);
    bool repairSpeedUps(std::size_t expansions);
    /// What that does to the maps that agents follow, which come first.
    void repairFollowedSpeedUps(std::size_t expansions);

    /// All but those that agents follow.
    void forgetAskedMaps() { askedMaps_.clear(); }

    [[nodiscard]] WorldTaps& taps() { return taps_; }
    /// Null unless it is being recorded.
    [[nodiscard]] WorldLog* log() const { return taps_.activeLog(); }
    [[nodiscard]] bool hasFollowedSpeedUps() const;
    /// The earlier levels that tables are of.
    [[nodiscard]] std::map<Revision, std::shared_ptr<const Level>> levelsOfTables();

    /// Built or repaired now, if need be. It stays where it is unless someone else holds it.
    const std::shared_ptr<SightMap>& sight();
    /// Where something that blocks sight has come or gone.
    [[nodiscard]] const ChangeLog<Extent>& sightChanges() const { return sightChanges_; }
    [[nodiscard]] Extent everywhere() const { return {{}, grid().extent()}; }

    Result<Octree> octree();
    [[nodiscard]] bool raisesOctree() const { return raised_.has_value(); }

private:
    struct DoorState {
        std::size_t index = 0; ///< Among the level's objects.
        bool startsOpen = false;
        bool isSet = false;

        void describe(auto& archive) { archive(index, startsOpen, isSet); }
    };
    struct SavedSpeedUp {
        ProfileMap::Key key{};
        bool hasHierarchy = false;
        bool isRepairedByGame = false;
        TableKeeper::Saved tables{};

        void describe(auto& archive) { archive(key, hasHierarchy, isRepairedByGame, tables); }
    };
    class Editor;

    /// Adds what has been changed at run time to a level, which becomes the world's.
    void adopt(Level level);
    static std::optional<World> loadWithoutSpeedUps(Archive& archive,
                                                    std::vector<SavedSpeedUp>& speedUps);
    /// As `edit`, but it tells no capture.
    void make(std::span<const WorldEdit> edits, std::vector<ObjectId>* added);
    /// So that questions on it can be recorded.
    [[nodiscard]] CostMap givenOut(const CostMap& map, MapRecipe recipe) const;
    [[nodiscard]] Revision presentRevision() const { return static_cast<Revision>(revision_); }
    Level& editableLevel();
    /// Null unless it was added at run time.
    [[nodiscard]] const LevelObject* findObstacle(ObjectId id) const;
    void setConditions(Conditions conditions);
    void noteForPaths(std::span<const MapChange> changes);
    /// Null unless it is up to date, and can be changed in place.
    SightMap* editableSight();
    ProfileMap& mapFor(const ProfileMap::Key& key);
    void forEachMap(const std::function<void(ProfileMap&)>& visit);
    [[nodiscard]] bool isFollowed(const ProfileMap& own) const;
    void describe(Archive& archive, std::vector<SavedSpeedUp>& speedUps);

    /// With its speed-up.
    const CostMap& mapOf(ProfileMap& own);
    /// Likewise, after the repairs that searches on it have earned.
    const CostMap& askedMapOf(ProfileMap& own);
    [[nodiscard]] SpeedUp hierarchyOf(const ProfileMap::Key& key) const;
    bool wantsTables(ProfileMap& own) const;
    std::size_t repairTables(ProfileMap& own, std::size_t expansions);
    void forgetSpeedUps();
    /// Null if there is no bake, or it has none.
    [[nodiscard]] const SpeedUp* bakedSpeedUp(std::string_view profile) const;
    void adoptBakedTables(ProfileMap& own);
    void openBakedMaps();
    std::vector<SavedSpeedUp> saveSpeedUps();
    /// False if they are not of this world.
    bool loadSpeedUps(std::span<const SavedSpeedUp> saved);
    /// These take the bake's if it fits.
    [[nodiscard]] std::shared_ptr<const Hierarchy> loadHierarchy(const Level& level,
                                                                 const ProfileMap& own) const;
    [[nodiscard]] PathTables::Pointer loadTables(const TableKeeper::Source& source,
                                                 const ProfileMap& own, bool isFromFile) const;

    std::shared_ptr<Level> level_;
    std::shared_ptr<const Navigation> baked_;
    std::shared_ptr<const Level> bakedLevel_; ///< Null once the bake's speed-ups are of no use.
    bool isAsBaked_ = false;
    std::map<ObjectId, DoorState> doors_;
    std::size_t ownObjects_ = 0; ///< The added obstacles follow them.
    /// They count down, out of the way of the ids that an edit gives out.
    std::uint32_t nextObstacle_ = maxObjectId;
    Conditions startConditions_;
    std::optional<double> daylight_;
    std::optional<double> visibility_;

    std::vector<ProfileMap> maps_;
    std::list<ProfileMap> askedMaps_; ///< Those that no agent follows, the last used first.
    /// For each profile. Null where one was tried for and does not suit.
    std::map<std::string, std::shared_ptr<const Hierarchy>, std::less<>> hierarchies_;
    bool repairsOnDemand_ = true; ///< Until the game takes that over.
    std::uint64_t revision_ = 0;
    Versions<SightMap> sight_;
    ChangeLog<Extent> sightChanges_;
    WorldTaps taps_;
    std::optional<RaisedOctree> raised_; ///< Nothing if only the bake can give an octree.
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
