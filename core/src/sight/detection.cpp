#include "sight/cones.hpp"

#include <waysmith/sight/detection.hpp>

namespace waysmith {
namespace {

double postureOf(const Unit& unit) {
    return unit.crouching ? 0.5 : 1;
}

} // namespace

std::array<Cone, 3> zonesOf(const Vision& vision, double facing, Conditions conditions,
                            bool isTracking) {
    const double range = std::max(vision.range, isTracking ? vision.loseRange : 0);
    return {{{vision.nearRange, facing},
             {range * conditions.visibility, facing, vision.angle},
             {vision.peripheralRange * conditions.visibility, facing, vision.peripheralAngle}}};
}

Spot eyeOf(const Unit& unit, Point at) {
    return {at, unit.vision.eyeHeight * postureOf(unit)};
}

Detection detect(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                 Point targetAt, bool isTracking) {
    using Test = Detection::Test;
    using Zone = Detection::Zone;
    Detection found;
    const auto failing = [&found](Test test) {
        found.failed = test;
        return found;
    };
    const Vision& vision = watcher.vision;
    if (!holdsLayer(vision.targets, target.layer) || target.team == watcher.team)
        return failing(Test::Target);

    const auto zones = zonesOf(vision, pose.facing, map.conditions(), isTracking);
    const Point offset = targetAt - pose.at;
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
    const auto* zone = std::ranges::find_if(zones, [&](Cone candidate) {
        return reaches(candidate) && found.offAxis <= candidate.angle / 2 + limitSlack;
    });
    if (zone == zones.end()) return failing(Test::Angle);
    found.zone = static_cast<Zone>(zone - zones.begin());

    const Spot body{targetAt, target.height * postureOf(target)};
    found.line = map.look(eyeOf(watcher, pose.at), body, vision.obstacles);
    if (!found.line.isClear()) return failing(Test::Line);

    const bool isNear = found.zone == Zone::Near;
    Detection::Factors& factors = found.factors;
    factors = {isNear ? 1 : 1 - 0.5 * found.distance / zone->range,
               found.zone == Zone::Peripheral ? 0.5 : 1,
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
