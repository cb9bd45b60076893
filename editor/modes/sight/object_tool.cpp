#include "modes/sight/object_tool.hpp"

#include "overlays/ink.hpp"

#include <waysmith/level/areas.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {
namespace {

/// Whether the unit is somewhere else than where it was placed, because of the time.
bool isAway(const SightSession& session, const LevelObject* object) {
    return object != nullptr && session.stage().poseOf(*object) != Pose{object->at, object->facing};
}

/// The smallest, so that an area inside another can be picked.
ObjectId smallestAreaAt(const Level& level, Point position) {
    const auto areas = areasAt(level, position);
    if (areas.empty()) return ObjectId::None;
    return std::ranges::min(areas, {},
                            [](const LevelObject* area) {
                                const Extent extent = figureOf(*area).extent();
                                return lengthOf(extent.high - extent.low);
                            })
        ->id;
}

} // namespace

std::optional<Handle> ObjectTool::handleAt(const Pointer& pointer, const Scene& scene) const {
    std::optional<Handle> nearest;
    double gap = 8 / scene.viewport.scale;
    for (Handle& handle : Handle::allOf(session_, scene)) {
        if (distanceBetween(handle.at, pointer.position) >= gap) continue;
        gap = distanceBetween(handle.at, pointer.position);
        nearest = std::move(handle);
    }
    return nearest;
}

const LevelObject* ObjectTool::objectUnder(const Pointer& pointer, const Scene& scene) const {
    if (const LevelObject* object = figures_.objectAt(pointer.position, scene)) return object;
    const LevelObject* area = scene.level.findObject(smallestAreaAt(scene.level, pointer.position));
    return area != nullptr && session_.selection().contains(area->id) ? area : nullptr;
}

bool ObjectTool::grabs(const Pointer& pointer, const Scene& scene) const {
    if (isBoxing_) return false;
    if (held_ || gripped_ != ObjectId::None || handleAt(pointer, scene)) return true;
    // S and G can still be dragged inside an area.
    return figures_.objectAt(pointer.position, scene) != nullptr;
}

bool ObjectTool::addsToSelection() const {
    return pressed_.holds(Qt::ControlModifier) || pressed_.holds(Qt::ShiftModifier);
}

void ObjectTool::press(const Pointer& pointer, const Scene& scene) {
    pressed_ = pointer;
    hasMoved_ = false;
    held_ = handleAt(pointer, scene);
    if (held_) return;
    const LevelObject* object = objectUnder(pointer, scene);
    isBoxing_ = object == nullptr;
    if (isBoxing_) return;
    gripped_ = object->id;
    grip_ = session_.stage().poseOf(*object).at - pointer.position;
    if (!addsToSelection() && !session_.selection().contains(gripped_)) session_.choose(gripped_);
}

void ObjectTool::beginMove() {
    if (!session_.selection().contains(gripped_)) session_.choose(gripped_);
    starts_.clear();
    for (const LevelObject* object : session_.selected()) {
        if (isAway(session_, object)) session_.setTick(0);
        starts_.push_back(object->at);
    }
    session_.workspace().document().beginGesture(
        starts_.size() > 1 ? tr("Move %1 Objects").arg(starts_.size()) : tr("Move Object"));
}

void ObjectTool::move(const Pointer& pointer) {
    const Grid grid = session_.level().grid;
    const Snap snap(grid, pointer);
    const LevelObject* gripped = session_.level().findObject(gripped_);
    if (gripped == nullptr || session_.selection().size() != starts_.size()) return;
    std::vector<Point> places{snap.place(pointer.position + grip_)};
    if (starts_.size() > 1 || gripped->as<Area>() != nullptr) {
        // By whole cells, so that each keeps its place within its cell.
        const Point shift = snap.place(pointer.position) - snap.place(pressed_.position);
        places = starts_;
        for (Point& place : places) {
            if (shift != Point{}) place = toThousandths(place + shift);
            if (!grid.isOnAFloor(grid.cellAt(place))) return;
        }
    }
    session_.workspace().document().replaceGesture([&](Level& level) {
        const std::vector<LevelObject*> objects = session_.selectedIn(level);
        for (std::size_t index = 0; index < objects.size(); ++index)
            moveObject(grid, *objects[index], places.at(index));
    });
}

void ObjectTool::drag(const Pointer& pointer) {
    constexpr double stillPixels = 3;
    if (!hasMoved_ && (pointer.screen - pressed_.screen).manhattanLength() <= stillPixels) return;
    const bool begins = !std::exchange(hasMoved_, true);
    if (gripped_ != ObjectId::None) {
        if (begins) beginMove();
        move(pointer);
    }
    if (!held_) return;
    Document& document = session_.workspace().document();
    if (begins) {
        if (held_->rewinds && isAway(session_, session_.chosen())) session_.setTick(0);
        document.beginGesture(held_->name);
    }
    document.replaceGesture([&](Level& level) {
        held_->drag(level, pointer.position, {level.grid, pointer});
    });
}

void ObjectTool::click() {
    const ObjectId clicked =
        isBoxing_ ? smallestAreaAt(session_.level(), pressed_.position) : gripped_;
    if (!isBoxing_ && session_.level().findObject(clicked) == nullptr) return;
    if (!addsToSelection()) {
        session_.choose(clicked);
    } else if (clicked != ObjectId::None) {
        std::set<ObjectId> selection = session_.selection();
        if (selection.erase(clicked) == 0) selection.insert(clicked);
        session_.select(std::move(selection), clicked);
    }
}

void ObjectTool::selectBox(Extent box) {
    std::set<ObjectId> selection = addsToSelection() ? session_.selection() : std::set<ObjectId>();
    const auto holds = [&](Point at) { return box.overlaps({at, at}); };
    for (const LevelObject& object : session_.level().objects) {
        if (object.as<Area>() != nullptr ? std::ranges::all_of(figureOf(object).corners, holds)
                                         : holds(session_.stage().poseOf(object).at))
            selection.insert(object.id);
    }
    session_.select(std::move(selection));
}

void ObjectTool::release(const Pointer& pointer) {
    if (!hasMoved_ && !held_) click();
    if (hasMoved_ && isBoxing_) selectBox(Extent::between(pressed_.position, pointer.position));
    cancel();
}

void ObjectTool::cancel() {
    held_.reset();
    gripped_ = ObjectId::None;
    isBoxing_ = false;
}

void ObjectTool::preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const {
    if (!isBoxing_ || !hasMoved_) return;
    painter.setPen(QPen(ink::selected, 1));
    painter.setBrush(ink::withAlpha(ink::selected, 40));
    painter.drawRect(
        QRectF(scene.viewport.toScreen(pressed_.position), pointer.screen).normalized());
}

void ObjectTool::rightClick(const Pointer& pointer, const Scene& scene) {
    if (isAway(session_, session_.chosen())) session_.setTick(0);
    const Snap snap(scene.level.grid, pointer);
    session_.editSelected(tr("Turn"), [&](LevelObject& object) {
        if (object.as<Area>() == nullptr)
            object.facing = wrappedAngle(snap.angle(angleOf(pointer.position - object.at)));
    });
}

QString ObjectTool::hint() const {
    if (session_.selection().size() != 1)
        return tr("Click an object, or drag a box round several. Ctrl+click adds or removes one. "
                  "Drag one to move all.");
    return tr("Drag an object, or its handles: ● turns, ◆ widens, ■ sets range or size. Ctrl stops "
              "snapping; right-click aims.");
}

} // namespace waysmith::editor
