// Lines of sight, cones, and the sight of a level's units.
#include "capi/finder.hpp"

#include <waysmith/level/limits.hpp>
#include <waysmith/sight/detection.hpp>

namespace waysmith::capi {
namespace {

WsSightline lookInC(Call& call, const SightMap& sight, const WsLook& look) {
    const Spot eye{fromC(call, look.from), readEyeHeight(call, look.eyeHeight)};
    const Spot target{fromC(call, look.to), readEyeHeight(call, look.targetHeight)};
    const Sightline line = sight.look(eye, target, allLayersBut(look.ignoredLayers));
    const Blocker blocker = line.blocker.value_or(Blocker());
    return {0,
            line.blocker ? static_cast<WsBlocker>(static_cast<int>(blocker.kind) + 1)
                         : WsBlockerNone,
            line.isClear() ? line.clarity : 0,
            sight.lightAt(target),
            inC(blocker.at),
            inC(blocker.cell),
            inC(blocker.object)};
}

WsDetection detectInC(Call& call, const SightMap& sight, const WsWatch& watch) {
    const auto range = [&](double value, std::string_view name) {
        return call.number(value, name, 0, maxSightRange);
    };
    const Cone cone = readCone(call, watch.range, watch.facing, orUsual(watch.angle, 360.0));
    const Vision usual;
    const Unit watcher{
        .vision = {.range = cone.range,
                   .angle = cone.angle,
                   .nearRange = range(watch.nearRange, "nearRange"),
                   .peripheralRange = range(watch.peripheralRange, "peripheralRange"),
                   .peripheralAngle =
                       call.number(orUsual(watch.peripheralAngle, usual.peripheralAngle),
                                   "peripheralAngle", 0, 360),
                   .loseRange = range(watch.loseRange, "loseRange"),
                   .eyeHeight = readEyeHeight(call, watch.eyeHeight),
                   .threshold = call.number(orUsualOrZero(watch.threshold, usual.threshold),
                                            "threshold", 0, 1),
                   .obstacles = allLayersBut(watch.ignoredLayers)},
        .crouching = watch.watcherCrouches != 0};
    const Unit target{.team = "",
                      .height = readEyeHeight(call, watch.targetHeight),
                      .crouching = watch.targetCrouches != 0,
                      .invisibility = call.number(watch.invisibility, "invisibility", 0, 1)};
    const Pose pose{fromC(call, watch.at), cone.facing};
    const Detection found =
        detect(sight, watcher, pose, target, fromC(call, watch.target), watch.isTracking != 0);
    return {0,
            static_cast<WsHiddenBy>(found.failed ? static_cast<int>(*found.failed) + 1 : 0),
            found.score,
            found.distance,
            found.offAxis,
            static_cast<WsZone>(found.zone)};
}

SightEvent readSightEvent(Call& call, const WsSightEvent& event) {
    return {readFinite(call, event.time, "time"),
            call.choice(event.kind, "kind", SightEvent::Kind::Withdraw),
            ObjectId{event.object},
            fromC(call, event.at),
            std::fmod(readFinite(call, event.facing, "facing"), 360),
            event.radius,
            event.duration,
            readFinite(call, event.amount, "amount"),
            event.amount != 0};
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsLook(WsNavigation* navigation, const WsLook* looks, uint32_t count, WsSightline* lines) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const auto sight = sightOf(call, world);
        call.answerEach(looks, count, lines,
                        [&](const WsLook& look) { return lookInC(call, *sight, look); });
    });
}

WsStatus wsDetect(WsNavigation* navigation, const WsWatch* watches, uint32_t count,
                  WsDetection* detections) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        const auto sight = sightOf(call, world);
        call.answerEach(watches, count, detections,
                        [&](const WsWatch& watch) { return detectInC(call, *sight, watch); });
    });
}

WsStatus wsViewOutline(WsNavigation* navigation, const WsView* view, WsPosition* corners,
                       uint32_t capacity, uint32_t* count) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, LiveNavigation& live) {
        const WsView given = call.one(view);
        const ViewQuery query = readView(call, world.grid(), given);
        if (call.failed()) return;
        call.give(live.sight()->outline({fromC(call, given.at), query.eyeHeight}, query.cone,
                                        query.obstacles),
                  corners, capacity, count, [](Point corner) { return inC(corner); });
    });
}

WsStatus wsViewCells(WsFinder* finder, const WsView* view, WsSeenCell* cells, uint32_t capacity,
                     uint32_t* count) {
    return with<Finder>(finder, [&](Call& call, Finder& own) {
        const auto sight = sightOf(call, *own.world);
        if (!sight) return;
        const ViewQuery query = readView(call, sight->grid(), call.one(view));
        if (call.failed()) return;
        own.view.compute(*sight, query);
        call.give(own.view.cells(), cells, capacity, count, [&](Cell cell) {
            return WsSeenCell{inC(cell), own.view.clarity(cell)};
        });
    });
}

WsStatus wsApplyToWorld(WsNavigation* navigation, const WsSightEvent* event) {
    return withLive(navigation, [&](Call& call, OpenWorld& world, LiveNavigation& live) {
        const SightEvent own = readSightEvent(call, call.one(event));
        if (!call.failed() && call.accept(live.apply(own))) world.noteChange();
    });
}

WsStatus wsConditions(const WsNavigation* navigation, double* light, double* visibility) {
    return withLive(navigation, [&](Call& call, OpenWorld& /*world*/, const LiveNavigation& live) {
        if (!call.needs({light, visibility})) return;
        *light = live.level().sight.conditions.daylight;
        *visibility = live.level().sight.conditions.visibility;
    });
}

WsStatus wsNewSight(WsNavigation* navigation, WsSight** sight) {
    const NewHandle made(sight);
    return withLive(navigation, [&](Call& call, OpenWorld& world, LiveNavigation& live) {
        auto own = SightWorld::create(live);
        if (call.accept(own))
            made.publish(call, std::make_shared<OpenSight>(world, *std::move(own)));
    });
}

WsStatus wsApplyToSight(WsSight* sight, const WsSightEvent* events, uint32_t count) {
    return with<OpenSight>(sight, [&](Call& call, OpenSight& own) {
        const auto given = call.items(events, count);
        for (std::size_t index = 0; index < given.size(); ++index) {
            const SightEvent event = readSightEvent(call, given[index]);
            if (call.failed() || !call.accept(own.sight.apply(event))) return;
            if (changesWorld(event)) own.world->noteChange();
        }
    });
}

WsStatus wsUpdateSight(WsSight* sight, double time) {
    return with<OpenSight>(sight, [&](Call& call, OpenSight& own) {
        call.number(time, "time", 0, hugeAmount);
        if (call.failed()) return;
        own.sightings.clear();
        for (const Sighting& seen : own.sight.update(time).sightings)
            own.sightings.push_back({inC(seen.watcher), inC(seen.target), inC(seen.isSeen)});
    });
}

WsStatus wsSightings(const WsSight* sight, WsSighting* sightings, uint32_t capacity,
                     uint32_t* count) {
    return with<OpenSight>(sight, [&](Call& call, const OpenSight& own) {
        call.give(std::span(own.sightings), sightings, capacity, count);
    });
}

WsStatus wsSees(const WsSight* sight, uint32_t watcher, uint32_t target, WsBool* sees) {
    return with<OpenSight>(sight, [&](Call& call, const OpenSight& own) {
        const ObjectId watching = own.unit(call, watcher);
        const ObjectId watched = own.unit(call, target);
        if (call.needs({sees})) *sees = inC(own.sight.sees(watching, watched));
    });
}
