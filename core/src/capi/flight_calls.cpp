// Volumes, and flights through them.
#include "capi/open_world.hpp"

#include <waysmith/spatial/vectors.hpp>
#include <waysmith/volume/flight.hpp>

namespace waysmith::capi {
namespace {

/// Between the game's world and an octree's coordinates. As it starts, they are the same.
struct VolumeFrame {
    Placement placement{};
    Grid grid{};

    [[nodiscard]] Point3 toScene(const Point3& place) const {
        const Point position = placement.fromWorld(grid, place);
        return {position.x, position.y, placement.heightOf(grid, place)};
    }
    [[nodiscard]] WsPoint toWorld(const Point3& point) const {
        return inC(placement.toWorld(grid, {point[0], point[1]}, point[2]));
    }
    [[nodiscard]] Solid3 toScene(Solid3 solid) const {
        solid.centre = toScene(solid.centre);
        solid.half = VolumeFrame{{.axes = placement.axes}, grid}.toScene(solid.half);
        for (double& side : solid.half)
            side = std::abs(side);
        return solid;
    }
};

/// Its lock is taken before its world's.
struct OpenVolume : OwnLock {
    static constexpr std::string_view noun = "volume";

    /// As it is now, with the obstacles. It renews the frame. Nothing if the call fails.
    std::optional<Octree> octree(Call& call) {
        if (world && !followWorld(call)) return std::nullopt;
        if (obstacles.empty()) return fixed;
        if (!updater) updater.emplace(*fixed);
        std::vector<Solid3> solids;
        solids.reserve(obstacles.size());
        for (const Solid3& solid : obstacles)
            solids.push_back(frame.toScene(solid));
        const auto updated = updater->update(solids);
        return call.accept(updated) ? std::optional(*updated) : std::nullopt;
    }

    bool followWorld(Call& call) {
        const std::scoped_lock lock(world->mutex());
        frame = world->fliesOverCells() ? VolumeFrame{world->placement(), world->grid().oneFloor()}
                                        : VolumeFrame();
        minOpening = world->minOpening();
        const auto latest = world->octree();
        if (!call.accept(latest, WsNotBaked)) return false;
        if (updater && !(*fixed == *latest)) updater.reset();
        fixed = *latest;
        return true;
    }

    std::shared_ptr<OpenWorld> world; ///< Null if it was built from the game's own scene.
    std::optional<Octree> fixed;
    VolumeFrame frame;
    double minOpening = 0;
    std::vector<Solid3> obstacles; ///< In the game's world.
    std::optional<OctreeUpdater> updater;
    FlightFinder flights;
    std::optional<VolumeFrame> flightFrame; ///< Nothing unless a flight was begun.
};

std::vector<Solid3> readSolids(Call& call, const WsShape* solids, std::uint32_t count) {
    const auto given = call.items(solids, count);
    std::vector<Solid3> all(given.size());
    for (std::size_t index = 0; index < given.size(); ++index)
        all[index] = readShape<3>(call, given[index]);
    return all;
}

VolumeScene readScene(Call& call, const WsVolumeSetup& setup) {
    VolumeScene scene{.solids = readSolids(call, setup.solids, setup.solidCount)};
    call.expect(setup.cornerCount % 3 == 0, "each triangle needs three corners");
    const auto corners = call.span(setup.corners, setup.cornerCount);
    scene.triangles.resize(corners.size() / 3);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        std::ranges::transform(fromC(call, corners[index]),
                               scene.triangles[index / 3][index % 3].begin(),
                               [](double value) { return static_cast<float>(value); });
    }
    if (const Box3 limits{fromC(call, setup.low), fromC(call, setup.high)};
        limits.low != limits.high)
        scene.limits = limits;
    return scene;
}

WsOutcome flightOutcomeInC(Flight::Outcome outcome) {
    constexpr std::array outcomes{WsOutcomeSearching, WsOutcomeFound, WsOutcomeStartBlocked,
                                  WsOutcomeGoalBlocked, WsOutcomeExhausted};
    return outcomes[static_cast<std::size_t>(outcome)];
}

WsProbe probeInC(const Octree& octree, const VolumeFrame& frame, const Point3& start,
                 const Point3& end) {
    const auto region = octree.regionAt(start);
    const Box3 leaf = octree.leafAt(start).value_or(OctreeLeaf{{start, start}}).bounds;
    const WsPoint a = frame.toWorld(leaf.low);
    const WsPoint b = frame.toWorld(leaf.high);
    return {0,
            region ? static_cast<std::uint32_t>(*region) + 1 : 0,
            frame.toWorld(octree.nearestFree(start).value_or(start)),
            {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)},
            octree.firstBlocked(start, end).value_or(HUGE_VAL) * frame.grid.cellSize};
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsWorldVolume(WsNavigation* navigation, WsVolume** volume) {
    const NewHandle made(volume);
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const auto open = std::make_shared<OpenVolume>();
        open->world = world.shared_from_this();
        open->followWorld(call);
        made.publish(call, open);
    });
}

