#include "modes/sight/place_tools.hpp"

#include "canvas/shape_outline.hpp"
#include "overlays/ink.hpp"

#include <waysmith/grid/compass.hpp>

namespace waysmith::editor {
namespace {

/// Turns and widens it to fill the narrowest gap that it is in.
void fitDoor(LevelObject& door, const Level& level) {
    constexpr int widest = 4;
    const Grid& grid = level.grid;
    const Compass compass(grid.layout);
    const Cell own = grid.cellAt(door.at);
    // How many open cells lie that way before a wall.
    const auto roomTowards = [&](Direction edge) {
        int count = 0;
        for (Cell cell = compass.beyond(own, edge); count < widest;
             cell = compass.beyond(cell, edge), ++count) {
            const Terrain* terrain = level.terrainAt(cell);
            if (terrain != nullptr && terrain->blocksMovement) break;
        }
        return count;
    };
    const Point pressed = door.at;
    int narrowest = widest + 1;
    for (Direction edge = 0; edge < compass.edges(); ++edge) {
        const int ahead = roomTowards(edge);
        const int behind = roomTowards(compass.opposite(edge));
        if (ahead + behind + 1 >= narrowest) continue;
        narrowest = ahead + behind + 1;
        const Point step = grid.centre(compass.beyond(own, edge)) - grid.centre(own);
        door.facing = std::fmod(std::round(wrappedAngle(angleOf(step))) + 90, 180);
        door.at = pressed + step * ((ahead - behind) / 2.0);
        std::get<Door>(door.body).width = narrowest;
    }
}

LevelObject newObject(const Level& level, ObjectKind kind, Point at) {
    LevelObject object = unusedObject(level, kind, at);
    if (kind == ObjectKind::Npc)
        std::get<Unit>(object.body).vision = {
            .nearRange = 1.5, .peripheralRange = 4, .loseRange = 10};
    if (kind == ObjectKind::Door) fitDoor(object, level);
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
    // A door that has filled a wide gap is not turned out of it by a drag across that gap.
    const bool fillsGap = object.as<Door>() != nullptr && object.as<Door>()->width > 1;
    if (!fillsGap && distanceBetween(pointer.position, pressedAt()) > 0.5)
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
    const Point corner = kind_ == ObjectKind::Area
                             ? snap.corner(pointer.position)
                             : Point{snap.length(pointer.position.x, 0, maxGridSide),
                                     snap.length(pointer.position.y, 0, maxGridSide)};
    if (kind_ == ObjectKind::Area && corners_.empty()) boxFrom_ = pointer;
    if (!isClosed_ && (corners_.empty() || corners_.back() != corner)) corners_.push_back(corner);
}

std::vector<Point> PolygonTool::boxTo(const Pointer& pointer) const {
    constexpr double stillPixels = 5;
    if (!boxFrom_ || (pointer.screen - boxFrom_->screen).manhattanLength() <= stillPixels)
        return {};
    const Grid& grid = session_.level().grid;
    const auto [low, high] = Extent::between(grid.centre(nearestCellOf(grid, boxFrom_->cell)),
                                             grid.centre(nearestCellOf(grid, pointer.cell)));
    const double rim = grid.isHex() ? 0.4 : 0.5; // The next row of hexes has centres at 0.5.
    return {{low.x - rim, low.y - rim},
            {high.x + rim, low.y - rim},
            {high.x + rim, high.y + rim},
            {low.x - rim, high.y + rim}};
}

void PolygonTool::release(const Pointer& pointer) {
    const std::vector<Point> box = boxTo(pointer);
    boxFrom_.reset();
    if (!box.empty()) corners_ = box;
    if (std::exchange(isClosed_, false) || !box.empty()) add(pointer);
}

void PolygonTool::cancel() {
    if (std::exchange(boxFrom_, std::nullopt)) forget();
    isClosed_ = false;
}

bool PolygonTool::finish() {
    if (corners_.size() < 3) return false;
    add({});
    return true;
}

void PolygonTool::add(const Pointer& pointer) {
    const Level& level = session_.level();
    const Extent extent = Figure{.corners = corners_}.extent();
    LevelObject object =
        newObject(level, kind_, Snap(level.grid, pointer).place((extent.low + extent.high) * 0.5));
    for (const Point corner : std::exchange(corners_, {}))
        cornersOf(object)->push_back(toThousandths(corner - object.at));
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
    if (const std::vector<Point> box = boxTo(pointer); !box.empty()) {
        line.addPolygon(ink::onScreen(scene, box));
        line.closeSubpath();
    } else {
        line.addPolygon(ink::onScreen(scene, corners_) << pointer.screen);
        if (!corners_.empty()) line.addEllipse(scene.viewport.toScreen(corners_.front()), 5, 5);
    }
    ink::strokeCased(painter, line, QPen(ink::selected, 1.5));
}

QString PolygonTool::hint() const {
    return kind_ == ObjectKind::Area && corners_.empty()
               ? tr("Drag over the cells of the area, or click each corner and press Enter.")
               : tr("Click each corner, then the first again, or press Enter. Right-click takes "
                    "one back.");
}

const LevelObject* KeyTool::usualDoor() const {
    if (session_.chosen() != nullptr && session_.chosen()->as<Door>() != nullptr)
        return session_.chosen();
    std::set<QString> placed;
    const auto folded = [](const std::string& key) {
        return QString::fromStdString(key).toLower();
    };
    for (const LevelObject& object : session_.level().objects) {
        if (const auto* key = object.as<DoorKey>()) placed.insert(folded(key->key));
    }
    for (const LevelObject& object : session_.level().objects) {
        const auto* door = object.as<Door>();
        if (door != nullptr && !door->key.empty() && !placed.contains(folded(door->key)))
            return &object;
    }
    return nullptr;
}

void KeyTool::press(const Pointer& pointer, const Scene& scene) {
    if (!scene.level.grid.isOnAFloor(pointer.cell)) return;
    key_ = unusedObject(scene.level, ObjectKind::Key,
                        Snap(scene.level.grid, pointer).place(pointer.position));
    const LevelObject* door = usualDoor();
    usualDoor_ = door != nullptr ? door->id : ObjectId::None;
    viewport_ = scene.viewport;
    session_.workspace().document().beginGesture(tr("Add %1").arg(labelText(*key_)));
    drag(pointer);
}

void KeyTool::drag(const Pointer& pointer) {
    if (!key_) return;
    session_.workspace().document().replaceGesture([&](Level& level) {
        const LevelObject* under = figures_.objectAt(pointer.position, {level, viewport_});
        LevelObject* locked = objectIn(
            level, under != nullptr && under->as<Door>() != nullptr ? under->id : usualDoor_);
        std::string name = key_->name;
        if (Door* door = locked != nullptr ? std::get_if<Door>(&locked->body) : nullptr) {
            if (door->key.empty()) door->key = name;
            door->open = false;
            name = door->key;
        }
        level.objects.emplace_back(*key_).body = DoorKey{name};
    });
}

void KeyTool::release(const Pointer& /*pointer*/) {
    session_.workspace().document().endGesture();
    const auto key = std::exchange(key_, std::nullopt);
    if (!key || session_.level().findObject(key->id) == nullptr) return;
    session_.choose(key->id);
    onPlaced_();
}

void KeyTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    if (!key_) {
        highlightShape(painter, scene, brushShape(scene.level.grid, pointer.cell, 1));
        return;
    }
    QPainterPath line(scene.seenAt(key_->at));
    line.lineTo(pointer.screen);
    ink::strokeCased(painter, line, QPen(ink::key, 1.5));
}

QString KeyTool::hint() const {
    const LevelObject* door = key_ ? nullptr : usualDoor();
    return door != nullptr ? tr("Click to place the key of %1, or drag on to another door.")
                                 .arg(labelText(*door))
                           : tr("Press where the key lies, and drag on to the door that it opens.");
}

void PatrolTool::press(const Pointer& pointer, const Scene& scene) {
    const LevelObject* under = figures_.objectAt(pointer.position, scene);
    if (under != nullptr && under->as<Unit>() != nullptr && under != session_.chosen()) {
        session_.choose(under->id);
        forget();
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

void PatrolTool::release(const Pointer& pointer) {
    const auto stop = std::exchange(stop_, std::nullopt);
    if (!stop || session_.chosenUnit() == nullptr) return;
    const bool wasLaying = std::exchange(isLaying_, true);
    const auto& stops = session_.chosenUnit()->as<Unit>()->patrol.stops;
    const bool isDoubleClick = wasLaying && pointer.cell == *stop && stops.size() > 1 &&
                               stops[stops.size() - 2].at == *stop;
    if (!isDoubleClick) return;
    session_.workspace().document().cancelGesture();
    finish();
}

bool PatrolTool::finish() {
    if (!isLaying_) return false;
    onFinished_();
    return true;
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
    return session_.chosenUnit() == nullptr
               ? tr("Click the unit that should patrol.")
               : tr("Click to add a stop; drag on to wait there and "
                    "look that way. Right-click removes one. Enter finishes.");
}

} // namespace waysmith::editor
