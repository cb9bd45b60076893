#include "stealth/watched_area.hpp"

#include "stealth/boundary.hpp"

namespace waysmith {
namespace {

double longestOf(const std::array<Cone, 3>& zones) {
    return std::ranges::max(zones, {}, &Cone::range).range;
}

bool hasLowThingsIn(const SightData& sight, const Extent& reach, LayerMask obstacles, Point eye,
                    HeightBand band = {}) {
    bool hasAny = sight.hasRelief(reach.cellsOn(sight.grid()), band);
    sight.forEachObstacle(reach, obstacles, [&](const SightObstacle& obstacle) {
        hasAny = hasAny || band.holds(obstacle.blocker.top - sight.levelOf({eye, 0}));
    });
    return hasAny;
}

Cone widestOf(const std::array<Cone, 3>& zones) {
    const auto [near, focus, peripheral] = zones;
    return {std::max(focus.range, peripheral.range) + 1, focus.facing,
            std::max(focus.angle, peripheral.range > 0 ? peripheral.angle : 0) + 1};
}

} // namespace

std::array<Cone, 3> zonesThatSee(const Unit& watcher, double facing, Conditions conditions,
                                 const Unit& target, bool isTracking) {
    auto zones = zonesOf(watcher.vision, facing, conditions, isTracking);
    const double own =
        looksFor(watcher, target) ? postureOf(target) * (1 - target.invisibility) : 0;
    const std::array best{own, own * conditions.daylight,
                          own * conditions.daylight * peripheralFactor};
    const double needed = watcher.vision.threshold - limitSlack;
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (best[zone] <= 0 || best[zone] < needed) zones[zone].range = 0;
        if (zone > 0 && zones[zone].range > 0)
            zones[zone].range *= std::min((1 - needed / best[zone]) / fadeAtRange, 1.0);
    }
    return zones;
}

bool hasPlainView(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                  bool isTracking) {
    const Extent reach = Extent::around(
        pose.at, longestOf(zonesOf(watcher.vision, pose.facing, map.conditions(), isTracking)));
    if (map.grid().hasFloors()) return false;
    bool hasLamps = false;
    if (map.conditions().daylight < 1)
        dataOf(map).forEachLamp(reach, [&](const Lamp& /*lamp*/) { hasLamps = true; });
    const auto [lowest, highest] =
        std::minmax({eyeOf(watcher, {}).height, bodyOf(target, {}).height});
    return !hasLamps && !hasLowThingsIn(dataOf(map), reach, watcher.vision.obstacles, pose.at,
                                        {lowest, highest});
}

WatchedArea::WatchedArea(const SightMap& map, const Unit& watcher, Pose pose, const Unit& target,
                         bool isTracking)
    : map_(map),
      watcher_(watcher),
      pose_(pose),
      target_(target),
      isTracking_(isTracking),
      zones_(zonesOf(watcher.vision, pose.facing, map.conditions(), isTracking)),
      widest_(widestOf(zones_)),
      wedge_(widest_),
      walls_(dataOf(map), pose.at, skyLevel, widest_, watcher.vision.obstacles),
      isInCover_(dataOf(map).matterAt(map.grid().cellAt(pose.at)).cover > 0) {
    Figure all{.corners = walls_.polygon()};
    const Extent near = Extent::around(pose.at, zones_[0].range);
    all.corners.insert(all.corners.end(), {near.low, near.high});
    reach_ = map.grid().hasFloors() ? Extent::around(pose.at, longestOf(zones_)) : all.extent();
    if (hasLowThingsIn(dataOf(map), reach_, watcher.vision.obstacles, pose.at))
        anything_.emplace(dataOf(map), pose.at, std::nullopt, widest_, watcher.vision.obstacles);
}

std::optional<Detection::Zone> WatchedArea::zoneThatSees(Point place) const {
    using Side = Horizon::Side;
    // Nobody stands in the air beside a balcony.
    const Cell cell = map_.grid().hasFloors() ? map_.grid().cellAt(place) : Cell();
    if (map_.grid().hasFloors() &&
        (!map_.grid().contains(cell) || *dataOf(map_).opacityAt(cell) == Opacity::Outside))
        return std::nullopt;
    const Point offset = place - pose_.at;
    const double distance = reachOf(map_.grid(), offset);
    bool isKnownClear = false;
    if (distance > zones_[0].range + limitSlack && !map_.grid().hasFloors()) {
        if (distance > widest_.range || !wedge_.holds(offset)) return std::nullopt;
        const Side side = walls_.sideOf(place);
        if (side == Side::Beyond) return std::nullopt;
        isKnownClear = !isInCover_ && (anything_ ? anything_->sideOf(place) : side) == Side::Before;
    }
    const Detection found =
        detect(map_, watcher_, pose_, target_, place, isTracking_, isKnownClear);
    return found.isSeen() ? std::optional(found.zone) : std::nullopt;
}

Shape WatchedArea::watchedCells() const {
    const Grid& grid = map_.grid();
    const int own = grid.floorAt(pose_.at);
    Shape cells;
    for (int floor = 0; floor < grid.floors.count; ++floor) {
        const Extent reach{grid.movedBetween(reach_.low, own, floor),
                           grid.movedBetween(reach_.high, own, floor)};
        forEachCell(reach.cellsOn(grid).clippedTo(grid.floorBounds(floor)), [&](Cell cell) {
            if (!zoneThatSees(grid.centre(cell))) return;
            if (cells.empty() || cells.back().y != cell.y || cells.back().right != cell.x)
                cells.push_back({cell.y, cell.x, cell.x});
            ++cells.back().right;
        });
    }
    if (grid.hasFloors()) cells = tidied(grid, std::move(cells));
    return cells;
}

std::vector<std::vector<Point>> sampledOutline(const SightMap& map, const Unit& watcher, Pose pose,
                                               const Unit& target, bool isTracking,
                                               Detection::Zone zone, Extent extent, double step) {
    const WatchedArea watched(map, watcher, pose, target, isTracking);
    const Cone cone = zonesOf(watcher.vision, pose.facing, map.conditions(), isTracking)
                          .at(static_cast<std::size_t>(zone));
    const Wedge wedge(cone);
    const auto holds = [&](Point place) {
        const Point offset = map.grid().offsetBetween(pose.at, place);
        if (reachOf(map.grid(), offset) > cone.range || !wedge.holds(offset)) return false;
        const auto seenIn = watched.zoneThatSees(place);
        return seenIn && seenIn <= zone;
    };
    return boundaryOf(holds, extent, step);
}

} // namespace waysmith
