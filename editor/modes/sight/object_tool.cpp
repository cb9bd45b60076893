#include "modes/sight/object_tool.hpp"

#include <waysmith/tools/authoring/painting.hpp>

namespace waysmith::editor {
namespace {

/// Whether the unit is somewhere else than where it was placed, because of the time.
bool isAway(const SightSession& session, const LevelObject* object) {
    return object != nullptr && session.stage().poseOf(*object) != Pose{object->at, object->facing};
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

bool ObjectTool::grabs(const Pointer& pointer, const Scene& scene) const {
    return held_ || handleAt(pointer, scene) ||
           figures_.objectAt(pointer.position, scene) != nullptr;
}

void ObjectTool::press(const Pointer& pointer, const Scene& scene) {
    pressed_ = pointer;
    hasMoved_ = false;
    held_ = handleAt(pointer, scene);
    if (held_) return;
    const LevelObject* object = figures_.objectAt(pointer.position, scene);
    session_.choose(object != nullptr ? object->id : ObjectId::None);
    if (object == nullptr) return;
    const Point grip = session_.stage().poseOf(*object).at - pointer.position;
    held_ = Handle{.name = tr("Move Object"),
                   .drag =
                       [id = object->id, grip](Level& level, Point to, const Snap& snap) {
                           if (LevelObject* moved = objectIn(level, id))
                               moveObject(level.grid, *moved, snap.place(to + grip));
                       },
                   .rewinds = true};
}

void ObjectTool::drag(const Pointer& pointer) {
    constexpr double stillPixels = 3;
    if (!held_ ||
        (!hasMoved_ && (pointer.screen - pressed_.screen).manhattanLength() <= stillPixels))
        return;
    Document& document = session_.workspace().document();
    if (!std::exchange(hasMoved_, true)) {
        if (held_->rewinds && isAway(session_, session_.chosen())) session_.setTick(0);
        document.beginGesture(held_->name);
    }
    document.replaceGesture([&](Level& level) {
        held_->drag(level, pointer.position, {level.grid, pointer});
    });
}

void ObjectTool::rightClick(const Pointer& pointer, const Scene& scene) {
    if (isAway(session_, session_.chosen())) session_.setTick(0);
    const Snap snap(scene.level.grid, pointer);
    session_.editChosen(tr("Turn"), [&](LevelObject& object) {
        object.facing = wrappedAngle(snap.angle(angleOf(pointer.position - object.at)));
    });
}

QString ObjectTool::hint() const {
    return tr("Drag an object, or its handles: ● turns, ◆ widens, ■ sets range or size. Ctrl stops "
              "snapping; right-click aims.");
}

} // namespace waysmith::editor
