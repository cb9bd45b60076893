// What lies behind the handles of a world, and of what shares its lock.
#pragma once

#include "capi/handles.hpp"
#include "capi/values.hpp"

#include <waysmith/play/simulation.hpp>
#include <waysmith/sight/sight_world.hpp>

#include <set>

namespace waysmith::capi {

/// A baked file is read in place until a call needs its level.
class OpenWorld : public OwnLock, public std::enable_shared_from_this<OpenWorld> {
public:
    static constexpr std::string_view noun = "world";

    explicit OpenWorld(Navigation opened) : baked(std::move(opened)) {}
    explicit OpenWorld(LiveNavigation live) : live_(std::move(live)) {}

    /// These two are null for a file that holds no level. Given a call, that fails it.
    LiveNavigation* live();
    LiveNavigation* live(Call& call);

    [[nodiscard]] const Grid& grid() const { return live_ ? live_->level().grid : baked->grid(); }
    [[nodiscard]] const Placement& placement() const {
        return live_ ? live_->level().world : baked->placement();
    }
    [[nodiscard]] const std::vector<Marker>& markers() const {
        return live_ ? live_->level().markers : baked->markers();
    }
    [[nodiscard]] std::vector<std::string> profileNames() const {
        return live_ ? live_->level().profileNames() : baked->profileNames();
    }
    Result<CostMap> costMap(std::string_view profile) {
        return live_ ? live_->costMap(profile) : baked->costMap(profile);
    }
    Result<Octree> octree() { return live_ ? live_->octree() : baked->octree(); }
    /// Whether the octree is in cells, and not in a scene's own units.
    bool fliesOverCells();
    double minOpening();

    /// On the surface.
    Point3 placeOf(Point position);
    /// In the world, of an offset on the map and a rise.
    [[nodiscard]] Point3 directionOf(Point offset, double rise = 0) const;
    std::optional<Cell> cellAt(const Point3& place);
    Point positionAt(const Point3& place);
    WsWaypoint waypointInC(const Waypoint& waypoint);
    WsObject objectInC(const LevelObject& object, Point at, bool isOpen);

    /// True if an editor has changed it.
    bool endFrame() { return live_ && live_->endFrame(); }
    /// These two also make agents answer to the change at once.
    void edit(Call& call, std::span<const WorldEdit> edits, std::vector<ObjectId>* added = nullptr);
    void noteChange();

    const std::optional<Navigation> baked{};
    std::vector<Simulation*> simulations;

private:
    std::optional<LiveNavigation> live_;
    std::optional<Error> unpackingFault_;
};

/// Calls `work(call, world, live)` under the world's lock.
template <class Work>
WsStatus withLive(const WsNavigation* navigation, const Work& work) noexcept {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        if (LiveNavigation* live = world.live(call)) work(call, world, *live);
    });
}

/// The file of the `baked` that a load may be given.
std::optional<Navigation> bakeOf(Call& call, const WsNavigation* baked);
/// A snapshot, which needs no lock. Null if the call fails.
std::shared_ptr<const SightMap> sightOf(Call& call, OpenWorld& world);

/// It keeps its world alive, and takes turns with it.
class OnWorld {
public:
    explicit OnWorld(OpenWorld& shared) : world(shared.shared_from_this()) {}
    [[nodiscard]] Mutex& mutex() const { return world->mutex(); }

    const std::shared_ptr<OpenWorld> world;
};

struct OpenSight : OnWorld, std::enable_shared_from_this<OpenSight> {
    static constexpr std::string_view noun = "sight";
    OpenSight(OpenWorld& shared, SightWorld made);

    /// Refuses an id that is none of its units'.
    ObjectId unit(Call& call, std::uint32_t id) const;

    SightWorld sight;
    std::set<ObjectId> units;
    std::vector<WsSighting> sightings;
};

struct OpenSimulation : OnWorld, std::enable_shared_from_this<OpenSimulation> {
    static constexpr std::string_view noun = "simulation";
    OpenSimulation(OpenWorld& shared, Simulation made);
    OpenSimulation(const OpenSimulation&) = delete;
    OpenSimulation& operator=(const OpenSimulation&) = delete;
    ~OpenSimulation();

    /// Null if the call fails.
    const Agent* agent(Call& call, std::uint64_t id) const;

    std::unique_ptr<Simulation> simulation;
    std::vector<AgentEvent> events;
    double spareTicks = 0; ///< What `wsAdvance` has left over, from 0 up to 1.
    std::vector<std::pair<AgentId, Point>> beforeLastTick; ///< Empty after `wsTick`.
};

struct OpenFog : OnWorld {
    static constexpr std::string_view noun = "fog";
    using OnWorld::OnWorld;

    std::optional<Fog> own;             ///< Unless a sight or a simulation keeps it up.
    std::function<const Fog&()> others; ///< Theirs. It keeps them alive.
    FieldOfView view;
    /// No cell of its own is visible but these, which spares `wsRevealFog` the rest of the map.
    std::vector<Cell> revealed;
    CellRect mayBeVisible;

    [[nodiscard]] const Fog& fog() const { return own ? *own : others(); }
};

} // namespace waysmith::capi
