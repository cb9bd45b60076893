#include "sight/horizon.hpp"
#include "sight/line_trace.hpp"

#include <waysmith/sight/cones.hpp>

namespace waysmith {

SightMap::SightMap(std::unique_ptr<SightData> sight) : sight_(std::move(sight)) {}
SightMap::SightMap(SightMap&& other) noexcept = default;
SightMap& SightMap::operator=(SightMap&& other) noexcept = default;
SightMap::~SightMap() = default;

Result<SightMap> SightMap::build(const Level& level) {
    if (auto fault = level.fault()) return *fault;
    return sightMapOf(level);
}

const Grid& SightMap::grid() const {
    return sight_->grid();
}

bool SightMap::isOpaque(Cell cell) const {
    return sight_->matterAt(cell).isOpaque;
}

Sightline SightMap::look(Spot eye, Spot target, LayerMask obstacles) const {
    return traceLine(*sight_, {eye.at, target.at, sight_->levelOf(eye), sight_->levelOf(target),
                               obstacles, grid().cellAt(target.at)});
}

std::vector<Point> SightMap::outline(Spot eye, Cone cone, LayerMask obstacles) const {
    return Horizon(*sight_, eye.at, sight_->levelOf(eye), cone, obstacles).polygon();
}

double SightMap::lightAt(Spot spot) const {
    double light = conditions().daylight;
    const Point place = grid().pointOnFloor(spot.at, 0);
    sight_->forEachLamp({place, place}, [&](const Lamp& lamp) {
        const Point offset = grid().offsetBetween(lamp.spot.at, spot.at);
        const double fade = 1 - reachOf(grid(), offset) / lamp.cone.range;
        if (light >= 1 || !(fade > 0) || !Wedge(lamp.cone).holds(offset)) return;
        const Sightline line = look(lamp.spot, spot);
        if (line.isClear()) light += lamp.brightness * fade * line.clarity;
    });
    return std::min(light, 1.0);
}

Conditions SightMap::conditions() const {
    return sight_->conditions;
}

void SightMap::setConditions(Conditions conditions) {
    sight_->conditions = conditions;
}

void SightMap::setDoor(ObjectId door, bool open) {
    sight_->setDoor(door, open);
}

} // namespace waysmith
