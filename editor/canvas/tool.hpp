// What the mouse does on the map.
#pragma once

#include "canvas/overlay.hpp"

namespace waysmith::editor {

struct Pointer {
    QPointF screen{};
    Cell cell{}; ///< May lie off the map.
    Qt::KeyboardModifiers modifiers{};
    Point position{}; ///< On the map.

    [[nodiscard]] bool holds(Qt::KeyboardModifier key) const { return modifiers.testFlag(key); }
};

/// Keeps something that is dragged past the edge on the nearest floor.
inline Cell nearestCellOf(const Grid& grid, Cell cell) {
    const CellRect floor = grid.floorBounds(grid.floorOf(cell));
    return {std::clamp(cell.x, floor.left, floor.right - 1),
            std::clamp(cell.y, floor.top, floor.bottom - 1)};
}

/// A left-button drag is `press`, any number of `drag`s, then `release` or `cancel`. After those
/// the view ends or cancels any gesture that the tool began in the document.
class Tool {
public:
    virtual ~Tool() = default;

    /// Whether something of this tool's lies under the pointer, ready to be dragged.
    [[nodiscard]] virtual bool grabs(const Pointer& /*pointer*/, const Scene& /*scene*/) const {
        return false;
    }
    /// If not, a drag keeps to the floor that it began on, and ends when another is shown.
    [[nodiscard]] virtual bool crossesFloors() const { return false; }
    virtual void press(const Pointer& /*pointer*/, const Scene& /*scene*/) {}
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    virtual void cancel() {}
    virtual void rightClick(const Pointer& /*pointer*/, const Scene& /*scene*/) {}
    /// Enter ends what takes several clicks. False if nothing of the kind is under way.
    virtual bool finish() { return false; }

    /// Where there is one, the right button presses and drags it, in place of `rightClick`.
    [[nodiscard]] virtual Tool* rightButtonTool() { return nullptr; }
    /// Shows what a press would do.
    virtual void preview(QPainter& /*painter*/, const Scene& /*scene*/,
                         const Pointer& /*pointer*/) const {}
    /// One line for the status bar.
    [[nodiscard]] virtual QString hint() const = 0;
};

} // namespace waysmith::editor
