#include "overlays/cone_overlay.hpp"

#include "overlays/ink.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/stealth/seen_area.hpp>
#include <waysmith/tools/stealth/stealth.hpp>

#include <bit>

namespace waysmith::editor {
namespace {

constexpr std::size_t mostSmoothZones = 90;
constexpr double mostSamples = 20'000;
// Any more than these are left out.
constexpr std::size_t mostCones = 1500;
constexpr std::size_t mostPlayers = 64;

bool reachesView(const Scene& scene, Point middle, double range) {
    const double pixels = range * scene.viewport.scale;
    return pixels >= 2 && scene.viewport.screen()
                              .adjusted(-pixels, -pixels, pixels, pixels)
                              .contains(scene.viewport.toScreen(middle));
}

/// The intruder, or for a watcher that ignores it, a standing unit that it does look for.
Unit targetFor(const Unit& watcher, const Unit& intruder) {
    const LayerMask layers = watcher.vision.targets;
    if (watcher.team != intruder.team && holdsLayer(layers, intruder.layer)) return intruder;
    return {.team = "\n", .layer = std::countr_zero(static_cast<std::uint32_t>(layers))};
}

/// The part of a cone's square that is in view on a floor.
Extent reachInView(const Scene& scene, int floor, Point middle, double range) {
    const Viewport& view = scene.viewport;
    const Extent all = Extent::around(scene.level.grid.pointOnFloor(middle, floor), range);
    const QRectF screen = view.screen().adjusted(-8, -8, 8, 8);
    const QRectF shown = scene.level.grid.hasFloors() ? screen & scene.boxOf(floor) : screen;
    const Point low = view.toMap(shown.topLeft());
    const Point high = view.toMap(shown.bottomRight());
    return {{std::max(all.low.x, low.x), std::max(all.low.y, low.y)},
            {std::min(all.high.x, high.x), std::min(all.high.y, high.y)}};
}

/// Those in view that a watcher's cones may fall on.
std::vector<int> floorsReached(const Scene& scene, Point middle, double range) {
    const Grid& grid = scene.level.grid;
    std::vector<int> floors;
    for (int floor = 0; floor < grid.floors.count; ++floor) {
        if (scene.shows(floor) && reachesView(scene, grid.pointOnFloor(middle, floor), range))
            floors.push_back(floor);
    }
    return floors;
}

/// For the odd-even rule: the ways between loops are gone twice, and so cancel.
QPolygonF inOneLoop(const QList<QPolygonF>& loops) {
    if (loops.size() == 1) return loops.front();
    QPolygonF all;
    for (const QPolygonF& loop : loops)
        all << loop << loop.front() << loops.front().front();
    return all;
}

} // namespace

void ConeOverlay::paintLight(QPainter& painter, const Scene& scene) const {
    const double darkness = 1 - stage_.conditions().daylight;
    for (int floor = 0; darkness > 0 && floor < scene.level.grid.floors.count; ++floor)
        painter.fillRect(scene.boxOf(floor) & scene.viewport.screen(),
                         ink::withAlpha(ink::night, 150 * darkness));
    painter.setPen(Qt::NoPen);
    std::size_t drawn = 0;
    for (const LevelObject& object : scene.level.objects) {
        const auto* light = object.as<Light>();
        if (light == nullptr || !reachesView(scene, object.at, light->range) || ++drawn > mostCones)
            continue;
        QRadialGradient glow(scene.viewport.toScreen(object.at),
                             light->range * scene.viewport.scale);
        glow.setColorAt(0,
                        ink::withAlpha(QColor(255, 244, 190),
                                       (90 + 130 * darkness) * std::min(light->brightness, 1.0)));
        glow.setColorAt(1, ink::withAlpha(ink::lamp, 0));
        painter.setBrush(glow);
        painter.drawPolygon(ink::onScreen(
            scene, stage_.map().outline({object.at, light->height},
                                        {light->range, object.facing, light->angle})));
    }
}

void ConeOverlay::addZones(std::vector<Zone>& zones, const LevelObject& object,
                           const Unit& intruder, const QColor& colour) const {
    using Kind = Detection::Zone;
    const SightMap& map = stage_.map();
    const Unit& unit = *object.as<Unit>();
    const Unit target = targetFor(unit, intruder);
    const Pose pose = stage_.poseOf(object);
    const bool isChosen = object.id == chosen_;
    const bool isPlain = hasPlainView(map, unit, pose, target, isChosen);
    const auto draw = [&](Kind kind, double alpha, const QPen& pen, bool isTracking = false) {
        const auto cones =
            isPlain ? zonesThatSee(unit, pose.facing, map.conditions(), target, isTracking)
                    : zonesOf(unit.vision, pose.facing, map.conditions(), isTracking);
        if (const Cone cone = cones.at(static_cast<std::size_t>(kind)); cone.range > 0)
            zones.push_back({&unit, pose, cone, ink::withAlpha(colour, alpha), pen,
                             isPlain ? std::nullopt : std::optional(kind), isTracking});
    };
    const double strength = unit.role == Unit::Role::Player ? 0.3 : 1;
    draw(Kind::Peripheral, 48 * strength, Qt::NoPen);
    draw(Kind::Near, 70 * strength, Qt::NoPen);
    draw(Kind::Focus, 100 * strength, QPen(colour.darker(125), 0));
    if (!isChosen) return;
    if (unit.vision.loseRange > unit.vision.range)
        draw(Kind::Focus, 0, QPen(colour.darker(125), 0, Qt::DashLine), true);
    zones.push_back({&unit, pose, zonesOf(unit.vision, pose.facing, map.conditions())[1],
                     Qt::transparent, QPen(colour.darker(125), 0, Qt::DotLine)});
}

void ConeOverlay::spreadOverFloors(std::span<const Zone> own, const Scene& scene,
                                   std::vector<Zone>& zones) {
    for (const Zone& zone : own) {
        for (const int floor : floorsReached(scene, zone.pose.at, zone.cone.range)) {
            if (zone.sampled || floor == scene.level.grid.floorAt(zone.pose.at))
                zones.emplace_back(zone).floor = floor;
        }
    }
}

QList<QPolygonF> ConeOverlay::loopsOf(const Zone& zone, const Unit& target, const SightMap& map,
                                      const Scene& scene, double step) {
    const Unit& unit = *zone.watcher;
    if (!zone.sampled)
        return {ink::onScreen(
            scene, map.outline(eyeOf(unit, zone.pose.at), zone.cone, unit.vision.obstacles))};
    QList<QPolygonF> loops;
    for (const auto& loop :
         sampledOutline(map, unit, zone.pose, target, zone.isTracking, *zone.sampled,
                        reachInView(scene, zone.floor, zone.pose.at, zone.cone.range), step))
        loops << ink::onScreen(scene, loop);
    return loops;
}

void ConeOverlay::paintZones(QPainter& painter, const Scene& scene,
                             std::span<const Zone> zones) const {
    const bool isSmooth = zones.size() <= mostSmoothZones;
    if (!isSmooth) {
        sheet_.clear(scene.viewport.size);
        for (const Zone& zone : zones)
            sheet_.fill(inOneLoop(zone.loops), zone.fill);
        painter.drawImage(QPointF(), sheet_.image());
    }
    painter.setRenderHint(QPainter::Antialiasing, isSmooth);
    for (const Zone& zone : zones) {
        if (!isSmooth && zone.pen == Qt::NoPen) continue;
        painter.setPen(zone.pen);
        painter.setBrush(isSmooth && zone.fill.alpha() > 0 ? QBrush(zone.fill) : QBrush());
        QPainterPath outline;
        for (const QPolygonF& loop : zone.loops) {
            outline.addPolygon(loop);
            outline.closeSubpath();
        }
        painter.drawPath(outline);
    }
}

void ConeOverlay::paint(QPainter& painter, const Scene& scene) const {
    hasDrawnCones_ = hasDrawnAlarm_ = false;
    if (scene.hidden.has(MapLayer::Objects)) return;
    if (scene.level.objects.empty()) return;
    if (showsNight_) paintLight(painter, scene);
    std::vector<const LevelObject*> players;
    std::vector<const LevelObject*> inView;
    for (const LevelObject& object : scene.level.objects) {
        const auto* unit = object.as<Unit>();
        if (unit == nullptr) continue;
        const bool isPlayer = unit->role == Unit::Role::Player;
        if (isPlayer && players.size() < mostPlayers) players.push_back(&object);
        const Vision& vision = unit->vision;
        const double range =
            std::max({vision.range, vision.nearRange, vision.peripheralRange, vision.loseRange});
        const bool isWanted = object.id == chosen_ || (!isPlayer && inView.size() < mostCones);
        if (isWanted && !floorsReached(scene, stage_.poseOf(object).at, range).empty())
            inView.push_back(&object);
    }
    if (inView.empty()) return; // The map of sight then need not follow an edit yet.
    const Unit intruder = intruderOf(scene.level);
    std::vector<Zone> zones;
    for (const LevelObject* object : inView) {
        const auto isSeen = [&](const LevelObject* player) {
            return stage_.check(*object, *player).isSeen();
        };
        const QColor& usual = std::ranges::any_of(players, isSeen) ? ink::alarm : ink::cone;
        hasDrawnAlarm_ =
            hasDrawnAlarm_ || (usual == ink::alarm && kindOf(*object) == ObjectKind::Npc);
        std::vector<Zone> own;
        addZones(own, *object, intruder,
                 kindOf(*object) == ObjectKind::Player ? ink::player : usual);
        spreadOverFloors(own, scene, zones);
    }
    // Samples are spread more thinly when there are many, so that a frame takes no longer.
    double area = 0;
    for (const Zone& zone : zones) {
        if (!zone.sampled) continue;
        const auto [low, high] = reachInView(scene, zone.floor, zone.pose.at, zone.cone.range);
        area +=
            std::max(high.x - low.x, 0.0) * std::max(high.y - low.y, 0.0) * zone.cone.angle / 360;
    }
    const double step = std::max(3 / scene.viewport.scale, std::sqrt(area / mostSamples));
    threads_.run(zones.size(), [&, &map = stage_.map()](std::size_t index) {
        Zone& zone = zones[index];
        zone.loops = loopsOf(zone, targetFor(*zone.watcher, intruder), map, scene, step);
    });
    paintZones(painter, scene, zones);
    const auto isOnScreen = [&](const QPolygonF& loop) {
        return loop.boundingRect().intersects(scene.viewport.screen());
    };
    hasDrawnCones_ = std::ranges::any_of(
        zones, [&](const Zone& zone) { return std::ranges::any_of(zone.loops, isOnScreen); });
}

Legend ConeOverlay::legend(const Level& level) const {
    if (std::ranges::count(level.objects, ObjectKind::Npc, kindOf) == 0 || !hasDrawnCones_)
        return {};
    Legend legend{{tr("cone"), ink::cone}, {tr("side vision"), ink::cone.lighter(160)}};
    if (hasDrawnAlarm_) legend.push_back({tr("sees a player"), ink::alarm});
    return legend;
}

} // namespace waysmith::editor
