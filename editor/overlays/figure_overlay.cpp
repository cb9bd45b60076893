#include "overlays/figure_overlay.hpp"

#include "overlays/ink.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/level/properties.hpp>

namespace waysmith::editor {
namespace {

/// Past these numbers in view, patrols and names are left out, and then objects are only dots.
constexpr std::size_t mostDetailedUnits = 40;
constexpr std::size_t mostShapes = 2000;

/// In pixels.
double tokenRadius(const Scene& scene, const LevelObject& object) {
    if (const auto* mover = object.as<Mover>()) return mover->radius * scene.viewport.scale;
    return std::clamp(scene.viewport.scale * 0.42, 6.0, 13.0) *
           (object.as<Light>() != nullptr ? 0.75 : 1);
}

QColor inkOf(const LevelObject& object) {
    switch (kindOf(object)) {
    case ObjectKind::Npc: return ink::npc;
    case ObjectKind::Player: return ink::player;
    case ObjectKind::Door: return ink::door;
    case ObjectKind::Light: return ink::lamp;
    case ObjectKind::Spawn: return ink::spawn;
    case ObjectKind::Chest: return ink::chest;
    case ObjectKind::Mover: return ink::mover;
    case ObjectKind::Key: return ink::key;
    case ObjectKind::Area: return object.as<Area>()->isGoal ? ink::goal : ink::area;
    default: return ink::prop;
    }
}

void paintKeySymbol(QPainter& painter, QPointF middle, double radius) {
    QPainterPath key;
    key.addEllipse(middle - QPointF(radius * 0.55, 0), radius * 0.42, radius * 0.42);
    key.moveTo(middle - QPointF(radius * 0.13, 0));
    key.lineTo(middle + QPointF(radius, 0));
    for (const double along : {0.55, 0.95}) {
        key.moveTo(middle + QPointF(radius * along, 0));
        key.lineTo(middle + QPointF(radius * along, radius * 0.45));
    }
    ink::strokeCased(painter, key, QPen(ink::key, std::max(radius / 4.5, 1.5)));
}

void paintPadlock(QPainter& painter, QPointF middle, double radius) {
    QPainterPath shackle;
    shackle.addEllipse(middle - QPointF(0, radius * 0.2), radius * 0.3, radius * 0.45);
    ink::strokeCased(painter, shackle, QPen(ink::key, 1.5));
    painter.setPen(QPen(ink::casing, 1));
    painter.setBrush(ink::key);
    painter.drawRect(
        QRectF(middle - QPointF(radius * 0.5, radius * 0.15), QSizeF(radius, radius * 0.8)));
}

/// A spawn point, a chest or a mover, with a line to any goal.
void paintPlaything(QPainter& painter, const Scene& scene, const LevelObject& object) {
    const QPointF middle = scene.viewport.toScreen(object.at);
    const double radius = tokenRadius(scene, object);
    if (const Cell* goal = goalOf(object);
        goal != nullptr && *goal != scene.level.grid.cellAt(object.at)) {
        painter.setPen(QPen(ink::withAlpha(inkOf(object), 150), 1, Qt::DashLine));
        QList<QLineF> lines;
        ink::addLine(lines, scene, object.at, scene.level.grid.centre(*goal));
        painter.drawLines(lines);
        ink::frameCell(painter, scene, *goal, inkOf(object));
    }
    painter.setBrush(inkOf(object));
    if (object.as<Chest>() != nullptr) {
        const QPointF half(radius, radius * 0.75);
        painter.setPen(QPen(ink::text, 1));
        painter.drawRoundedRect(QRectF(middle - half, middle + half), 2, 2);
        painter.drawLine(middle - QPointF(radius, 1), middle + QPointF(radius, -1));
        return;
    }
    painter.setPen(QPen(ink::casing, 1.5));
    painter.drawEllipse(middle, radius, radius);
    const double arm = radius / 2;
    painter.drawLine(middle - QPointF(arm, 0), middle + QPointF(arm, 0));
    if (object.as<Spawn>() != nullptr)
        painter.drawLine(middle - QPointF(0, arm), middle + QPointF(0, arm));
}

bool isInView(const LevelObject& object, Point at, const Viewport& viewport) {
    const QRectF view = viewport.screen().adjusted(-20, -20, 20, 20);
    const bool hasFigure = solidityOf(object) != nullptr || object.as<Mover>() != nullptr;
    const auto touches = [&](const Extent& extent) {
        return view.intersects({viewport.toScreen(extent.low), viewport.toScreen(extent.high)});
    };
    if (object.as<Area>() != nullptr) return touches(figureOf(object).extent());
    // A figure is slow to make, and only matters for an object near the view's edge.
    return touches(Extent::around(at, 0.5)) ||
           (hasFigure && touches(Extent::around(at, 2 * maxObjectSize)) &&
            touches(figureOf(object).extent()));
}

struct Dot {
    QPoint place{};
    QColor colour{};
};

void paintDots(QPainter& painter, std::span<const Dot> dots) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false); // With it, Qt fills each as a path.
    for (const auto& [place, colour] : dots)
        painter.fillRect(QRect(place - QPoint(1, 1), QSize(3, 3)), colour);
    painter.restore();
}

} // namespace