WsStatus wsNewVolume(const WsVolumeSetup* setup, WsProgress progress, void* context,
                     WsVolume** volume) {
    const NewHandle made(volume);
    return guarded([&](Call& call) {
        const WsVolumeSetup given = call.one(setup);
        const VolumeScene scene = readScene(call, given);
        if (call.failed()) return;
        const auto octree = Octree::build(scene, {given.minSize, given.depthLimit, given.radius},
                                          LongWork(progress, context).options);
        if (!call.accept(octree)) return;
        const auto open = std::make_shared<OpenVolume>();
        open->fixed = *octree;
        made.publish(call, open);
    });
}

WsStatus wsSetVolumeObstacles(WsVolume* volume, const WsShape* solids, uint32_t count) {
    return with<OpenVolume>(volume, [&](Call& call, OpenVolume& open) {
        std::vector<Solid3> given = readSolids(call, solids, count);
        if (call.failed()) return;
        open.obstacles.swap(given);
        if (!open.octree(call)) open.obstacles.swap(given);
    });
}

WsStatus wsBeginFlight(WsVolume* volume, const WsFlightQuery* query) {
    return with<OpenVolume>(volume, [&](Call& call, OpenVolume& open) {
        open.flightFrame.reset();
        const WsFlightQuery given = call.one(query);
        const Point3 start = fromC(call, given.start);
        const Point3 goal = fromC(call, given.goal);
        readFinite(call, given.minOpening, "minOpening");
        const auto octree = open.octree(call);
        if (call.failed()) return;
        const VolumeFrame& frame = open.frame;
        const double cellArea = frame.grid.cellSize * frame.grid.cellSize;
        open.flights.begin(*octree, {frame.toScene(start), frame.toScene(goal),
                                     given.keepsToFaces != 0 ? FlightQuery::Algorithm::AStar
                                                             : FlightQuery::Algorithm::AnyAngle,
                                     given.skipsSmoothing == 0,
                                     orUsualOrZero(given.minOpening / cellArea, open.minOpening)});
        open.flightFrame = frame;
    });
}

WsStatus wsContinueFlight(WsVolume* volume, uint32_t expansions, WsFlight* flight, WsPoint* points,
                          uint32_t capacity, uint32_t* count) {
    return with<OpenVolume>(volume, [&](Call& call, OpenVolume& open) {
        const auto room = call.items(flight, 1);
        if (!call.expect(open.flightFrame.has_value(), "no flight was begun")) return;
        const Flight& found = open.flights.run(expansions);
        room.set(0, {0, flightOutcomeInC(found.outcome),
                     found.length * open.flightFrame->grid.cellSize, countInC(found.expanded)});
        call.give(found.points, points, capacity, count,
                  [&](const Point3& point) { return open.flightFrame->toWorld(point); });
        call.goesOnIf(found.outcome == Flight::Outcome::Searching);
    });
}

WsStatus wsProbeVolume(WsVolume* volume, const WsPoint* starts, const WsPoint* ends, uint32_t count,
                       WsProbe* probes) {
    return with<OpenVolume>(volume, [&](Call& call, OpenVolume& open) {
        const auto octree = open.octree(call);
        auto end = call.span(ends, count).begin();
        call.answerEach(starts, count, probes, [&](const WsPoint& start) {
            const Point3 from = open.frame.toScene(fromC(call, start));
            return probeInC(*octree, open.frame, from, open.frame.toScene(fromC(call, *end++)));
        });
    });
}
