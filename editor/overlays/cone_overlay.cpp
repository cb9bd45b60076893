#include "overlays/cone_overlay.hpp"

#include "level/object_kinds.hpp"
#include "overlays/ink.hpp"

#include <waysmith/base/executor.hpp>

namespace waysmith::editor {
namespace {

constexpr std::size_t mostSmoothZones = 90;
// Any more than these are left out.
constexpr std::size_t mostCones = 1500;
constexpr std::size_t mostPlayers = 64;

bool reachesView(const Scene& scene, Point middle, double range) {
    const double pixels = range * scene.viewport.scale;
    return pixels >= 2 && scene.viewport.screen()
                              .adjusted(-pixels, -pixels, pixels, pixels)
                              .contains(scene.viewport.toScreen(middle));
}

} // namespace

void ConeOverlay::paintLight(QPainter& painter, const Scene& scene) const {
    const double darkness = 1 - stage_.conditions().daylight;
    if (darkness > 0) {
        const QRectF box(scene.viewport.toScreen({}),
                         scene.viewport.toScreen(scene.level.grid.extent()));
        painter.fillRect(box & scene.viewport.screen(), ink::withAlpha(ink::night, 150 * darkness));
    }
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
                           const QColor& colour) const {
    const SightMap& map = stage_.map();
    const Unit& unit = *object.as<Unit>();
    const Pose pose = stage_.poseOf(object);
    const auto draw = [&](Cone zone, double alpha, const QPen& pen) {
        if (zone.range <= 0) return;
        zones.push_back({{},
                         ink::withAlpha(colour, alpha),
                         pen,
                         eyeOf(unit, pose.at),
                         zone,
                         unit.vision.obstacles});
    };
    const auto [near, focus, peripheral] = zonesOf(unit.vision, pose.facing, map.conditions());
    const double strength = unit.role == Unit::Role::Player ? 0.3 : 1;
    draw(peripheral, 48 * strength, Qt::NoPen);
    draw(near, 70 * strength, Qt::NoPen);
    draw(focus, 100 * strength, QPen(colour.darker(125), 0));
    if (object.id == chosen_ && unit.vision.loseRange > unit.vision.range) {
        draw(zonesOf(unit.vision, pose.facing, map.conditions(), true)[1], 0,
             QPen(colour.darker(125), 0, Qt::DashLine));
    }
}

void ConeOverlay::paintZones(QPainter& painter, const Scene& scene,
                             std::span<const Zone> zones) const {
    const bool isSmooth = zones.size() <= mostSmoothZones;
    if (!isSmooth) {
        sheet_.clear(scene.viewport.size);
        for (const Zone& zone : zones)
            sheet_.fill(zone.outline, zone.fill);
        painter.drawImage(QPointF(), sheet_.image());
    }
    painter.setRenderHint(QPainter::Antialiasing, isSmooth);
    for (const Zone& zone : zones) {
        if (!isSmooth && zone.pen == Qt::NoPen) continue;
        painter.setPen(zone.pen);
        painter.setBrush(isSmooth && zone.fill.alpha() > 0 ? QBrush(zone.fill) : QBrush());
        painter.drawPolygon(zone.outline);
    }
}

void ConeOverlay::paint(QPainter& painter, const Scene& scene) const {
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
        if (isWanted && reachesView(scene, stage_.poseOf(object).at, range))
            inView.push_back(&object);
    }
    if (inView.empty()) return; // The map of sight then need not follow an edit yet.
    std::vector<Zone> zones;
    for (const LevelObject* object : inView) {
        const auto isSeen = [&](const LevelObject* player) {
            return stage_.check(*object, *player).isSeen();
        };
        const QColor& usual = std::ranges::any_of(players, isSeen) ? ink::alarm : ink::cone;
        addZones(zones, *object, kindOf(*object) == ObjectKind::Player ? ink::player : usual);
    }
    ThreadExecutor(zones.size() > mostSmoothZones ? 0 : 1)
        .run(zones.size(), [&, &map = stage_.map()](std::size_t index) {
            Zone& zone = zones[index];
            zone.outline = ink::onScreen(scene, map.outline(zone.eye, zone.cone, zone.obstacles));
        });
    paintZones(painter, scene, zones);
}

Legend ConeOverlay::legend(const Level& level) const {
    if (std::ranges::count(level.objects, ObjectKind::Npc, kindOf) == 0) return {};
    return {{tr("cone"), ink::cone},
            {tr("side vision"), ink::cone.lighter(160)},
            {tr("sees a player"), ink::alarm}};
}

} // namespace waysmith::editor