Pose FigureOverlay::poseOf(const LevelObject& object) const {
    return stage_ != nullptr ? stage_->poseOf(object) : Pose{object.at, object.facing};
}

QPainterPath FigureOverlay::shapeOf(const LevelObject& object, const Scene& scene) const {
    QPainterPath shape;
    const Figure figure = figureOf(object);
    if (figure.isCircle()) {
        const double radius =
            figure.radius > 0 ? figure.radius * scene.viewport.scale : tokenRadius(scene, object);
        shape.addEllipse(scene.viewport.toScreen(poseOf(object).at), radius, radius);
    } else {
        shape.addPolygon(ink::onScreen(scene, figure.corners));
        shape.closeSubpath();
    }
    return shape;
}

const LevelObject* FigureOverlay::objectAt(Point position, const Scene& scene) const {
    constexpr double slack = 3;
    const LevelObject* solid = nullptr;
    const LevelObject* token = nullptr;
    const LevelObject* area = nullptr;
    for (const LevelObject& object : scene.level.objects) {
        const double gap = distanceBetween(position, poseOf(object).at);
        if (object.as<Area>() != nullptr) {
            figureOf(object).forEachEdge([&](Point from, Point to) {
                if (Figure{.corners = {from, to}}.distanceTo(position) * scene.viewport.scale <=
                    slack)
                    area = &object;
            });
        } else if (solidityOf(object) == nullptr) {
            if (gap * scene.viewport.scale <= tokenRadius(scene, object) + slack) token = &object;
        } else if (gap < 2 * maxObjectSize &&
                   figureOf(object).distanceTo(position) * scene.viewport.scale <= slack) {
            solid = &object;
        }
    }
    if (token != nullptr) return token;
    return solid != nullptr ? solid : area;
}

void FigureOverlay::paintArea(QPainter& painter, const Scene& scene, const LevelObject& object,
                              bool isNamed) const {
    const bool isGoal = object.as<Area>()->isGoal;
    const QPainterPath outline = shapeOf(object, scene);
    painter.save();
    painter.setClipRect(scene.boxOf(scene.level.grid.floorAt(object.at)).adjusted(-3, -3, 3, 3) &
                            scene.viewport.screen(),
                        Qt::IntersectClip);
    painter.fillPath(outline, ink::withAlpha(inkOf(object), 30));
    // Dashes along a line that runs far off the screen are slow.
    const bool isDashed = !isGoal && outline.boundingRect().size().toSize().boundedTo(
                                         {4000, 4000}) == outline.boundingRect().size().toSize();
    ink::strokeCased(
        painter, outline,
        QPen(inkOf(object), isGoal ? 2.5 : 1.5, isDashed ? Qt::DashLine : Qt::SolidLine));
    painter.restore();
    const QRectF shown = outline.boundingRect() & scene.viewport.screen();
    const double line = painter.fontMetrics().height();
    if (!isNamed || shown.width() < line || shown.height() < line) return;
    const QString name = QString::fromStdString(labelOf(object));
    ink::drawTag(painter, scene, {shown.center().x(), shown.top() + line + 6},
                 isGoal ? tr("%1 (goal)").arg(name) : name);
}

