#include "capi/open_world.hpp"

#include "world/world.hpp"

#include <waysmith/level/floors.hpp>
#include <waysmith/level/object_kinds.hpp>

namespace waysmith::capi {

LiveNavigation* OpenWorld::live() {
    if (!live_ && !unpackingFault_) {
        if (auto created = LiveNavigation::create(*baked)) {
            live_ = *std::move(created);
        } else {
            unpackingFault_ = created.error();
        }
    }
    return live_ ? &*live_ : nullptr;
}

LiveNavigation* OpenWorld::live(Call& call) {
    LiveNavigation* unpacked = live();
    call.accept(unpackingFault_, WsNotBaked);
    return unpacked;
}

bool OpenWorld::fliesOverCells() {
    return live() != nullptr && worldOf(*live_).raisesOctree();
}

double OpenWorld::minOpening() {
    return baked && !(live_ && fliesOverCells()) ? baked->minOpening()
                                                 : live_->level().volume.minOpening;
}

Point3 OpenWorld::placeOf(Point position) {
    const double height =
        live() != nullptr ? surfaceOf(live_->level(), grid().cellAt(position)) : 0;
    return placement().toWorld(grid(), position, height);
}

Point3 OpenWorld::directionOf(Point offset, double rise) const {
    return Placement{.axes = placement().axes}.toWorld(grid().oneFloor(), offset, rise);
}

std::optional<Cell> OpenWorld::cellAt(const Point3& place) {
    if (grid().hasFloors() && live() != nullptr) return cellAtWorld(live_->level(), place);
    return grid().cellOn(grid().cellAt(placement().fromWorld(grid(), place)), 0);
}

Point OpenWorld::positionAt(const Point3& place) {
    const Point flat = placement().fromWorld(grid(), place);
    if (!grid().hasFloors()) return flat;
    const auto cell = cellAt(place);
    if (!cell) return {-1, -1}; // Its own x and y may be those of another floor.
    const Point position = grid().movedBetween(flat, 0, grid().floorOf(*cell));
    return grid().cellAt(position) == *cell ? position : grid().centre(*cell);
}

WsWaypoint OpenWorld::waypointInC(const Waypoint& waypoint) {
    return {inC(waypoint.at), inC(placeOf(waypoint.at)), inC(waypoint.byLink),
            inC(waypoint.byJoin)};
}

WsObject OpenWorld::objectInC(const LevelObject& object, Point at, bool isOpen) {
    return {0,
            inC(object.id),
            static_cast<WsObjectKind>(kindOf(object)),
            inC(isOpen),
            inC(at),
            inC(placeOf(at)),
            object.facing};
}

void OpenWorld::edit(Call& call, std::span<const WorldEdit> edits, std::vector<ObjectId>* added) {
    if (live(call) != nullptr && !call.failed() && call.accept(live_->edit(edits, added)))
        noteChange();
}

void OpenWorld::noteChange() {
    for (Simulation* simulation : simulations)
        simulation->edit(std::span<const WorldEdit>());
}

std::optional<Navigation> bakeOf(Call& call, const WsNavigation* baked) {
    const auto world = baked != nullptr ? lookUp<OpenWorld>(call, baked) : nullptr;
    if (!world) return std::nullopt;
    if (!world->baked) call.fail(WsNotBaked, "that world was not opened from a baked file");
    return world->baked;
}

std::shared_ptr<const SightMap> sightOf(Call& call, OpenWorld& world) {
    const std::scoped_lock lock(world.mutex());
    LiveNavigation* live = world.live(call);
    return live != nullptr ? live->sight() : nullptr;
}

OpenSight::OpenSight(OpenWorld& shared, SightWorld made) : OnWorld(shared), sight(std::move(made)) {
    for (const LevelObject& object : shared.live()->level().objects) {
        if (object.as<Unit>() != nullptr) units.insert(object.id);
    }
}

ObjectId OpenSight::unit(Call& call, std::uint32_t id) const {
    if (!units.contains(ObjectId{id})) call.refuse("no unit has the id " + std::to_string(id));
    return ObjectId{id};
}

OpenSimulation::OpenSimulation(OpenWorld& shared, Simulation made)
    : OnWorld(shared), simulation(std::make_unique<Simulation>(std::move(made))) {
    world->simulations.push_back(simulation.get());
}

OpenSimulation::~OpenSimulation() {
    const std::scoped_lock lock(mutex()); // It takes its obstacles out of the world.
    std::erase(world->simulations, simulation.get());
    simulation.reset();
}

const Agent* OpenSimulation::agent(Call& call, std::uint64_t id) const {
    const Agent* found = simulation->find(AgentId{id});
    if (found == nullptr) call.refuse("no agent has the id " + std::to_string(id));
    return found;
}

} // namespace waysmith::capi
