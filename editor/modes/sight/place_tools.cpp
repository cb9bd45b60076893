#include "modes/sight/place_tools.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"

#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {
namespace {

LevelObject newObject(const Level& level, ObjectKind kind, Point at) {
    LevelObject object = unusedObject(level, kind, at);
    if (kind == ObjectKind::Npc)
        std::get<Unit>(object.body).vision = {
            .nearRange = 1.5, .peripheralRange = 4, .loseRange = 10};
    // A door turns to fill the gap that it is put in.
    const auto isSolid = [&](double angle) {
        const Terrain* terrain = level.terrainAt(level.grid.cellAt(at + headingOf(angle)));
        return terrain != nullptr && terrain->blocksMovement;
    };
    for (Direction edge = 0; kind == ObjectKind::Door && edge < Compass(level.grid.layout).edges();
         ++edge) {
        const Cell own = level.grid.cellAt(at);
        const double side =
            angleOf(level.grid.centre(Compass(level.grid.layout).beyond(own, edge)) -
                    level.grid.centre(own));
        if (isSolid(side) && isSolid(side + 180))
            object.facing = std::fmod(std::round(side) + 90, 180);
    }
    return object;
}

/// How a drag from the object's position shapes it.
void stretch(LevelObject& object, Point reach, const Snap& snap) {
    auto* prop = std::get_if<Prop>(&object.body);
    if (prop == nullptr) {
        object.facing = wrappedAngle(snap.angle(angleOf(reach)));
    } else if (prop->form == Prop::Form::Circle) {
        prop->radius = snap.length(lengthOf(reach), 0.25, maxObjectSize / 2);
    } else {
        prop->length = snap.length(2 * std::abs(reach.x), 0.25, maxObjectSize);
        prop->width = snap.length(2 * std::abs(reach.y), 0.25, maxObjectSize);
    }
}

} // namespace

LevelObject PlaceTool::objectAt(const Pointer& pointer, const Level& level) const {
    return newObject(level, kind(), Snap(level.grid, pointer).place(pointer.position));
}

void PlaceTool::shape(LevelObject& object, const Pointer& pointer, const Grid& grid) const {
    if (distanceBetween(pointer.position, pressedAt()) > 0.5)
        stretch(object, pointer.position - object.at, {grid, pointer});
}

QString PlaceTool::hint() const {
    return kind() == ObjectKind::Circle || kind() == ObjectKind::Box
               ? tr("Click to place it, or drag out its size. Shift places several.")
               : tr("Click to place it, and drag on to aim it. Shift places several.");
}

void PolygonTool::press(const Pointer& pointer, const Scene& scene) {
    constexpr double closingPixels = 8;
    const auto isUnderMouse = [&](Point corner) {
        return distanceBetween(corner, pointer.position) * scene.viewport.scale < closingPixels;
    };
    isClosed_ =
        corners_.size() >= 3 && (isUnderMouse(corners_.front()) || isUnderMouse(corners_.back()));
    const Snap snap(scene.level.grid, pointer);
    const Point corner{snap.length(pointer.position.x, 0, maxGridSide),
                       snap.length(pointer.position.y, 0, maxGridSide)};
    if (!isClosed_ && (corners_.empty() || corners_.back() != corner)) corners_.push_back(corner);
}

void PolygonTool::release(const Pointer& pointer) {
    if (!std::exchange(isClosed_, false)) return;
    const Level& level = session_.level();
    const Extent extent = Figure{.corners = corners_}.extent();
    LevelObject object =
        newObject(level, ObjectKind::Polygon,
                  Snap(level.grid, pointer).place((extent.low + extent.high) * 0.5));
    for (const Point corner : std::exchange(corners_, {})) {
        const Point local = (corner - object.at) * 1000;
        std::get<Prop>(object.body)
            .corners.push_back({std::round(local.x) / 1000, std::round(local.y) / 1000});
    }
    if (!session_.workspace().document().edit(
            tr("Add %1").arg(labelText(object)),
            [&](Level& edited) { edited.objects.push_back(object); }))
        return;
    session_.choose(object.id);
    onPlaced_();
}

void PolygonTool::rightClick(const Pointer& /*pointer*/, const Scene& /*scene*/) {
    if (!corners_.empty()) corners_.pop_back();
}

void PolygonTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    QPainterPath line;
    line.addPolygon(ink::onScreen(scene, corners_) << pointer.screen);
    if (!corners_.empty()) line.addEllipse(scene.viewport.toScreen(corners_.front()), 5, 5);
    ink::strokeCased(painter, line, QPen(ink::selected, 1.5));
}

QString PolygonTool::hint() const {
    return tr("Click each corner, then the first again. Right-click takes one back.");
}

void PatrolTool::press(const Pointer& pointer, const Scene& scene) {
    const LevelObject* under = figures_.objectAt(pointer.position, scene);
    if (under != nullptr && under->as<Unit>() != nullptr && under != session_.chosen()) {
        session_.choose(under->id);
    } else if (session_.chosenUnit() != nullptr && scene.level.grid.isOnAFloor(pointer.cell)) {
        stop_ = pointer.cell;
        session_.workspace().document().beginGesture(tr("Add Stop"));
        drag(pointer);
    }
}

void PatrolTool::drag(const Pointer& pointer) {
    constexpr double secondsToLook = 2;
    const LevelObject* unit = session_.chosenUnit();
    if (!stop_ || unit == nullptr) return;
    session_.workspace().document().replaceGesture([&, id = unit->id](Level& level) {
        PatrolStop stop{*stop_};
        if (pointer.cell != stop.at) {
            stop.facing =
                wrappedAngle(Snap(level.grid, pointer)
                                 .angle(angleOf(pointer.position - level.grid.centre(stop.at))));
            stop.wait = secondsToLook;
        }
        std::get<Unit>(objectIn(level, id)->body).patrol.stops.push_back(stop);
    });
}

void PatrolTool::rightClick(const Pointer& pointer, const Scene& /*scene*/) {
    if (session_.chosenUnit() == nullptr) return;
    session_.editChosen(tr("Remove Stop"), [&](LevelObject& object) {
        std::erase_if(std::get<Unit>(object.body).patrol.stops,
                      [&](const PatrolStop& stop) { return stop.at == pointer.cell; });
    });
}

void PatrolTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    highlightShape(painter, scene, brushShape(scene.level.grid, stop_.value_or(pointer.cell), 1));
    if (!stop_ || *stop_ == pointer.cell) return;
    QList<QLineF> arrow;
    ink::addArrow(arrow, {scene.centreOf(*stop_), pointer.screen}, 9);
    painter.setPen(QPen(ink::selected, 2));
    painter.drawLines(arrow);
}

QString PatrolTool::hint() const {
    return session_.chosenUnit() == nullptr ? tr("Click the unit that should patrol.")
                                            : tr("Click to add a stop; drag on to wait there and "
                                                 "look that way. Right-click removes one.");
}

} // namespace waysmith::editor
