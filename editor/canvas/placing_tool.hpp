// A tool that adds an object: a press places it, and dragging on shapes it.
#pragma once

#include "canvas/tool.hpp"
#include "document/workspace.hpp"

#include <waysmith/level/object_kinds.hpp>

namespace waysmith::editor {

class PlacingTool : public Tool {
public:
    /// `onPlaced` hears of the object once it is there for good, and whether more are to follow.
    using OnPlaced = std::function<void(ObjectId placed, bool placesMore)>;
    PlacingTool(Workspace& workspace, ObjectKind kind, OnPlaced onPlaced)
        : workspace_(workspace), kind_(kind), onPlaced_(std::move(onPlaced)) {}

    void press(const Pointer& pointer, const Scene& scene) final;
    void drag(const Pointer& pointer) final;
    void release(const Pointer& pointer) final;
    void cancel() final;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const final;

protected:
    [[nodiscard]] ObjectKind kind() const { return kind_; }
    [[nodiscard]] Point pressedAt() const { return pressedAt_; }
    [[nodiscard]] virtual LevelObject objectAt(const Pointer& pointer,
                                               const Level& level) const = 0;
    virtual void shape(LevelObject& object, const Pointer& pointer, const Grid& grid) const = 0;

private:
    Workspace& workspace_;
    ObjectKind kind_;
    OnPlaced onPlaced_;
    std::optional<LevelObject> placed_;
    Point pressedAt_;
};

/// With an id and a name, such as "guard 3", that no other has.
LevelObject unusedObject(const Level& level, ObjectKind kind, Point at);

} // namespace waysmith::editor