/// What blocks sight is filled, and what blocks movement has a firm outline.
void FigureOverlay::paintSolid(QPainter& painter, const Scene& scene,
                               const LevelObject& object) const {
    const Solidity& solidity = *solidityOf(object);
    const auto* door = object.as<Door>();
    const bool isOpen =
        door != nullptr && (stage_ != nullptr ? stage_->isOpen(object) : door->open);
    QColor fill = inkOf(object);
    if (solidity.height) fill = fill.lighter(160);
    if (!solidity.blocksSight) fill.setAlpha(70);
    painter.setBrush(isOpen ? QBrush() : fill);
    painter.setPen(QPen(isOpen ? ink::door : inkOf(object).darker(170), 1,
                        solidity.blocksMovement && !isOpen ? Qt::SolidLine : Qt::DashLine));
    painter.drawPath(shapeOf(object, scene));
    if (door != nullptr && !isOpen && !door->key.empty())
        paintPadlock(painter, scene.viewport.toScreen(object.at), tokenRadius(scene, object));
    if (!isOpen) return;
    const Point heading = headingOf(object.facing);
    painter.setPen(
        QPen(ink::door, std::max(scene.viewport.scale * 0.14, 1.0), Qt::SolidLine, Qt::FlatCap));
    for (const double side : {-0.5, 0.5}) {
        const Point hinge = object.at + perpendicular(heading) * (door->width * side);
        painter.drawLine(scene.viewport.toScreen(hinge),
                         scene.viewport.toScreen(hinge + heading * (door->width / 2)));
    }
}

void FigureOverlay::paintToken(QPainter& painter, const Scene& scene, const LevelObject& object,
                               bool isHollow) const {
    if (object.as<DoorKey>() != nullptr) {
        paintKeySymbol(painter, scene.viewport.toScreen(object.at), tokenRadius(scene, object));
        return;
    }
    if (kindOf(object) >= ObjectKind::Spawn) {
        paintPlaything(painter, scene, object);
        return;
    }
    const Pose pose = poseOf(object);
    const QPointF middle = scene.viewport.toScreen(pose.at);
    const double radius = tokenRadius(scene, object);
    const auto toward = [&](double turn, double share) {
        const Point offset = headingOf(pose.facing + turn) * (radius * share);
        return middle + QPointF(offset.x, offset.y);
    };
    const auto* unit = object.as<Unit>();
    painter.setBrush(inkOf(object));
    painter.setPen(QPen(unit != nullptr ? ink::casing : ink::text, 1));
    if (unit == nullptr) {
        for (int ray = 0; ray < 8; ++ray)
            painter.drawLine(toward(ray * 45, 1), toward(ray * 45, 1.5));
        painter.drawEllipse(middle, radius * 0.8, radius * 0.8);
        return;
    }
    // An NPC is an arrowhead and a player a drop, so that they differ in more than colour.
    QPolygonF outline{toward(0, 1.45)};
    if (unit->role == Unit::Role::Npc)
        outline << toward(130, 1.25) << toward(180, 0.45) << toward(230, 1.25);
    for (int turn = 45; turn <= 315 && unit->role == Unit::Role::Player; turn += 18)
        outline << toward(turn, 1);
    if (isHollow) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(inkOf(object), 1.5));
    }
    painter.drawPolygon(outline);
    if (!unit->crouching) return;
    painter.setBrush(ink::casing);
    painter.drawEllipse(middle, radius * 0.25, radius * 0.25);
}

void FigureOverlay::paintPatrol(QPainter& painter, const Scene& scene,
                                const LevelObject& object) const {
    const PatrolPlan* plan = stage_ != nullptr ? stage_->planOf(object) : nullptr;
    if (plan == nullptr) return;
    QList<QLineF> walk;
    const auto& keyframes = plan->keyframes();
    for (std::size_t index = 1; index < keyframes.size(); ++index)
        ink::addLine(walk, scene, keyframes[index - 1].pose.at, keyframes[index].pose.at);
    painter.setPen(QPen(inkOf(object), 0));
    painter.drawLines(walk);
    const auto& stops = object.as<Unit>()->patrol.stops;
    for (std::size_t index = 0; index < stops.size(); ++index) {
        const QPointF place = scene.centreOf(stops[index].at);
        painter.setPen(QPen(ink::casing, 1));
        painter.setBrush(inkOf(object));
        painter.drawRect(QRectF(place - QPointF(3, 3), QSizeF(6, 6)));
        if (std::ranges::count(plan->unreachable(), index) > 0)
            ink::drawCross(painter, place, ink::alarm);
    }
}

