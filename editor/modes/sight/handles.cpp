#include "modes/sight/handles.hpp"

#include "overlays/ink.hpp"

#include <waysmith/level/guard_types.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/sight/cones.hpp>

namespace waysmith::editor {
namespace {

double roundedTo(double value, double stepsInOne) {
    return std::round(value * stepsInOne) / stepsInOne;
}

bool hasPlace(const SightEvent& event) {
    using Kind = SightEvent::Kind;
    return event.kind != Kind::Door && event.kind != Kind::Weather && event.kind != Kind::Daylight;
}

/// A rectangle stays one.
void moveAreaCorner(std::vector<Point>& corners, std::size_t moved, Point to) {
    bool isRectangle = corners.size() == 4;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Point side = corners[index] - corners[(index + 1) % corners.size()];
        isRectangle = isRectangle && (side.x == 0) != (side.y == 0);
    }
    const Point from = corners.at(moved);
    if (isRectangle && (to.x == corners[(moved + 2) % 4].x || to.y == corners[(moved + 2) % 4].y))
        return;
    for (Point& corner : isRectangle ? std::span(corners) : std::span(corners).subspan(moved, 1))
        corner = {corner.x == from.x ? to.x : corner.x, corner.y == from.y ? to.y : corner.y};
}

class HandleList {
public:
    HandleList(const LevelObject& object, Pose pose, const Scene& scene,
               std::vector<Handle>& handles)
        : object_(object), pose_(pose), grid_(scene.level.grid), handles_(handles) {
        constexpr double knobPixels = 30;
        const auto* prop = object.as<Prop>();
        const double body = prop != nullptr && prop->form == Prop::Form::Box ? prop->length / 2 : 0;
        if (kindOf(object) == ObjectKind::Circle || kindOf(object) >= ObjectKind::Spawn) return;
        add(Handle::tr("Turn"),
            pose.at + headingOf(pose.facing) * (body + knobPixels / scene.viewport.scale),
            Handle::Look::Knob, [](LevelObject& edited, Point to, const Snap& snap) {
                edited.facing = wrappedAngle(snap.angle(angleOf(to - edited.at)));
            });
        handles_.back().rewinds = true;
    }

    void addFor(const Unit& unit, Conditions conditions) {
        const auto vision = [](LevelObject& object) -> Vision& {
            return std::get<Unit>(object.body).vision;
        };
        addCone(unit.vision, vision, std::max(conditions.visibility, 0.05));
        for (std::size_t stop = 0; stop < unit.patrol.stops.size(); ++stop) {
            const Cell at = unit.patrol.stops[stop].at;
            // It would hide the unit, and one at home moves with the unit anyway.
            if (at == grid_.cellAt(object_.at) || at == grid_.cellAt(pose_.at)) continue;
            add(Handle::tr("Move Stop"), grid_.centre(unit.patrol.stops[stop].at),
                Handle::Look::Stop, [stop](LevelObject& edited, Point to, const Snap& snap) {
                    std::get<Unit>(edited.body).patrol.stops.at(stop).at =
                        nearestCellOf(snap.grid, snap.grid.cellAt(to));
                });
            handles_.back().number = stop + 1;
        }
    }

    void addFor(const Light& light, Conditions /*conditions*/) {
        addCone(
            light, [](LevelObject& object) -> Light& { return std::get<Light>(object.body); }, 1);
    }

    void addFor(const Area& area, Conditions /*conditions*/) {
        for (std::size_t corner = 0; corner < area.corners.size(); ++corner) {
            add(Handle::tr("Move Corner"),
                pose_.at + turned(area.corners[corner], headingOf(pose_.facing)),
                Handle::Look::Square, [corner](LevelObject& edited, Point to, const Snap& snap) {
                    moveAreaCorner(*cornersOf(edited), corner,
                                   toThousandths(turned(snap.corner(to) - edited.at,
                                                        headingOf(-edited.facing))));
                });
        }
    }

    /// A spawn point, a chest, a mover or a key.
    template <class Body>
    void addFor(const Body& /*body*/, Conditions /*conditions*/) {
        const Cell* goal = goalOf(object_);
        if (goal == nullptr || *goal == grid_.cellAt(object_.at)) return;
        add(Handle::tr("Set Goal"), grid_.centre(*goal), Handle::Look::Square,
            [](LevelObject& edited, Point to, const Snap& snap) {
                *goalOf(edited) = nearestCellOf(snap.grid, snap.grid.cellAt(to));
            });
    }

    void addFor(const Door& door, Conditions /*conditions*/) {
        addSize(door, &Door::width, {0, 0.5});
    }

