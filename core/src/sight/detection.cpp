#include "sight/scoring.hpp"

#include <waysmith/sight/cones.hpp>

namespace waysmith {

double postureOf(const Unit& unit) {
    return unit.crouching ? 0.5 : 1;
}

bool looksFor(const Unit& watcher, const Unit& target) {
    return holdsLayer(watcher.vision.targets, target.layer) && target.team != watcher.team;
}

std::array<Cone, 3> zonesOf(const Vision& vision, double facing, Conditions conditions,
                            bool isTracking) {
    const double range = std::max(vision.range, isTracking ? vision.loseRange : 0);
    return {{{vision.nearRange, facing},
             {range * conditions.visibility, facing, vision.angle},
             {vision.peripheralRange * conditions.visibility, facing, vision.peripheralAngle}}};
}

Spot bodyOf(const Unit& target, Point at) {
    return {at, target.height * postureOf(target)};
}

Spot eyeOf(const Unit& unit, Point at) {
    return {at, unit.vision.eyeHeight * postureOf(unit)};
}

Detection detect(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                 Point targetAt, bool isTracking) {
    return detect(map, watcher, pose, target, targetAt, isTracking, false);
}

Detection detect(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                 Point targetAt, bool isTracking, bool isKnownClear) {
    using Test = Detection::Test;
    using Zone = Detection::Zone;
    Detection found;
    const auto failing = [&found](Test test) {
        found.failed = test;
        return found;
    };
    const Vision& vision = watcher.vision;
    if (!looksFor(watcher, target)) return failing(Test::Target);

    const auto zones = zonesOf(vision, pose.facing, map.conditions(), isTracking);
    const Point offset = map.grid().offsetBetween(pose.at, targetAt);
    found.distance = reachOf(map.grid(), offset);
    found.range = std::ranges::max(zones, {}, &Cone::range).range;
    const auto reaches = [&](Cone zone) {
        return zone.range > 0 && found.distance <= zone.range + limitSlack;
    };
    if (std::ranges::none_of(zones, reaches)) return failing(Test::Range);

    found.offAxis = offset == Point{} ? 0 : std::abs(turnBetween(pose.facing, angleOf(offset)));
    for (const Cone zone : zones) {
        if (reaches(zone)) found.halfAngle = std::max(found.halfAngle, zone.angle / 2);
    }
    const auto zone = std::ranges::find_if(zones, [&](Cone candidate) {
        return reaches(candidate) && found.offAxis <= candidate.angle / 2 + limitSlack;
    });
    if (zone == zones.end()) return failing(Test::Angle);
    found.zone = static_cast<Zone>(zone - zones.begin());

    const Spot body = bodyOf(target, targetAt);
    if (!isKnownClear) found.line = map.look(eyeOf(watcher, pose.at), body, vision.obstacles);
    if (!found.line.isClear()) return failing(Test::Line);

    const bool isNear = found.zone == Zone::Near;
    Detection::Factors& factors = found.factors;
    factors = {isNear ? 1 : 1 - fadeAtRange * found.distance / zone->range,
               found.zone == Zone::Peripheral ? peripheralFactor : 1,
               isNear ? 1 : map.lightAt(body),
               found.line.clarity,
               postureOf(target),
               1 - target.invisibility};
    found.score = factors.distance * factors.zone * factors.light * factors.cover *
                  factors.posture * factors.visibility;
    const bool isEnough = found.score > 0 && found.score >= vision.threshold - limitSlack;
    return isEnough ? found : failing(Test::Score);
}

} // namespace waysmith