void FigureOverlay::paint(QPainter& painter, const Scene& scene) const {
    if (scene.hidden.has(MapLayer::Objects)) return;
    std::vector<const LevelObject*> areas;
    std::vector<const LevelObject*> solids;
    std::vector<const LevelObject*> tokens;
    std::vector<const LevelObject*> units;
    std::vector<Dot> dots;
    for (const LevelObject& object : scene.level.objects) {
        if (object.as<Unit>() != nullptr) units.push_back(&object);
        const Point at = poseOf(object).at;
        if (!isInView(object, at, scene.viewport)) continue;
        auto& flat = object.as<Area>() != nullptr ? areas : tokens;
        (solidityOf(object) != nullptr ? solids : flat).push_back(&object);
        dots.push_back({scene.viewport.toScreen(at).toPoint(), inkOf(object)});
    }
    if (dots.size() > mostShapes) {
        paintDots(painter, dots);
        return;
    }
    for (const LevelObject* area : areas)
        paintArea(painter, scene, *area, areas.size() <= mostDetailedUnits);
    for (const LevelObject* object : solids)
        paintSolid(painter, scene, *object);
    const bool isDetailed = tokens.size() <= mostDetailedUnits;
    for (const LevelObject* unit : units.size() <= mostDetailedUnits ? units : tokens) {
        if (isDetailed && unit->as<Unit>() != nullptr) paintPatrol(painter, scene, *unit);
    }
    for (const LevelObject* object : tokens)
        paintToken(painter, scene, *object);
    if (isDetailed) paintElsewhere(painter, scene, units);
}

void FigureOverlay::paintElsewhere(QPainter& painter, const Scene& scene,
                                   std::span<const LevelObject* const> units) const {
    for (const LevelObject* unit : units) {
        const Point at = poseOf(*unit).at;
        if (!scene.isElsewhere(at)) continue;
        const Viewport own = scene.viewport.ofFloor(scene.level.grid, scene.level.grid.floorAt(at));
        if (isInView(*unit, at, own)) paintToken(painter, {scene.level, own}, *unit, true);
    }
}

Legend FigureOverlay::legendOf(const Level& level, const Level& staged) const {
    using Symbol = LegendEntry::Symbol;
    Legend legend;
    std::set<QRgb> used;
    for (const LevelObject& object : level.objects)
        used.insert(inkOf(object).rgb());
    const auto add = [&](const LegendEntry& entry) {
        if (used.contains(entry.colour.rgb())) legend.push_back(entry);
    };
    add({tr("NPC"), ink::npc, Symbol::Diamond});
    add({tr("player"), ink::player, Symbol::Dot});
    const auto isAnyElsewhere = [this, &staged](const Scene& scene) {
        return std::ranges::any_of(staged.objects, [&](const LevelObject& object) {
            if (object.as<Unit>() == nullptr) return false;
            const Point at = poseOf(object).at;
            return scene.isElsewhere(at) && scene.viewport.screen().contains(scene.seenAt(at));
        });
    };
    if (level.grid.hasFloors() &&
        (used.contains(ink::npc.rgb()) || used.contains(ink::player.rgb())))
        legend.push_back({tr("on another floor"), ink::npc, Symbol::Frame, isAnyElsewhere});
    add({tr("prop"), ink::prop});
    add({tr("door"), ink::door, Symbol::Line});
    add({tr("light"), ink::lamp, Symbol::Dot});
    add({tr("spawn point"), ink::spawn, Symbol::Dot});
    add({tr("chest"), ink::chest});
    add({tr("mover"), ink::mover, Symbol::Dot});
    add({tr("key"), ink::key, Symbol::Line});
    add({tr("area"), ink::area, Symbol::Frame});
    add({tr("goal area"), ink::goal, Symbol::Frame});
    return legend;
}

} // namespace waysmith::editor