    void addFor(const Prop& prop, Conditions /*conditions*/) {
        if (prop.form == Prop::Form::Circle) addSize(prop, &Prop::radius, {1, 0});
        if (prop.form == Prop::Form::Box) {
            addSize(prop, &Prop::length, {0.5, 0});
            addSize(prop, &Prop::width, {0, 0.5});
        }
        for (std::size_t corner = 0; corner < prop.corners.size(); ++corner) {
            add(Handle::tr("Move Corner"),
                pose_.at + turned(prop.corners[corner], headingOf(pose_.facing)),
                Handle::Look::Square, [corner](LevelObject& edited, Point to, const Snap& snap) {
                    const Point local = turned(to - edited.at, headingOf(-edited.facing));
                    const double most = maxObjectSize / 2;
                    std::get<Prop>(edited.body).corners.at(corner) = {
                        snap.length(local.x, -most, most), snap.length(local.y, -most, most)};
                });
        }
    }

private:
    template <class Drag>
    void add(const QString& name, Point at, Handle::Look look, Drag drag) {
        handles_.push_back(
            {name, at, look, [id = object_.id, drag](Level& level, Point to, const Snap& snap) {
                 if (LevelObject* edited = objectIn(level, id)) drag(*edited, to, snap);
                 keepOwnValues(level);
             }});
    }

    /// `reach` is where the handle lies for each unit of the size, at a facing of 0.
    template <class Body>
    void addSize(const Body& body, double Body::*size, Point reach) {
        const Point outwards = turned(reach, headingOf(pose_.facing));
        add(Handle::tr("Resize"), pose_.at + outwards * (body.*size), Handle::Look::Square,
            [size, outwards](LevelObject& edited, Point to, const Snap& snap) {
                std::get<Body>(edited.body).*size =
                    snap.length(dot(to - edited.at, outwards) / dot(outwards, outwards), 0.25,
                                maxObjectSize / 2);
            });
    }

    template <class Body, class Access>
    void addCone(const Body& body, Access access, double scale) {
        const auto onRim = [&](double turn, double share) {
            const Point heading = headingOf(pose_.facing + turn);
            return pose_.at + heading * (body.range * scale * share / reachOf(grid_, heading));
        };
        add(Handle::tr("Cone Range"), onRim(0, 1), Handle::Look::Square,
            [access, scale, pose = pose_](LevelObject& edited, Point to, const Snap& snap) {
                access(edited).range =
                    snap.length(reachOf(snap.grid, to - pose.at) / scale, 0.5, maxSightRange);
            });
        handles_.back().isTethered = true;
        for (const double side : {-0.5, 0.5}) {
            add(Handle::tr("Cone Angle"), onRim(body.angle * side, 1), Handle::Look::Diamond,
                [access, pose = pose_](LevelObject& edited, Point to, const Snap& snap) {
                    access(edited).angle = std::max(
                        snap.angle(2 * std::abs(turnBetween(pose.facing, angleOf(to - pose.at)))),
                        5.0);
                });
            handles_.back().isTethered = true;
        }
    }

    const LevelObject& object_;
    Pose pose_;
    const Grid& grid_;
    std::vector<Handle>& handles_;
};

/// From a key to its doors, or from a door to its keys.
void paintKeyLines(QPainter& painter, const Scene& scene, const LevelObject& selected) {
    QList<QLineF> lines;
    for (const LevelObject& other : scene.level.objects) {
        if (unlocks(selected, other) || unlocks(other, selected))
            ink::addLine(lines, scene, selected.at, other.at);
    }
    painter.setPen(QPen(ink::key, 1.5, Qt::DotLine));
    painter.drawLines(lines);
}

void drawHandle(QPainter& painter, QPointF at, const Handle& handle) {
    const Handle::Look look = handle.look;
    if (look == Handle::Look::Stop) {
        const QRectF plate(at - QPointF(8, 8), QSizeF(16, 16));
        painter.setPen(QPen(ink::casing, 1));
        painter.setBrush(handle.isCutOff ? ink::alarm : ink::text);
        painter.drawRoundedRect(plate, 4, 4);
        painter.drawText(plate, static_cast<int>(Qt::AlignCenter) | Qt::TextDontClip,
                         QString::number(handle.number));
    }
    painter.setPen(QPen(ink::selected, 2));
    painter.setBrush(ink::casing);
    if (look == Handle::Look::Knob) painter.drawEllipse(at, 5, 5);
    if (look == Handle::Look::Square) painter.drawRect(QRectF(at - QPointF(4, 4), QSizeF(8, 8)));
    if (look == Handle::Look::Diamond)
        painter.drawPolygon(QPolygonF({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(at));
}

} // namespace

Point Snap::place(Point position) const {
    const bool isOnMap = grid.isOnAFloor(grid.cellAt(position));
    const Point at =
        isFine && isOnMap ? position : grid.centre(nearestCellOf(grid, grid.cellAt(position)));
    const double steps = isFine ? 100 : 1000;
    const Point tidy{roundedTo(at.x, steps), roundedTo(at.y, steps)};
    return grid.isOnAFloor(grid.cellAt(tidy)) ? tidy : at;
}

Point Snap::corner(Point position) const {
    const double usual = grid.isHex() ? 4 : 1;
    return {roundedTo(position.x, isFine ? 100 : usual),
            roundedTo(position.y, isFine ? 100 : usual)};
}

double Snap::angle(double degrees) const {
    const double step = isFine ? 1 : 5;
    return std::round(degrees / step) * step;
}

double Snap::length(double cells, double lowest, double highest) const {
    return std::clamp(roundedTo(cells, isFine ? 100 : 4), lowest, highest);
}

std::vector<Handle> Handle::allOf(const SightSession& session, const Scene& scene) {
    std::vector<Handle> handles;
    if (const auto index = session.chosenEvent(); index && hasPlace(scene.level.events[*index])) {
        handles.push_back({tr("Move Event"), scene.level.events[*index].at, Look::Diamond,
                           [index = *index](Level& level, Point to, const Snap& snap) {
                               level.events.at(index).at = snap.place(to);
                           }});
    }
    if (const LevelObject* object = session.selection().size() == 1 ? session.chosen() : nullptr) {
        HandleList list(*object, session.stage().poseOf(*object), scene, handles);
        std::visit([&](const auto& body) { list.addFor(body, session.stage().map().conditions()); },
                   object->body);
        if (const PatrolPlan* plan = session.stage().planOf(*object)) {
            for (Handle& handle : handles)
                handle.isCutOff = handle.look == Look::Stop &&
                                  std::ranges::count(plan->unreachable(), handle.number - 1) > 0;
        }
    }
    return handles;
}

QPainterPath HandleOverlay::frameOf(const LevelObject& object, const Scene& scene) const {
    QPainterPath frame = figures_.shapeOf(object, scene);
    if (solidityOf(object) != nullptr || object.as<Area>() != nullptr) return frame;
    const double radius = frame.boundingRect().width() * 0.8;
    frame.clear();
    frame.addEllipse(scene.viewport.toScreen(session_.stage().poseOf(object).at), radius, radius);
    return frame;
}

void HandleOverlay::paintSelection(QPainter& painter, const Scene& scene) const {
    constexpr std::size_t mostFramed = 400; // Thousands of smooth outlines are slow.
    const std::vector<const LevelObject*> selected = session_.selected();
    for (const LevelObject* object : selected) {
        const QPointF place = scene.viewport.toScreen(session_.stage().poseOf(*object).at);
        if (selected.size() <= mostFramed) {
            ink::strokeCased(painter, frameOf(*object, scene), QPen(ink::selected, 2));
        } else if (scene.viewport.screen().contains(place)) {
            painter.fillRect(QRect(place.toPoint() - QPoint(2, 2), QSize(5, 5)), ink::selected);
        }
    }
    if (selected.size() != 1 || selected[0]->as<Area>() != nullptr) return;
    const LevelObject& object = *selected[0];
    paintKeyLines(painter, scene, object);
    const Pose pose = session_.stage().poseOf(object);
    const QPointF place = scene.viewport.toScreen(pose.at);
    const QRectF box = frameOf(object, scene).boundingRect();
    const bool facesUp = headingOf(pose.facing).y < -0.3;
    const double foot = facesUp ? box.bottom() + painter.fontMetrics().height() + 8 : box.top() - 6;
    if (scene.viewport.screen().contains(place))
        ink::drawTag(painter, scene, {place.x(), foot}, labelText(object));
}

void HandleOverlay::paint(QPainter& painter, const Scene& scene) const {
    if (const auto index = session_.chosenEvent(); index && hasPlace(scene.level.events[*index])) {
        const SightEvent& event = scene.level.events[*index];
        const double radius = event.kind == SightEvent::Kind::Move ? 0.5 : event.radius;
        ink::strokeCased(painter, ink::rangeOutline(scene, event.at, radius),
                         QPen(ink::selected, 1.5, Qt::DashLine));
    }
    const LevelObject* object = session_.chosen();
    const Point middle = object != nullptr ? session_.stage().poseOf(*object).at : Point{};
    const QPointF place = scene.viewport.toScreen(middle);
    paintSelection(painter, scene);
    std::vector<Handle> handles = Handle::allOf(session_, scene);
    std::ranges::reverse(handles); // Stops are larger, and would hide the cone's grips.
    for (const Handle& handle : handles) {
        const QPointF grip = scene.viewport.toScreen(handle.at);
        painter.setPen(QPen(ink::selected, 0, Qt::DotLine));
        if (handle.isTethered) painter.drawLine(place, grip);
        drawHandle(painter, grip, handle);
    }
}

} // namespace waysmith::editor
